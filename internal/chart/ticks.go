package chart

import (
	"math"

	"tracecheck/internal/term"
)

// RoundValues returns at most about so many round values within a range.
func RoundValues(r term.Range, most int) (values []float64) {
	rough := (r.High - r.Low) / float64(max(most, 1))
	if rough <= 0 || math.IsInf(rough, 0) {
		return []float64{r.Low}
	}
	step := term.RoundStep(rough)
	for n := range most + 2 {
		if v := (math.Ceil(r.Low/step) + float64(n)) * step; v <= r.High {
			values = append(values, v)
		}
	}
	return values
}

// RoundTicks labels about so many round times, or line numbers.
func RoundTicks(r term.Range, byLine bool, most int) (all []Tick) {
	for _, x := range RoundValues(r, most) {
		if !byLine {
			all = append(all, Tick{X: x, Label: term.Number(x) + "s"})
		} else if x == math.Trunc(x) {
			all = append(all, Tick{X: x, Label: ":" + term.Number(x)})
		}
	}
	return all
}
