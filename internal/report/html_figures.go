package report

import (
	"cmp"
	"context"
	"math"
	"slices"

	"tracecheck/internal/chart"
	"tracecheck/internal/judge"
	"tracecheck/internal/term"
	"tracecheck/rules"
)

const (
	buckets = 270
	// A failure in a play of more than longPlay seconds also gets a close-up of closeUp seconds.
	longPlay, closeUp = 40.0, 10.0
	findingsAtOnce    = 100_000
)

// figures draws a series as the pack says, beside the golden trace. If that
// does not show the value that the rule measures, a figure of it comes first.
func (a *artist) figures(ctx context.Context, e *chart.Evidence, s judge.Series, r rules.Result) ([]*figure, error) {
	l := a.Lang
	whole, err := a.drawing(ctx, e, s, chart.Frame{Buckets: buckets})
	if err != nil {
		return nil, err
	}
	whole.title = l.Sprintf("What happened in the play")
	drawings, measured := []drawing{whole}, l.Sprintf("The measured value and its limit")
	switch {
	case whole.yesOrNo:
		drawings[0].title = l.Sprintf("When the rule looked, and what it found")
	case whole.Limit != nil:
		drawings[0].title = measured
	case r.Limit != nil:
		c, err := a.measure(ctx, e, s, r.Unit)
		if err != nil {
			return nil, err
		} else if c != nil {
			drawings = []drawing{{Chart: c, title: measured, scattered: true}, whole}
		}
	}
	if worst, ok := whole.markAt(s.WorstLine); ok && !whole.yesOrNo && !s.ByLine && s.X.High-s.X.Low > longPlay {
		from := min(max(worst.X-closeUp/2, s.X.Low), s.X.High-closeUp)
		near, err := a.drawing(ctx, e, s, chart.Frame{Buckets: buckets, From: from, To: from + closeUp})
		if err != nil {
			return nil, err
		}
		near.title = l.Sprintf("The worst moment, close up")
		drawings = append(drawings, near)
	}
	var figures []*figure
	for _, d := range drawings {
		d.worstLine = s.WorstLine
		figures = append(figures, d.figure(l))
	}
	return figures, nil
}

func (a *artist) drawing(ctx context.Context, e *chart.Evidence, s judge.Series, f chart.Frame) (d drawing, err error) {
	if d.Chart, err = e.Chart(ctx, s, f); err != nil {
		return d, err
	}
	if d.yesOrNo = len(d.Curves) == 1 && d.Curves[0].Name == a.Lang.Sprintf("broken"); d.yesOrNo {
		d.scattered = true
		return d, nil
	}
	golden, err := e.Golden(ctx, s, f)
	if golden != nil && err == nil && len(golden.Curves) > 0 {
		d.golden = golden.Curves[0].Points
	}
	return d, err
}

// measure charts the values that a rule judged; it is nil if there are none.
// Each bucket keeps its lowest, its highest and its worst bad value. Excused
// values are left out: they are often far past a limit that does not bind them.
func (a *artist) measure(ctx context.Context, e *chart.Evidence, s judge.Series, unit string) (*chart.Chart, error) {
	var kept [buckets]extremes
	for n := 0; n < s.Findings; n += findingsAtOnce {
		found, err := e.Findings(ctx, s, n, findingsAtOnce)
		if err != nil {
			return nil, err
		}
		for _, f := range found {
			if f.Status != judge.Excused && f.Value.Valid && finite(f.Value.Float64) {
				kept[s.X.Scale(f.X, buckets)].add(f)
			}
		}
	}
	c := &chart.Chart{ByLine: s.ByLine, X: s.X, Unit: unit, Curves: []chart.Curve{{Name: a.Lang.Sprintf("measure")}}}
	for _, bucket := range kept {
		bucket.drawOn(c)
	}
	if c.Curves[0].Points == nil {
		return nil, nil
	}
	return c, nil
}

// extremes is what is kept of the findings in one bucket.
type extremes struct {
	low, high, worst judge.Finding
	count, bad       int
}

func (b *extremes) add(f judge.Finding) {
	if b.count++; b.count == 1 || f.Value.Float64 < b.low.Value.Float64 {
		b.low = f
	}
	if b.count == 1 || f.Value.Float64 > b.high.Value.Float64 {
		b.high = f
	}
	if f.Status != judge.Bad {
		return
	}
	past := func(f judge.Finding) float64 { return math.Abs(f.Value.Float64 - f.Bound.Float64) }
	if b.bad++; b.bad == 1 || past(f) > past(b.worst) {
		b.worst = f
	}
}

func (b *extremes) drawOn(c *chart.Chart) {
	if b.count == 0 {
		return
	}
	ends := []judge.Finding{b.low, b.high}
	slices.SortFunc(ends, func(a, b judge.Finding) int { return cmp.Compare(a.X, b.X) })
	for _, f := range slices.CompactFunc(ends, func(a, b judge.Finding) bool { return a.Line == b.Line }) {
		c.Curves[0].Points = append(c.Curves[0].Points, term.Point{X: f.X, Y: f.Value.Float64})
		if c.Y.Include(f.Value.Float64); f.Bound.Valid && finite(f.Bound.Float64) {
			c.Limit = append(c.Limit, term.Point{X: f.X, Y: f.Bound.Float64})
			c.Y.Include(f.Bound.Float64)
		}
	}
	if b.bad > 0 {
		c.Marks = append(c.Marks, chart.Mark{Point: term.Point{X: b.worst.X, Y: b.worst.Value.Float64}, Line: b.worst.Line, Status: judge.Bad, Count: b.bad})
	}
}

func finite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }
