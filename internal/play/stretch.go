package play

// Stretch is some lines of one session that follow each other.
type Stretch struct{ Session, FirstLine, LastLine int }

// JudgedStretches lists the judged lines. Those of a session outside the editor's plays lie between them.
func (f *File) JudgedStretches() (all []Stretch) {
	add := func(session, first, last int) {
		if first = max(first, f.Since.Line+1); first <= last {
			all = append(all, Stretch{session, first, last})
		}
	}
	for n, s := range f.Sessions {
		if f.Whole && s.Outside && len(f.PartsOf(n)) == 0 {
			f.eachStretchOf(&Part{Session: n, FirstLine: s.FirstLine, LastLine: f.Processes[s.Process].Last.Line}, add)
		}
	}
	for _, p := range f.Parts {
		f.eachStretchOf(p, add)
	}
	return all
}

func (f *File) eachStretchOf(p *Part, visit func(session, first, last int)) {
	first := p.FirstLine
	for _, s := range f.Sessions[p.Session+1:] {
		if f.Sessions[p.Session].Outside && s.FirstLine >= first && s.LastLine <= p.LastLine {
			visit(p.Session, first, s.FirstLine-1)
			first = s.LastLine + 1
		}
	}
	visit(p.Session, first, p.LastLine)
}
