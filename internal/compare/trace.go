package compare

import (
	"context"
	"fmt"

	"tracecheck/internal/term"
)

// maxPanels is the most episodes of one log that are drawn.
const maxPanels = 3

// A trace is the curves of one episode, timed from its start.
type trace struct {
	line   int
	curves [][]term.Point
}

// A panel is a trace with its heading.
type panel struct {
	trace
	title string
}

const traceSQL = `
WITH points AS (FROM (%s) WHERE log_id = %d),
longest AS (SELECT series, start FROM points GROUP BY ALL ORDER BY max(since_start) DESC, start DESC LIMIT %d)
SELECT start, since_start, generate_subscripts(curves, 1) AS curve, unnest(curves)
FROM points SEMI JOIN longest USING (series, start) ORDER BY start, line, curve`

// traces returns a log's longest episodes, in the log's order.
func (b *batch) traces(ctx context.Context, logID, most int) (traces []trace, err error) {
	var start, curve int
	var p term.Point
	err = b.Compiler(b.pack).Schema().Each(ctx, fmt.Sprintf(traceSQL, b.aligned, logID, most), func() error {
		if len(traces) == 0 || traces[len(traces)-1].line != start {
			traces = append(traces, trace{start, make([][]term.Point, len(b.pack.Plot.Curves))})
		}
		curves := traces[len(traces)-1].curves
		curves[curve-1] = append(curves[curve-1], p)
		return nil
	}, &start, &p.X, &curve, &p.Y)
	return traces, err
}

func (c *comparison) addPanels() {
	if len(c.Figures) == 0 {
		return
	}
	for _, r := range []*recording{c.subject, c.other} {
		if r == nil {
			continue
		}
		for _, t := range r.traces {
			c.panels = append(c.panels, panel{t, c.lang.Sprintf("%s · %s from line %d", r.Name, c.episode, t.line)})
		}
	}
	if c.other == nil {
		for _, t := range c.reference.golden {
			c.panels = append(c.panels, panel{t, c.lang.Sprintf("golden trace · simulated fixed build")})
		}
	}
}
