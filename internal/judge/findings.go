package judge

import (
	"context"
	"fmt"

	"tracecheck/internal/sqltext"
)

// Findings returns count of a series' findings, in line order, from the nth.
func (e *Evidence) Findings(ctx context.Context, s Series, n, count int) ([]Finding, error) {
	return e.findings(ctx, e.of(s, e.rule.table())+fmt.Sprintf(" AND n BETWEEN %d AND %d ORDER BY n", n, n+count-1))
}

// Nearest returns the series' first finding at or after a line, or else its last. The series must have findings.
func (e *Evidence) Nearest(ctx context.Context, s Series, line int) (Finding, error) {
	return e.first(ctx, s, fmt.Sprint("line >= ", line))
}

// From is Nearest for a place on the X axis.
func (e *Evidence) From(ctx context.Context, s Series, x float64) (Finding, error) {
	return e.first(ctx, s, "x >= "+sqltext.Number(x))
}

func (e *Evidence) first(ctx context.Context, s Series, condition string) (Finding, error) {
	n := 0
	query := fmt.Sprintf("SELECT coalesce(min(n), %d) FROM (%s) WHERE %s", s.Findings-1, e.of(s, e.rule.table()), condition)
	if err := e.each(ctx, query, nil, &n); err != nil {
		return Finding{}, err
	}
	found, err := e.Findings(ctx, s, n, 1)
	if len(found) == 0 {
		return Finding{}, err
	}
	return found[0], err
}

// NextBad returns the nearest bad or doubtful line after a line, or before it, in any series. It is 0 if there is none.
func (e *Evidence) NextBad(ctx context.Context, line int, backward bool) (series, next int, err error) {
	order := "> %d ORDER BY line"
	if backward {
		order = "< %d ORDER BY line DESC"
	}
	query := "SELECT series, line FROM " + e.rule.table() + " WHERE " + inPart(e.part) + fmt.Sprint(" AND status >= ", Doubt, " AND line ") + fmt.Sprintf(order, line) + ", series LIMIT 1"
	err = e.each(ctx, query, nil, &series, &next)
	return series, next, err
}

// BadLines returns every line of a log that breaks a rule, in order.
func (r *Run) BadLines(ctx context.Context, id string, logID int) (lines []int32, err error) {
	e, err := r.keep(ctx, id)
	if err != nil {
		return nil, err
	}
	var line int32
	err = e.schema.Each(ctx, fmt.Sprintf("SELECT DISTINCT line FROM %s WHERE log_id = %d AND status = %d ORDER BY line", e.table(), logID, Bad), func() error {
		lines = append(lines, line)
		return nil
	}, &line)
	return lines, e.fault(err)
}

func (e *Evidence) findings(ctx context.Context, rows string) (all []Finding, err error) {
	var f Finding
	var why int
	err = e.each(ctx, "SELECT series, n, line, x, status, coalesce(why, 0), value, bound FROM ("+rows+")", func() error {
		if f.Reason = ""; f.Status == Excused || f.Status == Doubt {
			f.Reason = Word(e.Pack, e.rule.rule.Reasons[why], e.run.lang)
		}
		all = append(all, f)
		return nil
	}, &f.Series, &f.N, &f.Line, &f.X, &f.Status, &why, &f.Value, &f.Bound)
	return all, err
}
