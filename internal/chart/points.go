package chart

import (
	"tracecheck/internal/judge"
	"tracecheck/internal/term"
)

// Of draws points, which are in order of X, as one curve. A value that is not finite is a bad Mark.
func Of(name string, xs, ys []float64, f Frame) *Chart {
	var all term.Range
	if len(xs) > 0 {
		all.Include(xs[0], xs[len(xs)-1])
	}
	a := newAxis(all, f)
	b := a.cut(judge.Curves{At: xs, Numbers: [][]float64{ys}})
	c := &Chart{X: a.Range, Curves: []Curve{{Name: name, Points: b.curve(0)}}}
	c.include(c.Curves[0].Points)
	for _, k := range b.buckets {
		broken := Mark{Status: judge.Bad}
		for i := k.from; i < k.to; i++ {
			if !isFinite(ys[i]) {
				broken.X, broken.Count = xs[i], broken.Count+1
			}
		}
		if broken.Count > 0 {
			broken.Y = c.At(broken.X)
			c.Marks = append(c.Marks, broken)
		}
	}
	return c
}
