package compile

import (
	"strings"

	"tracecheck/internal/pack"
	"tracecheck/internal/sqltext"
)

func (c *compiler) figure(spec *pack.Figure) Query {
	return c.query(spec.At, func() string {
		s := c.scope(spec.Selection, spec.At)
		if s == nil || !c.require(s.source, spec.At, "figures:", "log_id") {
			return ""
		}
		value := s.expression(spec.Value, total)
		return "SELECT " + s.source.col("log_id") + " AS log_id, " + value + "::DOUBLE AS value, count(*) AS lines FROM " + s.from(s.settled()) + " GROUP BY 1"
	})
}

func (c *compiler) aligned() Query {
	spec := c.pack.Compare
	return c.query(spec.At, func() string {
		s := c.scope(pack.Selection{Of: c.pack.Plot.Of, During: spec.Episode}, spec.At)
		if s == nil || !c.require(s.source, spec.At, "compare:", "log_id", "session", "series") {
			return ""
		}
		var curves []string
		for _, curve := range c.pack.Plot.Curves {
			curves = append(curves, "coalesce("+s.expression(curve.Value, number)+"::DOUBLE, 'nan')")
		}
		return fill(`SELECT {log_id} AS log_id, {session} AS session, {series} AS series, {line} AS line, {start} AS start,
			coalesce(since_start, 0) AS since_start, [{curves}] AS curves FROM {from}`,
			"log_id", s.source.col("log_id"), "session", s.source.col("session"), "series", s.source.col("series"), "line", s.source.col("line"),
			"start", sqltext.Name(s.during.name), "curves", strings.Join(curves, ", "), "from", s.from())
	})
}
