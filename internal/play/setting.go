package play

import (
	"slices"
	"sort"
	"strconv"
	"strings"

	"tracecheck/internal/engine"
)

// setting is a value that holds from a line until the next setting. It is "" where the log does not show it.
type setting struct {
	engine.Moment
	value string
}

func formatNumber(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }

// Turns are the lines of a file at which a condition starts to hold, stops, starts again, and so on.
type Turns []int

// At reports whether the condition holds at a line.
func (t Turns) At(line int) bool { return sort.SearchInts(t, line+1)%2 == 1 }

// Throughout reports whether it holds from one line to another.
func (t Turns) Throughout(first, last int) bool {
	return t.At(first) && sort.SearchInts(t, first+1) == sort.SearchInts(t, last+1)
}

// Somewhere reports whether it holds at any line from one to another.
func (t Turns) Somewhere(first, last int) bool {
	return t.At(first) || sort.SearchInts(t, first+1) < sort.SearchInts(t, last+1)
}

// Turns follows a condition through the file.
func (f *File) Turns(c Condition) (turns Turns) {
	for _, s := range f.settings(c) {
		if c.metBy(s.value) != (len(turns)%2 == 1) {
			turns = append(turns, s.Line)
		}
	}
	return turns
}

// settings lists, in order, the values of what a condition is about.
func (f *File) settings(c Condition) (all []setting) {
	switch strings.ToLower(c.name) {
	case "clients":
		return f.clients
	case "fps":
		return f.frameRates()
	}
	for _, v := range f.CVars {
		if !c.Reads(v.Name) {
			continue
		}
		if n := len(all) - 1; n >= 0 && all[n].Line > v.Line { // the last value had not yet run out
			all = all[:n]
		}
		if all = append(all, setting{v.Moment, v.Value}); v.Ends() {
			all = append(all, setting{engine.Moment{Line: v.Until.Line + 1, T: v.Until.T}, ""})
		}
	}
	return all
}

// TurnsInPlay follows a condition through a member's lines, where its own file does not settle it. Only the server counts the clients, and
// a member that does not show a console variable, such as emulated lag, is under the others' values. lineAt gives its first line from a time on.
func (m *Member) TurnsInPlay(c Condition, lineAt func(at float64) int) (turns Turns, differs bool) {
	others := m.Timeline.Members
	switch {
	case strings.EqualFold(c.name, "clients"):
		others = others[:1]
	case strings.EqualFold(c.name, "fps"), m.File.settings(c) != nil:
		return nil, false
	}
	type flip struct{ line, by int }
	var flips []flip
	for _, other := range others {
		holds := false
		for _, s := range other.File.settings(c) {
			if s.Line <= other.Span.LastLine && c.metBy(s.value) != holds {
				holds = !holds
				flips = append(flips, flip{lineAt(s.T + other.Shift), map[bool]int{true: 1, false: -1}[holds]})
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
	return turns, true
}
