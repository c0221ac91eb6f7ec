package chart

import (
	"context"
	"slices"

	"tracecheck/internal/judge"
)

// Chart draws one of e.Series: as the pack says, or else the rule's own findings.
func (e *Evidence) Chart(ctx context.Context, s judge.Series, f Frame) (*Chart, error) {
	if s.Points > 0 {
		return e.chart(ctx, s, f, e.drawPlot)
	}
	return e.chart(ctx, s, f, e.drawFindings)
}

// Measure draws the values that the rule judged, whatever the pack plots; it is nil if there are none.
// Excused values are left out: they are often far past a limit that does not bind them.
func (e *Evidence) Measure(ctx context.Context, s judge.Series, f Frame) (*Chart, error) {
	if !s.Measured || s.Findings == s.Excused {
		return nil, nil
	}
	c, err := e.chart(ctx, s, f, func(ctx context.Context, s judge.Series, a axis, c *Chart) (judge.Curves, error) {
		values, err := judgedValues(ctx, e.Evidence, s)
		if err == nil {
			e.drawValues(values, s, a, c)
		}
		return values, err
	})
	if err == nil {
		c.Marks = slices.DeleteFunc(c.Marks, func(m Mark) bool { return m.Status == judge.Excused })
	}
	return c, err
}

// drawer adds curves to a chart, and returns the rows that it drew.
type drawer func(context.Context, judge.Series, axis, *Chart) (judge.Curves, error)

func (e *Evidence) chart(ctx context.Context, s judge.Series, f Frame, draw drawer) (*Chart, error) {
	a := newAxis(s.X, f)
	c := &Chart{ByLine: s.ByLine, X: a.Range}
	points, err := draw(ctx, s, a, c)
	if err != nil {
		return nil, err
	}
	for _, curve := range c.Curves {
		c.include(curve.Points)
	}
	c.include(slices.Concat(c.Low, c.High, c.Limit))
	if s.Bad+s.Doubts+s.Excused == 0 {
		return c, nil
	}
	marked, err := e.Marked(ctx, s)
	if err != nil {
		return nil, err
	}
	c.Marks = a.cut(marked).marks()
	for i, m := range c.Marks {
		if m.Y = rows(points).valueAt(m.X, m.Line); !isFinite(m.Y) {
			m.Y = c.At(m.X)
		}
		c.Marks[i] = m
	}
	return c, nil
}

func (e *Evidence) drawPlot(ctx context.Context, s judge.Series, a axis, c *Chart) (judge.Curves, error) {
	spec := e.Plot
	points, err := e.Points(ctx, s)
	if err != nil {
		return points, err
	}
	b := a.cut(points)
	for i, curve := range spec.Curves {
		c.Curves = append(c.Curves, Curve{Name: curve.Key.Text, Points: b.curve(i)})
	}
	c.Unit, c.EventsName = spec.Unit, spec.Events.Text
	if spec.Band != nil {
		c.Low, c.High = b.band(len(spec.Curves), len(spec.Curves)+1)
	}
	if spec.Strip.Given() {
		c.Strip = b.strip()
	}
	events, err := e.Events(ctx, s)
	c.Events = a.cut(events).events()
	return points, err
}

func (e *Evidence) drawFindings(ctx context.Context, s judge.Series, a axis, c *Chart) (judge.Curves, error) {
	values, err := e.Values(ctx, s)
	if err == nil {
		e.drawValues(values, s, a, c)
	}
	return values, err
}

func (e *Evidence) drawValues(values judge.Curves, s judge.Series, a axis, c *Chart) {
	l := e.charts.lang
	name := l.Sprintf("broken")
	if s.Measured {
		name, c.Unit = l.Sprintf("measure"), e.Spec.Unit
	} else {
		c.Y.Include(0, 1)
	}
	b := a.cut(values)
	if c.Curves = []Curve{{Name: name, Points: b.curve(0)}}; s.Measured {
		c.Limit = b.curve(1)
	}
}
