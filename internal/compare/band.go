package compare

import (
	"math"
	"slices"

	"tracecheck/internal/pack"
	"tracecheck/rules"
)

// spreadMargin is the share of the golden runs' range that a band adds on each
// side, since a fresh run falls outside the range of n others 2 times in n+1.
const spreadMargin = 0.25

// A band is where one figure of a matching log lies.
type band struct {
	spec              *pack.Figure
	known             bool
	centre, low, high float64
	tolerance         float64
	spread            float64 // of the golden runs
}

// goldenBand spans the runs that show the figure, and is open on the good side.
// An optional figure that no correct run shows has its band around zero.
func goldenBand(p *pack.Pack, i int, runs []*sample) band {
	b := band{spec: &p.Figures[i]}
	b.tolerance, _ = p.Quantity(b.spec.Tolerance.Text) // checked when the pack was loaded
	var values []float64
	for _, run := range runs {
		if v := run.figures[i]; v.Valid && finite(v.Float64) != nil {
			values = append(values, v.Float64)
		}
	}
	if len(values) == 0 {
		if !b.spec.Optional || len(runs) == 0 {
			return b
		}
		values = []float64{0}
	}
	slices.Sort(values)
	least, most := values[0], values[len(values)-1]
	b.known, b.centre, b.spread = true, values[len(values)/2], most-least
	margin := b.tolerance + spreadMargin*b.spread
	b.low, b.high = least-margin, most+margin
	switch b.spec.Worse {
	case "higher":
		b.low = math.Inf(-1)
	case "lower":
		b.high = math.Inf(1)
	}
	return b
}

// around moves the band to another recording's figure, and closes it on both
// sides. Two correct plays can differ by the whole spread of the golden runs.
func (b band) around(other *sample, i int) band {
	v := other.figures[i]
	b.known = v.Valid && finite(v.Float64) != nil
	margin := b.tolerance + b.spread
	b.centre, b.low, b.high = v.Float64, v.Float64-margin, v.Float64+margin
	return b
}

// excess is how far a value lies outside the band: negative below it, 0 inside, NaN for NaN.
func (b band) excess(x float64) float64 {
	return math.Round((x-min(max(x, b.low), b.high))*1e6) / 1e6
}

func (b band) verdict(s *sample, i int) rules.Verdict {
	switch v := s.figures[i]; {
	case v.Valid && finite(v.Float64) == nil:
		return rules.Fail
	case !v.Valid || !b.known:
		return rules.Untested
	case b.excess(v.Float64) != 0:
		return rules.Fail
	}
	return rules.Pass
}

// verdict is Fail if any figure is outside its band, and Pass only if every required one is inside.
func verdict(bands []band, s *sample) rules.Verdict {
	if !s.enough {
		return rules.Untested
	}
	complete, matched := s.unreadable == 0, false
	for i, b := range bands {
		switch b.verdict(s, i) {
		case rules.Fail:
			return rules.Fail
		case rules.Pass:
			matched = true
		default:
			complete = complete && b.spec.Optional
		}
	}
	if complete && matched {
		return rules.Pass
	}
	return rules.Untested
}

func finite(x float64) *float64 {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return nil
	}
	x = math.Round(x*1e6) / 1e6
	return &x
}
