package judge

import (
	"cmp"
	"context"
	"slices"

	"tracecheck/ingest"
	"tracecheck/internal/pack"
	"tracecheck/internal/play"
)

// Reading is what the packs make of one log, short of judging it.
type Reading struct {
	*play.File
	Garbled    []int // the lines with a wrongly encoded tag that keep it from passing
	conditions []play.Condition
}

// Requires reports whether a required condition reads a console variable.
func (r Reading) Requires(cvar string) bool {
	return slices.ContainsFunc(r.conditions, func(c play.Condition) bool { return c.Reads(cvar) })
}

// Read says what the plan judges of a log.
func (p *Plan) Read(ctx context.Context, input ingest.Log) (Reading, error) {
	r := p.read(ctx, []Input{{Log: input}}, nil)
	defer r.Close()
	if err := cmp.Or(ctx.Err(), r.Err()); err != nil {
		return Reading{}, err
	}
	file := r.Play.Files[0]
	reading := Reading{File: file, conditions: p.conditions()}
	for _, garbled := range r.reader.Census(file.ID).Garbled {
		reading.Garbled = append(reading.Garbled, garbled.Line)
	}
	return reading, nil
}

// Widest returns a plan that uses every pack that a log has any line for, and
// chooses no sessions or mark. Unless --rules was given, that is all built-in packs.
func (p *Plan) Widest() (*Plan, error) {
	wide := *p
	wide.packs, wide.choice, wide.Settings.Mark, wide.widest = slices.Clone(p.packs), play.Choice{}, "", true
	if len(p.Settings.Rules) > 0 {
		return &wide, nil
	}
	return &wide, wide.addBuiltins(func(*pack.Pack) bool { return true })
}
