package compile

import (
	"context"

	"tracecheck/internal/pack"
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
