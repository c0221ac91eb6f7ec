package play

import (
	"cmp"
	"math"
	"slices"
	"sort"
	"strings"

	"tracecheck/ingest"
)

// This file has what the members of a timeline share: marks, console variables and conditions.

// gatherMarks makes a mark that is typed in one process hold in all, as it does in one-process PIE.
func (t *Timeline) gatherMarks() {
	for _, m := range t.Members {
		for _, set := range m.File.marks {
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

// CVars lists, on the timeline's clock and in its order, the values that the members show up to its end.
// Each member gives only its last value of a variable from before the play.
func (t *Timeline) CVars() (all []ingest.CVar) {
	for _, m := range t.Members {
		s, earlier := m.Span, map[string]bool{}
		for _, c := range slices.Backward(m.File.CVars) {
			name := strings.ToLower(c.Name)
			if c.Line > s.LastLine || c.Line < s.FirstLine && earlier[name] {
				continue
			}
			earlier[name] = c.Line < s.FirstLine
			c.T, c.Session = c.T+m.Shift, t.Host().Session
			c.Line = t.order[max(sort.Search(len(t.order), func(i int) bool { return t.order[i].T >= c.T })-1, 0)].Order
			all = append(all, c)
		}
	}
	slices.Reverse(all)
	slices.SortStableFunc(all, func(a, b ingest.CVar) int { return cmp.Compare(a.T, b.T) })
	// Of several values between two lines, only the last has any effect.
	type place struct {
		name string
		line int
	}
	last := map[place]int{}
	for i, c := range all {
		last[place{strings.ToLower(c.Name), c.Line}] = i
	}
	var kept []ingest.CVar
	for i, c := range all {
		if last[place{strings.ToLower(c.Name), c.Line}] == i {
			kept = append(kept, c)
		}
	}
	return kept
}

// Turns follows a condition through a part. In a joined play, only the server counts the clients,
// and a member that does not show a console variable, such as emulated lag, is under the others' values.
func (p *Part) Turns(c Condition, own Turns) Turns {
	m := p.Member()
	if m == nil || strings.EqualFold(c.name, "fps") {
		return own
	}
	if strings.EqualFold(c.name, "clients") {
		return m.follow(m.Timeline.Members[:1], func(f *File) []timedValue { return f.joinCounts() }, c)
	}
	values := func(f *File) (all []timedValue) {
		for _, v := range f.CVars {
			if c.Reads(v.Name) {
				all = append(all, timedValue{v.Moment, v.Value, f.lastsUntil(v)})
			}
		}
		return all
	}
	if values(p.File) != nil {
		return own
	}
	return m.follow(m.Timeline.Members, values, c)
}

// timedValue is a value that holds from a moment, until a line at the latest.
type timedValue struct {
	ingest.Moment
	value string
	until int
}

// joinCounts is the file's count of clients, with the time of each change.
func (f *File) joinCounts() (all []timedValue) {
	for i, s := range f.clients {
		all = append(all, timedValue{f.clientMoments[i], s.value, math.MaxInt})
	}
	return all
}

// follow gives the member's lines at which a condition starts and stops holding in any of some members.
func (m *Member) follow(others []*Member, valuesOf func(*File) []timedValue, c Condition) (turns Turns) {
	type flip struct {
		line, by int
	}
	var flips []flip
	for _, other := range others {
		s, holds := other.Span, false
		for _, v := range valuesOf(other.File) {
			if v.Line <= s.LastLine && v.until >= s.FirstLine && c.metBy(v.value) != holds {
				holds = !holds
				flips = append(flips, flip{m.lineAt(v.T + other.Shift), map[bool]int{true: 1, false: -1}[holds]})
			}
		}
	}
	slices.SortStableFunc(flips, func(a, b flip) int { return a.line - b.line })
	holding := 0
	for _, f := range flips {
		if holding += f.by; (holding > 0) != (len(turns)%2 == 1) {
			turns = append(turns, f.line)
		}
	}
	return turns
}

// shareTyped puts the clients' parts under the values that were typed at the host, since those shape what the clients see.
func (t *Timeline) shareTyped() {
	hostParts := t.Host().Parts()
	for _, m := range t.Members[1:] {
		for _, part := range m.Parts() {
			for _, theirs := range hostParts {
				for _, typed := range theirs.Typed {
					known := slices.ContainsFunc(part.Typed, func(c ingest.CVar) bool { return strings.EqualFold(c.Name, typed.Name) })
					if !known && theirs.StartT <= part.EndT+m.Shift && theirs.EndT >= part.StartT+m.Shift {
						part.Typed = append(part.Typed, typed)
					}
				}
			}
		}
	}
}
