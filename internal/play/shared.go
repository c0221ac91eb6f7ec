package play

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"tracecheck/internal/engine"
)

// This file has what the members of a timeline share: marks and console variables.

// gatherMarks makes a mark that is typed in one process hold in all, as it does in one-process PIE.
func (t *Timeline) gatherMarks() {
	for _, m := range t.Members {
		for _, set := range m.File.reading.marks {
			if set.T += m.Shift; m.File.MemberAt(set.Session, set.Line) == m {
				t.marks = append(t.marks, set)
			}
		}
	}
	slices.SortStableFunc(t.marks, func(a, b mark) int { return cmp.Compare(a.T, b.T) })
}

// MarkAt returns the mark at a time, for a line that has own as its mark in its file.
func (t *Timeline) MarkAt(at float64, own string) string {
	i := sort.Search(len(t.marks), func(i int) bool { return t.marks[i].T > at })
	if i == 0 || own != "" && slices.ContainsFunc(t.marks[max(i-2, 0):i], func(m mark) bool { return m.T == at }) {
		return own
	}
	return t.marks[i-1].word
}

// CVars lists, in order of the timeline's clock, the values that the members show up to its end.
// Each member gives only its last value of a variable from before the play.
func (t *Timeline) CVars() (all []engine.CVar) {
	for _, m := range t.Members {
		s, earlier := m.Span, map[string]bool{}
		for _, c := range slices.Backward(m.File.CVars) {
			name := strings.ToLower(c.Name)
			if c.Line > s.LastLine || c.Line < s.FirstLine && earlier[name] {
				continue
			}
			earlier[name] = c.Line < s.FirstLine
			if !c.Ends() || c.Until.Line >= s.FirstLine {
				c.T, c.Session = c.T+m.Shift, t.Host().Session
				all = append(all, c)
			}
		}
	}
	slices.Reverse(all)
	slices.SortStableFunc(all, func(a, b engine.CVar) int { return cmp.Compare(a.T, b.T) })
	return all
}

// shareTyped puts the clients' parts under the values that were typed at the host, since those shape what the clients see.
func (t *Timeline) shareTyped() {
	hostParts := t.Host().Parts()
	for _, m := range t.Members[1:] {
		for _, part := range m.Parts() {
			for _, theirs := range hostParts {
				for _, typed := range theirs.Typed {
					known := slices.ContainsFunc(part.Typed, func(c engine.CVar) bool { return strings.EqualFold(c.Name, typed.Name) })
					if !known && theirs.StartT <= part.EndT+m.Shift && theirs.EndT >= part.StartT+m.Shift {
						part.Typed = append(part.Typed, typed)
					}
				}
			}
		}
	}
}
