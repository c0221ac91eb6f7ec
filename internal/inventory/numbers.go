package inventory

import (
	"cmp"
	"regexp"
	"slices"

	"tracecheck/internal/term"
)

// Number is a numeric field of a tag or a category, over all its kinds of line.
type Number struct {
	// Source and Label are as --field takes them.
	Source, Label, Unit string
	Count               int
	Range               term.Range // of its finite values
	Engine              bool

	labelled bool
	busiest  int // the lines of the busiest kind that has it
}

// Field returns the number as a value of --field.
func (n Number) Field() string { return n.Source + ": " + n.Label }

// clockOrID matches the labels of numbers that only say when or which.
var clockOrID = regexp.MustCompile(`(?i)(^|[ \[_])(at time|timestamp|frame|tick|id|index|is)\]?$`)

// Rank is lower for a number that is more worth drawing: the game's own, that changes, and whose label names a measure.
func (n Number) Rank() int {
	switch {
	case n.Engine:
		return 3
	case n.Range.Low == n.Range.High:
		return 2
	case !n.labelled, clockOrID.MatchString(n.Label):
		return 1
	}
	return 0
}

// Numbers lists an inventory's numbers by rank, and then the busiest first.
func (s *Inventory) Numbers() (all []Number) {
	places := map[string]int{}
	for _, k := range s.Kinds {
		for _, f := range k.Fields {
			if !f.IsNumber() {
				continue
			}
			n := Number{Source: k.Name(), Label: k.Typed(f), Unit: f.Unit, Engine: k.Engine, labelled: f.Label != "" || k.Tag != "" || k.isOneNumber, busiest: k.Count}
			if _, known := places[n.Field()]; !known {
				places[n.Field()], all = len(all), append(all, n)
			}
			sum := &all[places[n.Field()]]
			if sum.Count, sum.Engine = sum.Count+f.Count, sum.Engine && k.Engine; f.Min != nil {
				sum.Range.Include(*f.Min, *f.Max)
			}
		}
	}
	slices.SortStableFunc(all, func(a, b Number) int { return cmp.Or(a.Rank()-b.Rank(), b.busiest-a.busiest) })
	return all
}
