package source

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"tracecheck/grammar"
)

// Facet is a thing that lines are filtered by.
type Facet int

// The facets.
const (
	ByTag Facet = iota
	ByActor
	BySide
	ByVerbosity
	facets
)

// Filter has the value wanted of each facet, or "" for any. A verbosity also
// lets through what is graver, and "client" every client.
type Filter [facets]string

var gravestFirst = []string{"Fatal", "Error", "Warning", "Display", "Log", "Verbose", "VeryVerbose"}

// SideName is "server", "client", "client 2" or "".
func SideName(side grammar.Side, instance int) string {
	if instance > 0 {
		return fmt.Sprint(side, " ", instance)
	}
	return string(side)
}

// Value is what a filter must want to match the kind exactly.
func (k Kind) Value(f Facet) string {
	switch f {
	case ByTag:
		return k.Tag
	case ByActor:
		return k.Actor
	case BySide:
		return SideName(k.Side, k.Instance)
	}
	return cmp.Or(k.Verbosity, "Log")
}

func (k Kind) is(f Facet, wanted string) bool {
	switch {
	case wanted == "", f == BySide && wanted == string(k.Side):
		return true
	case f == ByVerbosity:
		return slices.Index(gravestFirst, k.Value(f)) <= slices.Index(gravestFirst, wanted)
	}
	return k.Value(f) == wanted
}

func (l *Lines) passing(filter Filter) []bool {
	passes := make([]bool, len(l.kinds))
	for i, kind := range l.kinds {
		passes[i] = true
		for f, wanted := range filter {
			passes[i] = passes[i] && kind.is(Facet(f), wanted)
		}
	}
	return passes
}

// Select returns the numbers of the lines that pass a filter.
func (l *Lines) Select(filter Filter) []int32 {
	passes, lines := l.passing(filter), make([]int32, 0, l.Count())
	for i, kind := range l.kindOf {
		if passes[kind] {
			lines = append(lines, int32(i+1))
		}
	}
	return lines
}

// Choice is a value of a facet, and how many lines choosing it would leave.
type Choice struct {
	Value string
	Lines int
}

// Choices lists a facet's values among the lines that the rest of the filter leaves, after "" for any.
func (l *Lines) Choices(filter Filter, f Facet) []Choice {
	filter[f] = ""
	passes, perKind, counts := l.passing(filter), make([]int, len(l.kinds)), map[string]int{"": 0}
	for _, kind := range l.kindOf {
		perKind[kind]++
	}
	for i, kind := range l.kinds {
		if passes[i] {
			counts[kind.Value(f)] += perKind[i]
			if f == BySide {
				counts[string(kind.Side)] += 0
			}
		}
	}
	var choices []Choice
	for _, value := range slices.Sorted(maps.Keys(counts)) {
		choice := Choice{value, counts[value]}
		if value == "" || f == BySide || f == ByVerbosity { // these stand for several values
			choice.Lines = 0
			for i, kind := range l.kinds {
				if passes[i] && kind.is(f, value) {
					choice.Lines += perKind[i]
				}
			}
		}
		choices = append(choices, choice)
	}
	slices.SortStableFunc(choices[1:], func(a, b Choice) int {
		if f == ByVerbosity {
			return cmp.Compare(a.Lines, b.Lines)
		}
		return cmp.Or(tagsFirst(a.Value, b.Value), cmp.Compare(b.Lines, a.Lines))
	})
	return choices
}

// tagsFirst puts the game's tags before the engine's categories.
func tagsFirst(a, b string) int {
	rank := func(tag string) int {
		if tag != "" && tag[0] == '[' {
			return 0
		}
		return 1
	}
	return rank(a) - rank(b)
}
