package compile

import (
	"fmt"
	"strings"

	"tracecheck/internal/pack"
)

// Plot is what to draw for a rule.
type Plot struct {
	Spec *pack.Plot
	// Points has the columns log_id, session, line, series, t, low, high, strip, and curve0, curve1 and so on.
	Points Query
	// Events has the first five of those.
	Events Query
}

// plot compiles a plot over its own lines, or else over some others. It is nil without a spec.
func (c *compiler) plot(spec *pack.Plot, otherwise pack.Scalar) *Plot {
	if spec == nil {
		return nil
	}
	p := &Plot{Spec: spec, Points: c.query(spec.At, func() string { return c.points(spec, otherwise) })}
	if spec.Events.Given() {
		p.Events = c.query(spec.At, func() string {
			events, place := c.drawable(spec.Events, spec)
			if events == nil {
				return ""
			}
			return "SELECT " + place + " FROM " + events.from()
		})
	}
	return p
}

func (c *compiler) points(spec *pack.Plot, otherwise pack.Scalar) string {
	if spec.Of.Given() {
		otherwise = spec.Of
	}
	s, place := c.drawable(otherwise, spec)
	if s == nil {
		return ""
	}
	band := pack.Band{}
	if spec.Band != nil {
		band = *spec.Band
	}
	columns := []string{
		place, s.expression(band.Low, number) + "::DOUBLE AS low", s.expression(band.High, number) + "::DOUBLE AS high",
		s.expression(spec.Strip, anything) + "::VARCHAR AS strip",
	}
	for i, curve := range spec.Curves {
		columns = append(columns, fmt.Sprintf("%s::DOUBLE AS curve%d", s.expression(curve.Value, number), i))
	}
	return "SELECT " + strings.Join(columns, ", ") + " FROM " + s.from()
}

// drawable returns the rows of a relation, and the columns that say where each stands.
func (c *compiler) drawable(of pack.Scalar, spec *pack.Plot) (*scope, string) {
	names := []string{"log_id", "session", "line", "series", "t"}
	s := c.scope(pack.Selection{Of: of}, spec.At)
	if s == nil || !c.require(s.source, spec.At, "plot:", names...) {
		return nil, ""
	}
	for i, name := range names {
		names[i] = s.source.col(name) + " AS " + name
	}
	return s, strings.Join(names, ", ")
}
