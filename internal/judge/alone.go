package judge

import (
	"context"

	"tracecheck/internal/pack"
)

// Alone judges all of another log by one of r.Packs, with the same parameters.
func (r *Run) Alone(ctx context.Context, p *pack.Pack, input Input) (*Run, error) {
	s := r.plan.Settings
	plan := &Plan{Settings: Settings{Lang: s.Lang, Timeout: s.Timeout}, packs: []*pack.Pack{p}, named: map[*pack.Pack]bool{p: true}}
	if err := plan.applyFlags(); err != nil {
		return nil, err
	}
	return plan.Judge(ctx, []Input{input})
}
