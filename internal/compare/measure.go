package compare

import (
	"cmp"
	"context"
	"database/sql"
	"fmt"
	"math"
	"slices"
	"time"

	"tracecheck/internal/duck"
	"tracecheck/internal/judge"
	"tracecheck/internal/lang"
	"tracecheck/internal/pack"
	"tracecheck/rules"
	"tracecheck/sim"
)

// sqlTime is how long the figures' SQL may run, unless the settings say.
const sqlTime = 2 * time.Minute

// A sample is what was measured in one log.
type sample struct {
	Side
	figures    []sql.NullFloat64 // in the pack's order
	enough     bool              // its episodes last long enough to compare
	fpsKnown   bool
	unreadable int
}

// A batch is logs that were judged together, and measured.
type batch struct {
	*judge.Run
	pack    *pack.Pack // nil if no pack with figures applies
	samples []*sample  // in the order of the inputs
	aligned string
}

// measure judges and measures logs. The caller closes the batch.
func measure(ctx context.Context, settings judge.Settings, inputs []judge.Input) (*batch, error) {
	plan, err := judge.Prepare(ctx, settings)
	if err != nil {
		return nil, err
	}
	run, err := plan.Judge(ctx, inputs)
	if err != nil {
		return nil, err
	}
	b := &batch{Run: run}
	if i := slices.IndexFunc(run.Packs, func(p *pack.Pack) bool { return p.Compare != nil }); i >= 0 {
		b.pack = run.Packs[i]
	}
	if err = run.Err(); err == nil && b.pack != nil {
		err = duck.Limit(ctx, cmp.Or(settings.Timeout, sqlTime), b.fill)
	}
	if err != nil {
		run.Close()
		return nil, err
	}
	return b, nil
}

func (b *batch) fill(ctx context.Context) (err error) {
	for _, log := range b.Report.Logs {
		b.samples = append(b.samples, &sample{
			Side: Side{Name: log.Path}, figures: make([]sql.NullFloat64, len(b.pack.Figures)), unreadable: log.Unreadable,
		})
	}
	for i := range b.pack.Figures {
		if err := b.fillFigure(ctx, i); err != nil {
			return err
		}
	}
	if b.aligned, err = b.Compiler(b.pack).Aligned(ctx); err != nil {
		return err
	}
	return b.fillExtents(ctx)
}

func (b *batch) fillFigure(ctx context.Context, i int) error {
	spec, compiler := &b.pack.Figures[i], b.Compiler(b.pack)
	query, err := compiler.Figure(ctx, spec)
	if err != nil {
		return err
	}
	var id int
	var value sql.NullFloat64
	query = fmt.Sprintf("SELECT log_id, round(value, 6) FROM (%s) WHERE log_id BETWEEN 1 AND %d", query, len(b.samples))
	err = compiler.Schema().Each(ctx, query, func() error {
		b.samples[id-1].figures[i] = value
		return nil
	}, &id, &value)
	if err != nil {
		return lang.Errorf("%s: figure %s: %s", spec.At, spec.ID.Text, duck.Explain(err))
	}
	return nil
}

// extentSQL sums up each log's episodes. Frame rate and throttle come from
// the lines inside them, since a log may change either between plays.
const extentSQL = `
SELECT log_id, count(*) FILTER (step IS NULL), count(*), round(coalesce(sum(step), 0), 6), coalesce(median(step), 0), mode(session ORDER BY session DESC)
FROM (SELECT *, since_start - lag(since_start) OVER (PARTITION BY series, start ORDER BY line) AS step FROM (%s))
WHERE log_id BETWEEN 1 AND %d GROUP BY log_id`

func (b *batch) fillExtents(ctx context.Context) error {
	least, err := b.pack.Quantity(cmp.Or(b.pack.Compare.Spans.Text, "0"))
	if err != nil {
		return err
	}
	var id, episodes, lines, session int
	var seconds, step float64
	return b.Compiler(b.pack).Schema().Each(ctx, fmt.Sprintf(extentSQL, b.aligned, len(b.samples)), func() error {
		s := b.samples[id-1]
		s.Episodes, s.Lines, s.Seconds, s.enough = episodes, lines, seconds, seconds >= least
		s.setRates(b.Report.Logs[id-1].Judged, session, step)
		return nil
	}, &id, &episodes, &lines, &seconds, &step, &session)
}

// setRates finds the simulator's options that log as this sample does. step is the usual time between its lines.
func (s *sample) setRates(sessions []rules.Session, number int, step float64) {
	s.FPS = sim.Defaults("").FPS
	if i := slices.IndexFunc(sessions, func(s rules.Session) bool { return s.Number == number }); i >= 0 && sessions[i].FPS > 0 {
		s.FPS, s.fpsKnown = min(max(int(math.Round(sessions[i].FPS)), sim.MinFPS), sim.MaxFPS), true
	}
	if frames := step * float64(s.FPS); frames > 1.5 {
		// A throttled line waits for the next frame, so the throttle is at most the step.
		s.Throttle = min(math.Floor(step*100+0.1)/100, sim.MaxThrottle.Seconds())
	}
}
