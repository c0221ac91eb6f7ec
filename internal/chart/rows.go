package chart

import (
	"context"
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

// judgedValues returns a series' values and bounds, less those of its excused lines.
func judgedValues(ctx context.Context, e *judge.Evidence, s judge.Series) (judge.Curves, error) {
	values, err := e.Values(ctx, s)
	if err != nil || s.Excused == 0 {
		return values, err
	}
	marked, err := e.Marked(ctx, s)
	if err != nil {
		return values, err
	}
	kept, m := judge.Curves{Origin: values.Origin, Numbers: make([][]float64, len(values.Numbers))}, 0
	for i, line := range values.Lines { // the marked lines are some of these, in the same order
		if m < len(marked.Lines) && marked.Lines[m] == line {
			if m++; marked.Numbers[0][m-1] == float64(judge.Excused) {
				continue
			}
		}
		kept.At, kept.Lines = append(kept.At, values.At[i]), append(kept.Lines, line)
		for n, column := range values.Numbers {
			kept.Numbers[n] = append(kept.Numbers[n], column[i])
		}
	}
	return kept, nil
}
