package inventory

import (
	"cmp"
	"regexp"
	"slices"

	"tracecheck/internal/term"
)

// Number is a numeric field of a tag or a category, over all the kinds of line that have it.
type Number struct {
	// Source and Label are as --field takes them.
	Source, Label, Unit string
	Count               int
	Range               term.Range // of its finite values
	Engine              bool

	isMeasure bool    // it has a name, and says more than when or which
	kinds     []*Kind // the busiest first
}

// Field returns the number as a value of --field.
func (n Number) Field() string { return n.Source + ": " + n.Label }

// IsOn reports whether a line of the log with an index is one of the number's own. --field also reads other lines:
// (number 1) finds a number in any line, and Speed finds Projectile Speed. It needs [Options.Places].
// A number that no inventory made is on every line.
func (n Number) IsOn(log, line int) bool {
	return n.kinds == nil || slices.ContainsFunc(n.kinds, func(k *Kind) bool {
		_, found := slices.BinarySearch(k.lines[log], int32(line))
		return found
	})
}

// IsTelling reports whether the number is a measure of the game's own that changes.
func (n Number) IsTelling() bool { return !n.Engine && n.isMeasure && n.Range.Low < n.Range.High }

// worth weighs a number's lines by what it tells, so that a dull one that fills the log comes before a better one on two lines.
func (n Number) worth() float64 {
	lines := float64(n.kinds[0].Count)
	switch {
	case n.Engine:
		return -1 / lines
	case n.IsTelling():
		return lines
	case n.isMeasure:
		return lines / 50
	case n.Range.Low < n.Range.High:
		return lines / 100
	}
	return lines / 1000
}

// clockOrID matches the labels of numbers that only say when or which.
var clockOrID = regexp.MustCompile(`(?i)(^|[ \[_])(at time|timestamp|frame|tick|id|index|is)\]?$`)

// Numbers lists an inventory's numbers: those most worth drawing first, and the engine's last.
func (v *Inventory) Numbers() (all []Number) {
	places := map[string]int{}
	for _, k := range v.Kinds {
		for _, f := range k.Fields {
			if !f.IsNumber() || f.Values != nil {
				continue
			}
			n := Number{Source: k.Name(), Label: k.Typed(f), Unit: f.Unit, Engine: k.Engine}
			if _, known := places[n.Field()]; !known {
				n.isMeasure = (f.Label != "" || k.Tag != "" || k.isOneNumber) && !clockOrID.MatchString(n.Label)
				places[n.Field()], all = len(all), append(all, n)
			}
			sum := &all[places[n.Field()]]
			if sum.Count, sum.Engine, sum.kinds = sum.Count+f.Count, sum.Engine && k.Engine, append(sum.kinds, k); f.Min != nil {
				sum.Range.Include(*f.Min, *f.Max)
			}
		}
	}
	slices.SortStableFunc(all, func(a, b Number) int { return cmp.Compare(b.worth(), a.worth()) })
	return all
}

// WorthDrawing chooses among the first few of some [Inventory.Numbers]. One that is not telling is chosen only if it
// comes first, or is a measure with more lines than the first.
func WorthDrawing(numbers []Number, most int) (chosen []Number) {
	for i, n := range numbers[:min(len(numbers), most)] {
		if i == 0 || n.IsTelling() || n.isMeasure && n.kinds[0].Count > numbers[0].kinds[0].Count {
			chosen = append(chosen, n)
		}
	}
	return chosen
}
