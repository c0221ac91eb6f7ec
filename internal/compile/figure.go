package compile

import (
	"context"
	"strings"

	"tracecheck/internal/pack"
	"tracecheck/internal/sqltext"
)

// Figure compiles a figure to a SELECT with the columns log_id, value and lines.
func (c *Compiler) Figure(ctx context.Context, spec *pack.Figure) (string, error) {
	sql := c.figure(ctx, spec)
	return sql, c.err()
}

func (c *Compiler) figure(ctx context.Context, spec *pack.Figure) string {
	before := len(c.problems)
	s := c.scope(ctx, spec.Selection, spec.At)
	if s == nil || !c.require(s.source, spec.At, "a figure", "log_id") {
		return ""
	}
	value := s.expression(ctx, spec.Value, number)
	sql := "SELECT " + s.source.col("log_id") + " AS log_id, " + value + "::DOUBLE AS value, count(*) AS lines FROM " + s.from(s.settled()) + " GROUP BY 1"
	if len(c.problems) == before {
		c.try(ctx, spec.At, sql)
	}
	return sql
}

// Aligned compiles the plot's lines inside the episodes that compare lines up.
// The SELECT has the columns log_id, session, series, line, start (the first
// line of the episode), since_start, and curves, a list of numbers.
func (c *Compiler) Aligned(ctx context.Context) (string, error) {
	sql := c.aligned(ctx)
	return sql, c.err()
}

func (c *Compiler) aligned(ctx context.Context) string {
	spec, before := c.pack.Compare, len(c.problems)
	s := c.scope(ctx, pack.Selection{Of: c.pack.Plot.Of, During: spec.Episode}, spec.At)
	if s == nil || !c.require(s.source, spec.At, "compare", "log_id", "session", "series") {
		return ""
	}
	var curves []string
	for _, curve := range c.pack.Plot.Curves {
		curves = append(curves, "coalesce("+s.expression(ctx, curve.Value, number)+"::DOUBLE, 'nan')")
	}
	sql := fill(`SELECT {log_id} AS log_id, {session} AS session, {series} AS series, {line} AS line, {start} AS start,
		coalesce(since_start, 0) AS since_start, [{curves}] AS curves FROM {from}`,
		"log_id", s.source.col("log_id"), "session", s.source.col("session"), "series", s.source.col("series"), "line", s.source.col("line"),
		"start", sqltext.Name(s.during.name), "curves", strings.Join(curves, ", "), "from", s.from())
	if len(c.problems) == before {
		c.try(ctx, spec.At, sql)
	}
	return sql
}
