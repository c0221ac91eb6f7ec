package source

import (
	"context"

	"tracecheck/internal/chart"
	"tracecheck/internal/judge"
	"tracecheck/rules"
)

// maxCharts bounds the charts that one Evidence remembers.
const maxCharts = 64

// Evidence is what a rule saw in a session. It remembers the charts that it drew.
type Evidence struct {
	*chart.Evidence
	drawn map[chartKey]*chart.Chart
}

type evidenceKey struct {
	log, session int
	part, rule   string
}

type chartKey struct {
	series int
	frame  chart.Frame
	golden bool
}

// Evidence returns what lies behind a result.
func (c *Catalog) Evidence(ctx context.Context, r rules.Result) (*Evidence, error) {
	key := evidenceKey{r.LogID, r.Session, r.Part, r.Rule}
	if c.evidence[key] == nil {
		e, err := c.charts.Evidence(ctx, r)
		if err != nil {
			return nil, err
		}
		c.evidence[key] = &Evidence{e, map[chartKey]*chart.Chart{}}
	}
	return c.evidence[key], nil
}

// Draw returns a series' chart, or its golden one, which may be nil.
func (e *Evidence) Draw(ctx context.Context, s judge.Series, f chart.Frame, golden bool) (*chart.Chart, error) {
	key, draw := chartKey{s.ID, f, golden}, e.Chart
	if known, ok := e.drawn[key]; ok {
		return known, nil
	} else if golden {
		draw = e.Golden
	}
	drawn, err := draw(ctx, s, f)
	if err != nil {
		return nil, err
	} else if len(e.drawn) == maxCharts {
		clear(e.drawn)
	}
	e.drawn[key] = drawn
	return drawn, nil
}
