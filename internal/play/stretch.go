package play

// Stretch is some lines of one session that follow each other.
type Stretch struct{ Session, FirstLine, LastLine int }

// JudgedStretches lists the judged lines. Those of session 0 may lie between other sessions.
func (f *File) JudgedStretches() (all []Stretch) {
	add := func(session, first, last int) {
		if first = max(first, f.Since.Line+1); first <= last {
			all = append(all, Stretch{session, first, last})
		}
	}
	if f.Whole && len(f.PartsOf(0)) == 0 {
		outside := &Part{FirstLine: 1, LastLine: f.Lines}
		f.eachStretchOf(outside, add)
	}
	for _, p := range f.Parts {
		f.eachStretchOf(p, add)
	}
	return all
}

func (f *File) eachStretchOf(p *Part, visit func(session, first, last int)) {
	first := p.FirstLine
	for _, s := range f.Sessions[1:] {
		if p.Session == 0 && s.FirstLine >= first && s.LastLine <= p.LastLine {
			visit(0, first, s.FirstLine-1)
			first = s.LastLine + 1
		}
	}
	visit(p.Session, first, p.LastLine)
}
