package compile

import (
	"context"
	"fmt"
	"strings"

	"tracecheck/internal/pack"
)

// Plot is a compiled plot.
type Plot struct {
	Spec *pack.Plot
	// Points is a SELECT with the columns log_id, session, line, series, t,
	// low, high, strip, and curve0, curve1 and so on.
	Points string
	// Events is a SELECT with the first five of those, or "".
	Events string
}

// Plot compiles what to draw for a rule. It returns nil if the pack does not
// say, and the rule's own findings should be drawn.
func (c *Compiler) Plot(ctx context.Context, rule *pack.Rule) (*Plot, error) {
	p := c.plot(ctx, c.pack.Plot, pack.Scalar{})
	if rule != nil && rule.Plot != nil {
		p = c.plot(ctx, rule.Plot, rule.Of)
	}
	return p, c.err()
}

func (c *Compiler) plot(ctx context.Context, spec *pack.Plot, otherwise pack.Scalar) *Plot {
	if spec == nil {
		return nil
	}
	if spec.Of.Given() {
		otherwise = spec.Of
	}
	s, place := c.drawable(ctx, otherwise, spec)
	if s == nil {
		return nil
	}
	band := pack.Band{}
	if spec.Band != nil {
		band = *spec.Band
	}
	columns := []string{
		place, s.expression(ctx, band.Low, number) + "::DOUBLE AS low", s.expression(ctx, band.High, number) + "::DOUBLE AS high",
		s.expression(ctx, spec.Strip, anything) + "::VARCHAR AS strip",
	}
	for i, curve := range spec.Curves {
		columns = append(columns, fmt.Sprintf("%s::DOUBLE AS curve%d", s.expression(ctx, curve.Value, number), i))
	}
	p := &Plot{Spec: spec, Points: "SELECT " + strings.Join(columns, ", ") + " FROM " + s.from()}
	if !spec.Events.Given() {
		return p
	}
	if events, place := c.drawable(ctx, spec.Events, spec); events != nil {
		p.Events = "SELECT " + place + " FROM " + events.from()
	}
	return p
}

// drawable returns the rows of a relation, and the columns that say where each stands.
func (c *Compiler) drawable(ctx context.Context, of pack.Scalar, spec *pack.Plot) (*scope, string) {
	names := []string{"log_id", "session", "line", "series", "t"}
	s := c.scope(ctx, pack.Selection{Of: of}, spec.At)
	if s == nil || !c.require(s.source, spec.At, "a plot", names...) {
		return nil, ""
	}
	for i, name := range names {
		names[i] = s.source.col(name) + " AS " + name
	}
	return s, strings.Join(names, ", ")
}

func (c *Compiler) verifyPlot(ctx context.Context, spec *pack.Plot, otherwise pack.Scalar) {
	before := len(c.problems)
	if p := c.plot(ctx, spec, otherwise); p != nil && len(c.problems) == before {
		c.try(ctx, spec.At, p.Points)
	}
}
