package chart

import (
	"math"
	"sort"

	"tracecheck/internal/judge"
)

// rows is one series' curves.
type rows judge.Curves

func (r rows) x(i int) float64 { return r.At[i] - r.Origin }

// search returns the first row at or after x.
func (r rows) search(x float64) int {
	return sort.Search(len(r.At), func(i int) bool { return r.x(i) >= x })
}

// valueAt returns the first column at a line whose x is known, or NaN.
func (r rows) valueAt(x float64, line int) float64 {
	i := sort.Search(len(r.At), func(i int) bool { return r.x(i) > x || r.x(i) == x && int(r.Lines[i]) >= line })
	if i < len(r.At) && int(r.Lines[i]) == line {
		return r.Numbers[0][i]
	}
	return math.NaN()
}
