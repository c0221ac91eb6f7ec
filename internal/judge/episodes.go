package judge

import (
	"context"

	"tracecheck/internal/term"
)

// Episodes returns, in order, the stretches of a series' X axis that the pack's compare lines up, such as climbs.
// Each runs from the episode's start to its last point. There are none if the pack has no such episodes.
func (e *Evidence) Episodes(ctx context.Context, s Series) (all []term.Range, err error) {
	if e.rule.Aligned.SQL == "" || s.Points == 0 {
		return nil, nil
	}
	var from, to float64
	aligned := e.run.inOwnFiles(e.Pack, e.rule.Aligned, "log_id", "session", "line")
	query := "SELECT min(p.x - a.since_start), max(p.x) FROM (" + aligned.SQL + ") a JOIN (" + e.of(s, "("+e.rule.rule.Plot.Points.SQL+")") +
		") p USING (log_id, session, series, line) GROUP BY a.start ORDER BY 1"
	err = e.run.limit(ctx, func(ctx context.Context) error {
		return e.rule.each(ctx, e.rule.Aligned, query, func() error {
			var r term.Range
			r.Include(from, to)
			all = append(all, r)
			return nil
		}, &from, &to)
	})
	return all, err
}
