package compare

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"tracecheck/grammar"
	"tracecheck/ingest"
	"tracecheck/internal/signals"
	"tracecheck/internal/term"
)

const (
	maxFields  = 64
	keptValues = 4096 // a random sample of a field's values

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

type fieldKey struct {
	family, label, unit string
	nth                 int
}

// series is the finite values of one field.
type series struct {
	fieldKey
	source string
	first  *lineKind
	term.Range
	sample       []float64
	random       rand.PCG
	count        int
	last         float64
	rises, falls int
}

// notMeasured matches the labels of what differs between any two plays: ids, clocks, and where a player stands or faces.
var notMeasured = regexp.MustCompile(`(?:I[Dd]|\b(?i:id|t|timestamp|frame|tick|port|seed|handle|index|idx|line|seq|yaw))$|^(?:\w*(?i:time)|P|R)$|` +
	`(?:^|(?i:loc|location|pos|position|rot|rotation|dir|direction|위치)\.)[XYxy]$`)

func (r *logReader) addFields(s *shape, e *ingest.Entry) {
	if s.fields != nil && !slices.ContainsFunc(s.fields, func(f *series) bool { return f != nil }) {
		return
	}
	line := r.parser.Parse(e.Category, e.Message)
	found := line.Fields[:min(len(line.Fields), maxFields)]
	if s.fields == nil || len(s.fields) != len(found) {
		s.fields = r.seriesOf(s.kind, line, found)
	}
	for i := range found {
		if x := found[i].Number; s.fields[i] != nil && found[i].IsNumber && !math.IsNaN(x) && !math.IsInf(x, 0) {
			s.fields[i].add(x)
		}
	}
}

func (r *logReader) seriesOf(k *lineKind, line *grammar.Line, found []grammar.Field) []*series {
	all, seen, position := make([]*series, len(found)), map[string]int{}, 0
	for i := range found {
		f := &found[i]
		if !f.IsNumber {
			continue
		}
		position++
		label := cmp.Or(f.Alias, f.Key, fmt.Sprintf("(number %d)", position))
		_, end := f.Span()
		isName := end > 0 && line.Body[:end] == line.Actor || i+1 < len(found) && signals.HasIndex(f, &found[i+1])
		if seen[label]++; isName || notMeasured.MatchString(label) || strings.Contains(label, "::") {
			continue
		}
		key := fieldKey{k.family, strings.Clone(label), strings.Clone(f.Unit), seen[label]}
		if r.byField[key] == nil {
			r.byField[key] = &series{fieldKey: key, source: strings.Clone(cmp.Or(line.Tag, k.category)), first: k}
			r.fields = append(r.fields, r.byField[key])
		}
		all[i] = r.byField[key]
	}
	return all
}

func (s *series) add(x float64) {
	switch {
	case s.count == 0:
	case x > s.last:
		s.rises++
	case x < s.last:
		s.falls++
	}
	s.Include(x)
	if s.count, s.last = s.count+1, x; len(s.sample) < keptValues {
		s.sample = append(s.sample, x)
	} else if i := s.random.Uint64() % uint64(s.count); i < keptValues {
		s.sample[i] = x
	}
}

// isCounter recognises a count or a clock, which falls only when it starts again.
func (s *series) isCounter() bool { return s.rises >= 10 && s.falls*10 <= s.rises }

func (s *series) quantile(p float64) float64 { return stat.Quantile(p, stat.Empirical, s.sample, nil) }

func shiftsBetween(before, after *inventory) []Shift {
	shifts := []Shift{}
	for _, b := range after.fields {
		a := before.byField[b.fieldKey]
		if a == nil || min(a.count, b.count) < fewestValues || a.isCounter() && b.isCounter() || !b.first.isGames() {
			continue
		}
		slices.Sort(a.sample)
		slices.Sort(b.sample)
		if distance := stat.KolmogorovSmirnov(a.sample, nil, b.sample, nil); isShift(a, b, distance) {
			both := a.Range
			both.Include(b.Low, b.High)
			shifts = append(shifts, Shift{
				Source: b.source, Field: b.label, Unit: b.unit, Old: a.spread(both), New: b.spread(both),
				Distance: math.Round(distance*1000) / 1000, Text: b.first.example, Log: b.first.log, Line: b.first.line,
			})
		}
	}
	slices.SortStableFunc(shifts, func(a, b Shift) int { return cmp.Compare(b.Distance, a.Distance) })
	return shifts
}

// isShift asks for more than significance, which thousands of values give to any difference. Either most values have
// moved, and by a fifth or more, or a tenth of one side lies far beyond all of the other.
func isShift(a, b *series, distance float64) bool {
	n, m := float64(len(a.sample)), float64(len(b.sample))
	if distance < ksCritical*math.Sqrt((n+m)/(n*m)) {
		return false
	}
	moved := func(p float64) bool { return differs(a.quantile(p), b.quantile(p)) }
	return distance >= mostlyApart && (moved(0.25) || moved(0.5) || moved(0.75)) || a.reachesBeyond(b) || b.reachesBeyond(a)
}

func differs(x, y float64) bool { return math.Abs(x-y) > leastChange*min(math.Abs(x), math.Abs(y)) }

func (s *series) reachesBeyond(other *series) bool {
	low, high, room := s.quantile(0.1), s.quantile(0.9), (other.High-other.Low)/2
	return high > other.High+room && differs(high, other.High) || low < other.Low-room && differs(low, other.Low)
}

const histogramBins = 20

func (s *series) spread(scale term.Range) Spread {
	histogram := make([]float64, histogramBins)
	for _, x := range s.sample {
		histogram[scale.Scale(x, histogramBins)]++
	}
	tallest := slices.Max(histogram)
	for i := range histogram {
		histogram[i] /= tallest
	}
	return Spread{s.count, s.Low, s.quantile(0.5), s.High, histogram}
}
