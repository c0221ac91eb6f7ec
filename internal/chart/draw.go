package chart

import (
	"context"
	"fmt"
	"slices"
)

// Chart draws one of e.Series: as the pack says, or else the rule's own findings.
func (e *Evidence) Chart(ctx context.Context, s Series, f Frame) (*Chart, error) {
	a := newAxis(s.X, f)
	c := &Chart{ByLine: s.ByLine, X: a.Range}
	draw := e.drawFindings
	if s.points > 0 {
		draw = e.drawPlot
	}
	points, err := draw(ctx, s, a, c)
	if err != nil {
		return nil, e.fault(err)
	}
	for _, curve := range c.Curves {
		c.include(curve.Points)
	}
	c.include(slices.Concat(c.Low, c.High, c.Limit))
	if s.Bad+s.Excused == 0 {
		return c, nil
	}
	marked, err := e.read(ctx, s, "(FROM "+e.table+" WHERE status > 0)", "", "status", "coalesce(margin, 0)")
	if err != nil {
		return nil, e.fault(err)
	}
	c.Marks = a.cut(marked).marks()
	for i, m := range c.Marks {
		if m.Y = points.valueAt(m.X, m.Line); !isFinite(m.Y) {
			m.Y = c.At(m.X)
		}
		c.Marks[i] = m
	}
	return c, nil
}

// drawPlot, like drawFindings, returns the rows that it drew.
func (e *Evidence) drawPlot(ctx context.Context, s Series, a axis, c *Chart) (rows, error) {
	spec, strip := e.plot.Spec, ""
	columns := make([]string, len(spec.Curves))
	for i := range columns {
		columns[i] = fmt.Sprint("curve", i)
	}
	if spec.Band != nil {
		columns = append(columns, "low", "high")
	}
	if spec.Strip.Given() {
		strip = "strip"
	}
	points, err := e.read(ctx, s, "("+e.plot.Points+")", strip, columns...)
	if err != nil {
		return points, err
	}
	b := a.cut(points)
	for i, curve := range spec.Curves {
		c.Curves = append(c.Curves, Curve{curve.Key.Text, b.curve(i)})
	}
	c.Unit, c.EventsName = spec.Unit, spec.Events.Text
	if spec.Band != nil {
		c.Low, c.High = b.band(len(spec.Curves), len(spec.Curves)+1)
	}
	if strip != "" {
		c.Strip = b.strip()
	}
	if e.plot.Events == "" {
		return points, nil
	}
	events, err := e.read(ctx, s, "("+e.plot.Events+")", "")
	c.Events = a.cut(events).events()
	return points, err
}

func (e *Evidence) drawFindings(ctx context.Context, s Series, a axis, c *Chart) (rows, error) {
	l := e.charts.lang
	name, value := l.Sprintf("broken"), "status = 1"
	if s.measured {
		name, value, c.Unit = l.Sprintf("measure"), "value", e.Spec.Unit
	} else {
		c.Y.Include(0, 1)
	}
	points, err := e.read(ctx, s, e.table, "", value, "bound")
	if err != nil {
		return points, err
	}
	b := a.cut(points)
	if c.Curves = []Curve{{name, b.curve(0)}}; s.measured {
		c.Limit = b.curve(1)
	}
	return points, nil
}
