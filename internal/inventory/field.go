package inventory

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"tracecheck/grammar"
	"tracecheck/internal/signals"
	"tracecheck/internal/term"
)

const (
	sparkWidth = 24
	maxValues  = 8
	maxSample  = 4096
)

// Field is one value of a kind, over all its lines.
type Field struct {
	Label string `json:"label"`
	// Nth tells apart values with the same label, from 1. Position is a number's place among the line's numbers.
	Nth      int    `json:"nth"`
	Position int    `json:"position,omitempty"`
	Count    int    `json:"count"`
	Unit     string `json:"unit,omitempty"`

	Min       *float64 `json:"min,omitempty"` // of the finite values
	Max       *float64 `json:"max,omitempty"`
	NotFinite int      `json:"not_finite,omitempty"`
	Sparkline string   `json:"sparkline,omitempty"`
	Values    []string `json:"values,omitempty"` // the first few texts, or ids that are too long for a number
	// Sample is a random choice of the finite values, if [Options.Samples] asks for it.
	Sample []float64 `json:"-"`

	random       rand.PCG
	last         float64
	rises, falls int
	buckets      []bucket
	stride       int // values in each bucket
	finite       int
}

// bucket is a stretch of a field's values.
type bucket struct {
	term.Range
	mean float64
}

// IsNumber reports whether the field holds numbers.
func (f *Field) IsNumber() bool { return f.Position > 0 }

// Finite counts the field's finite numbers.
func (f *Field) Finite() int { return f.finite }

// IsCounter recognises a count or a clock, which falls only when it starts again.
func (f *Field) IsCounter() bool { return f.rises >= 10 && f.falls*10 <= f.rises }

func (k *Kind) addFields(line *grammar.Line, sampled bool) {
	position := 0
	found := line.Fields[:min(len(line.Fields), maxFields)]
	for i, value := range found {
		if value.IsNumber {
			position++
		}
		if !isShown(line, i) || position == 1 && isSourceLine(value, line) {
			continue
		}
		nth := 1
		for j, before := range found[:i] {
			if labelOf(before) == labelOf(value) && before.IsNumber == value.IsNumber && (value.IsNumber || isShown(line, j)) {
				nth++
			}
		}
		if f := k.field(value, nth, position); f != nil {
			f.add(value, sampled)
		}
	}
}

func labelOf(value grammar.Field) string { return cmp.Or(value.Alias, value.Key) }

// isSourceLine recognises the 379 of AClass::Function(379).
func isSourceLine(value grammar.Field, line *grammar.Line) bool {
	function, _, found := strings.Cut(line.Body, "("+strconv.Itoa(int(value.Number))+")")
	return value.IsNumber && found && strings.Contains(function, "::")
}

// isShown keeps numbers, label=word and a tagged line's lone words. It drops the
// words of a sentence, and a number that is part of a name or of a label.
func isShown(line *grammar.Line, i int) bool {
	value := &line.Fields[i]
	_, end := value.Span()
	switch {
	case value.IsNumber:
		return (end == 0 || line.Body[:end] != line.Actor) && value.Doubt != grammar.Indexed
	case value.Key == "":
		return line.Tag != "" && signals.IsLoneWord(line, value)
	case value.Text == line.Actor || value.Text == "":
		return false
	}
	isNextLabel := strings.HasPrefix(strings.TrimSpace(line.Body[end:]), ":")
	return value.Bound || line.Tag != "" && !strings.ContainsAny(value.Key, " :") && !isNextLabel
}

func (k *Kind) field(value grammar.Field, nth, position int) *Field {
	for _, f := range k.Fields {
		if f.Label == labelOf(value) && f.Nth == nth && f.IsNumber() == value.IsNumber {
			return f
		}
	}
	if len(k.Fields) == maxFields {
		return nil
	}
	f := &Field{Label: strings.Clone(labelOf(value)), Nth: nth, Unit: strings.Clone(value.Unit), stride: 1}
	if value.IsNumber {
		f.Position = position
	}
	k.Fields = append(k.Fields, f)
	return f
}

func (f *Field) add(value grammar.Field, sampled bool) {
	f.Count++
	if unit := value.Unit; unit != "" && unit != f.Unit && len(f.Unit) < 20 && !slices.Contains(strings.Split(f.Unit, " or "), unit) {
		f.Unit = strings.Clone(strings.TrimPrefix(f.Unit+" or "+unit, " or "))
	}
	isText := !value.IsNumber || value.Text != ""
	if isText && len(f.Values) < maxValues && len(value.Text) < 200 && !slices.Contains(f.Values, value.Text) {
		f.Values = append(f.Values, strings.Clone(value.Text))
	}
	switch {
	case isText:
	case math.IsNaN(value.Number) || math.IsInf(value.Number, 0):
		f.NotFinite++
	default:
		if f.addNumber(value.Number); sampled {
			f.sample(value.Number)
		}
	}
}

// sample gives each value so far the same chance to be in the sample.
func (f *Field) sample(x float64) {
	if len(f.Sample) < maxSample {
		f.Sample = append(f.Sample, x)
	} else if i := f.random.Uint64() % uint64(f.finite); i < maxSample {
		f.Sample[i] = x
	}
}

// addNumber keeps the range of each stretch of values, halving their number whenever they fill the width.
func (f *Field) addNumber(x float64) {
	if f.finite == sparkWidth*f.stride {
		for i := range sparkWidth / 2 {
			merged, next := f.buckets[2*i], f.buckets[2*i+1]
			merged.Include(next.Low, next.High)
			merged.mean = merged.mean/2 + next.mean/2
			f.buckets[i] = merged
		}
		f.buckets, f.stride = f.buckets[:sparkWidth/2], 2*f.stride
	}
	if f.finite%f.stride == 0 {
		f.buckets = append(f.buckets, bucket{})
	}
	last := &f.buckets[len(f.buckets)-1]
	last.Include(x)
	last.mean += (x - last.mean) / float64(f.finite%f.stride+1)
	if f.finite > 0 && x > f.last {
		f.rises++
	} else if f.finite > 0 && x < f.last {
		f.falls++
	}
	f.finite, f.last = f.finite+1, x
}

func (f *Field) finish() {
	if f.finite == 0 {
		return
	}
	var all term.Range
	values := make([]float64, len(f.buckets))
	for i, b := range f.buckets {
		all.Include(b.Low, b.High)
		values[i] = b.mean
	}
	// The means would hide a spike, so the extremes are drawn where they first occur.
	values[slices.IndexFunc(f.buckets, func(b bucket) bool { return b.Low == all.Low })] = all.Low
	values[slices.IndexFunc(f.buckets, func(b bucket) bool { return b.High == all.High })] = all.High
	if f.Min, f.Max = &all.Low, &all.High; all.Low < all.High {
		f.Sparkline = term.Sparkline(values)
	}
}
