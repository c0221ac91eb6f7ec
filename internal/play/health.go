package play

// healthFacts says how the process and its plays ended.
func (f *File) healthFacts() []Fact { return nil }
