package diff

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"tracecheck/internal/inventory"
	"tracecheck/internal/term"
)

const (
	// A field has shifted if each side has fewestValues, the Kolmogorov-Smirnov test tells the sides apart
	// at the 0.1% level, and the effect is large: see isShift.
	fewestValues = 20
	ksCritical   = 1.95
	mostlyApart  = 0.5
	leastChange  = 0.2
)

// Shift is a numeric field whose values have moved.
type Shift struct {
	Source string `json:"source"` // the tag, or else the category
	Field  string `json:"field"`
	Unit   string `json:"unit,omitempty"`
	Old    Spread `json:"old"`
	New    Spread `json:"new"`
	// Distance is the Kolmogorov-Smirnov distance: 0 for equal spreads, and 1 for ones that do not overlap.
	Distance float64 `json:"distance"`
	Text     string  `json:"text"` // the first line that has the field, on the new side
	Log      string  `json:"log"`
	Line     int     `json:"line"`
}

// Spread describes a field's values on one side.
type Spread struct {
	Count  int     `json:"count"`
	Min    float64 `json:"min"`
	Median float64 `json:"median"`
	Max    float64 `json:"max"`

	histogram []float64 // on the scale of both sides
}

// fieldKey is the same for a field on both sides.
type fieldKey struct {
	family, label, unit string
	nth                 int
}

// series is a numeric field of the game's, with its sample in order.
type series struct {
	*inventory.Field
	fieldKey
	kind *inventory.Kind
}

// notMeasured matches the labels of what differs between any two plays: ids, clocks, and where a player stands or faces.
var notMeasured = regexp.MustCompile(`(?:I[Dd]|\b(?i:id|t|timestamp|frame|tick|port|seed|handle|index|idx|line|seq|yaw))$|^(?:\w*(?i:time)|P|R)$|` +
	`(?:^|(?i:loc|location|pos|position|rot|rotation|dir|direction|위치)\.)[XYxy]$`)

// measures lists the fields that have enough values to be compared.
func measures(v *inventory.Inventory) (all []series) {
	for _, k := range v.Kinds {
		for _, f := range k.Fields {
			label := cmp.Or(f.Label, fmt.Sprintf("(number %d)", f.Position))
			if f.Finite() >= fewestValues && !notMeasured.MatchString(label) && !strings.Contains(label, "::") {
				slices.Sort(f.Sample)
				all = append(all, series{f, fieldKey{k.Family, label, f.Unit, f.Nth}, k})
			}
		}
	}
	return all
}

func (s series) quantile(p float64) float64 { return stat.Quantile(p, stat.Empirical, s.Sample, nil) }

func shiftsBetween(before, after *inventory.Inventory) []Shift {
	shifts, older := []Shift{}, map[fieldKey]series{}
	for _, a := range measures(before) {
		older[a.fieldKey] = a
	}
	for _, b := range measures(after) {
		a, found := older[b.fieldKey]
		if !found || a.IsCounter() && b.IsCounter() {
			continue
		}
		if distance := stat.KolmogorovSmirnov(a.Sample, nil, b.Sample, nil); isShift(a, b, distance) {
			var both term.Range
			both.Include(*a.Min, *a.Max, *b.Min, *b.Max)
			shifts = append(shifts, Shift{
				Source: cmp.Or(b.kind.Tag, b.kind.Category), Field: b.label, Unit: b.unit, Old: a.spread(both), New: b.spread(both),
				Distance: math.Round(distance*1000) / 1000, Text: b.kind.Example, Log: b.kind.Log, Line: b.kind.Line,
			})
		}
	}
	slices.SortStableFunc(shifts, func(a, b Shift) int { return cmp.Compare(b.Distance, a.Distance) })
	return shifts
}

// isShift asks for more than significance, which thousands of values give to any difference. Either most values have
// moved, and by a fifth or more, or a tenth of one side lies far beyond all of the other.
func isShift(a, b series, distance float64) bool {
	n, m := float64(len(a.Sample)), float64(len(b.Sample))
	if distance < ksCritical*math.Sqrt((n+m)/(n*m)) {
		return false
	}
	moved := func(p float64) bool { return differs(a.quantile(p), b.quantile(p)) }
	return distance >= mostlyApart && (moved(0.25) || moved(0.5) || moved(0.75)) || a.reachesBeyond(b) || b.reachesBeyond(a)
}

func differs(x, y float64) bool { return math.Abs(x-y) > leastChange*min(math.Abs(x), math.Abs(y)) }

func (s series) reachesBeyond(other series) bool {
	low, high, room := s.quantile(0.1), s.quantile(0.9), (*other.Max-*other.Min)/2
	return high > *other.Max+room && differs(high, *other.Max) || low < *other.Min-room && differs(low, *other.Min)
}

const histogramBins = 20

func (s series) spread(scale term.Range) Spread {
	histogram := make([]float64, histogramBins)
	for _, x := range s.Sample {
		histogram[scale.Scale(x, histogramBins)]++
	}
	tallest := slices.Max(histogram)
	for i := range histogram {
		histogram[i] /= tallest
	}
	return Spread{s.Finite(), *s.Min, s.quantile(0.5), *s.Max, histogram}
}
