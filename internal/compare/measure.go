package compare

import (
	"context"
	"database/sql"
	"math"
	"slices"

	"tracecheck/internal/judge"
	"tracecheck/internal/pack"
	"tracecheck/rules"
	"tracecheck/sim"
)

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
		err = b.fill(ctx)
	}
	if err != nil {
		run.Close()
		return nil, err
	}
	return b, nil
}

func (b *batch) fill(ctx context.Context) error {
	least, _ := b.pack.Quantity(b.pack.Compare.Spans.Text) // 0 if the pack gives none
	measures, err := b.Measure(ctx, b.pack)
	if err != nil {
		return err
	}
	for _, log := range b.Report.Logs {
		m := measures[log.ID]
		s := &sample{Side: Side{Name: log.Path, Episodes: m.Episodes, Lines: m.Lines, Seconds: m.Seconds}, figures: m.Figures, unreadable: log.Unreadable}
		if b.samples = append(b.samples, s); m.Lines > 0 {
			s.enough = m.Seconds >= least
			s.setRates(log.Judged, m.Session, m.Step)
		}
	}
	return nil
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
