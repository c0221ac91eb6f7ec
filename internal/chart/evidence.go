package chart

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"tracecheck/grammar"
	"tracecheck/internal/pack"
	"tracecheck/internal/sqltext"
	"tracecheck/internal/term"
	"tracecheck/rules"
)

// Evidence is what one rule saw in one session.
type Evidence struct {
	// Series are those with findings or with points to draw, worst first. There may be none.
	Series []Series

	*rule
	charts  *Charts
	result  rules.Result
	origin  float64        // the session's start
	goldens map[int]*lined // by series; nil where there is none
}

// Series is one actor's lines on one side. ID 0 has the findings that belong to no actor.
type Series struct {
	ID       int
	Actor    string
	Side     grammar.Side
	Instance int
	// Findings counts the lines that the rule looked at, with the Bad and the Excused.
	Findings, Bad, Excused int
	// WorstLine is the judged line with the least margin, a bad one if there is any; 0 without findings.
	WorstLine int
	ByLine    bool
	X         term.Range // its whole extent, as Chart.X

	points   int // of the pack's plot
	margin   float64
	measured bool
}

// Evidence finds the series behind a result. Only its Rule, LogID and Session are read.
func (c *Charts) Evidence(ctx context.Context, result rules.Result) (*Evidence, error) {
	r, err := c.rule(ctx, result.Rule)
	if err != nil {
		return nil, err
	}
	e := &Evidence{rule: r, charts: c, result: result, goldens: map[int]*lined{}}
	err = r.schema.Each(ctx, "SELECT coalesce(start_t, 0) FROM "+pack.SessionsTable+e.inSession(), nil, &e.origin)
	if err == nil {
		err = e.findSeries(ctx)
	}
	if err != nil {
		return nil, r.fault(err)
	}
	return e, nil
}

func (e *Evidence) inSession() string {
	return fmt.Sprintf(" WHERE log_id = %d AND session = %d", e.result.LogID, e.result.Session)
}

const seriesSQL = `
SELECT coalesce(series, 0)::INTEGER AS id, count(status), count(*) FILTER (status = 1), count(*) FILTER (status = 2), count(*) - count(status),
	coalesce(arg_min(line, coalesce(margin, 1e300)) FILTER (status = 1), arg_min(line, margin) FILTER (status = 0), min(line) FILTER (status >= 0), 0),
	coalesce(min(margin) FILTER (status < 2), 'inf'), count(value) > 0,
	NOT bool_and(coalesce(isfinite(t), false)) OR min(t) = max(t) AND min(line) < max(line),
	coalesce(min(t), 0)::DOUBLE, coalesce(max(t), 0)::DOUBLE, min(line), max(line)
FROM (%s) GROUP BY id`

func (e *Evidence) findSeries(ctx context.Context) error {
	rows := "SELECT series, line, t, status, value, margin FROM " + e.table + e.inSession()
	if e.plot != nil {
		rows += " UNION ALL SELECT series, line, t, NULL, NULL, NULL FROM (" + e.plot.Points + ")" + e.inSession()
	}
	var s Series
	var firstT, lastT, firstLine, lastLine float64
	known := e.charts.run.Series(e.pack)
	err := e.schema.Each(ctx, fmt.Sprintf(seriesSQL, rows), func() error {
		found := s
		if s.ID > 0 && s.ID <= len(known) {
			found.Actor, found.Side, found.Instance = known[s.ID-1].Actor, known[s.ID-1].Side, known[s.ID-1].Instance
		}
		if s.ByLine {
			found.X.Include(firstLine, lastLine)
		} else {
			found.X.Include(firstT-e.origin, lastT-e.origin)
		}
		e.Series = append(e.Series, found)
		return nil
	}, &s.ID, &s.Findings, &s.Bad, &s.Excused, &s.points, &s.WorstLine, &s.margin, &s.measured, &s.ByLine, &firstT, &lastT, &firstLine, &lastLine)
	slices.SortFunc(e.Series, func(a, b Series) int {
		return cmp.Or(cmp.Compare(min(b.Bad, 1), min(a.Bad, 1)), cmp.Compare(a.margin, b.margin),
			cmp.Compare(b.Bad, a.Bad), cmp.Compare(b.Findings, a.Findings), cmp.Compare(a.ID, b.ID))
	})
	return err
}

// of keeps a series' rows of a relation, and gives them an x.
func (e *Evidence) of(s Series, relation string) string {
	x := "t - (" + sqltext.Number(e.origin) + ")"
	if s.ByLine {
		x = "line"
	}
	return fmt.Sprintf("SELECT *, (%s)::DOUBLE AS x FROM %s%s AND coalesce(series, 0) = %d", x, relation, e.inSession(), s.ID)
}
