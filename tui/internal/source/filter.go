package source

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"tracecheck/grammar"
	"tracecheck/internal/pack"
)

// Facet is a thing that lines are filtered by.
type Facet int

// The facets. ByTag is both tags and categories.
const (
	ByTag Facet = iota
	ByActor
	BySide
	ByVerbosity
	ByText
)

// Term keeps or hides the lines that have a value. For ByText, the value is what [Needle] takes.
type Term struct {
	Facet Facet
	Value string
	Hide  bool
}

// Filter passes a line that no term hides and that, for each facet with terms that keep, one of them keeps.
type Filter []Term

// GravestFirst are the engine's verbosities.
var GravestFirst = []string{"Fatal", "Error", "Warning", "Display", "Log", "Verbose", "VeryVerbose"}

// Values are what a term may have to match the kind, the most exact first.
func (k Kind) Values(f Facet) []string {
	var values []string
	switch f {
	case ByTag:
		values = []string{k.Source(), cmp.Or(k.Category, pack.NoCategory)}
	case ByActor:
		values = []string{k.Actor}
	case BySide:
		if values = []string{string(k.Side)}; k.Side == grammar.Client && k.Instance > 0 {
			values = []string{fmt.Sprint(k.Side, " ", k.Instance), string(k.Side)}
		}
	default:
		values = []string{cmp.Or(k.Verbosity, "Log")}
	}
	return slices.DeleteFunc(slices.Compact(values), func(value string) bool { return value == "" })
}

// Without returns the filter less the terms of a facet.
func (f Filter) Without(facet Facet) Filter {
	return slices.DeleteFunc(slices.Clone(f), func(t Term) bool { return t.Facet == facet })
}

// passes asks has about the terms of one facet, by their indexes.
func (f Filter) passes(facet Facet, has func(term int) bool) bool {
	keeps, kept := false, false
	for i, t := range f {
		switch {
		case t.Facet != facet:
		case !t.Hide:
			keeps, kept = true, kept || has(i)
		case has(i):
			return false
		}
	}
	return kept || !keeps
}

// passing says of each kind whether it passes the terms that are not of text.
func (l *Lines) passing(filter Filter) []bool {
	passes := slices.Repeat([]bool{true}, len(l.kinds))
	for i, kind := range l.kinds {
		for f := range ByText {
			passes[i] = passes[i] && filter.passes(f, func(term int) bool { return slices.Contains(kind.Values(f), filter[term].Value) })
		}
	}
	return passes
}

// Select returns the numbers of the lines that pass a filter.
func (l *Lines) Select(ctx context.Context, filter Filter) ([]int32, error) {
	passes, lines := l.passing(filter), make([]int32, 0, l.Count())
	for i, kind := range l.kindOf {
		if passes[kind] {
			lines = append(lines, int32(i+1))
		}
	}
	if len(filter.Without(ByText)) == len(filter) {
		return lines, nil
	}
	matches := make([]func([]byte) bool, len(filter))
	for i, t := range filter {
		matches[i] = quickly(Needle(t.Value))
	}
	var kept []int32
	err := l.each(ctx, lines, func(i int, text []byte) bool {
		if filter.passes(ByText, func(term int) bool { return matches[term](text) }) {
			kept = append(kept, lines[i])
		}
		return true
	})
	return kept, err
}

// Choice is a value of a facet, and how many lines have it.
type Choice struct {
	Value string
	Lines int
}

// Choices lists a facet's values among the lines that the other facets leave, whatever their text, after "" for any.
func (l *Lines) Choices(filter Filter, f Facet) []Choice {
	passes, perKind, counts := l.passing(filter.Without(f)), make([]int, len(l.kinds)), map[string]int{"": 0}
	for _, kind := range l.kindOf {
		perKind[kind]++
	}
	for i, kind := range l.kinds {
		for _, value := range append(kind.Values(f), "") {
			if passes[i] {
				counts[value] += perKind[i]
			}
		}
	}
	var choices []Choice
	for _, value := range slices.Sorted(maps.Keys(counts)) {
		choices = append(choices, Choice{value, counts[value]})
	}
	slices.SortStableFunc(choices[1:], func(a, b Choice) int {
		if f == ByVerbosity {
			return slices.Index(GravestFirst, a.Value) - slices.Index(GravestFirst, b.Value)
		}
		return cmp.Or(strings.IndexByte(b.Value[:1], '[')-strings.IndexByte(a.Value[:1], '['), b.Lines-a.Lines) // tags come first
	})
	return choices
}
