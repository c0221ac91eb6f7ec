package judge

import (
	"cmp"
	"context"
	"slices"

	"tracecheck/ingest"
	"tracecheck/internal/pack"
	"tracecheck/internal/play"
)

// Part is what is judged of a log.
type Part struct {
	Sessions []int
	Change   ingest.Moment // lines up to here are left out, except those that give context
	file     *play.File
}

// Reading is what the packs make of one log, short of judging it.
type Reading struct {
	Part
	All     bool // no choice of sessions left anything out
	Summary *ingest.Summary
	Garbled []int // the first line of each wrongly encoded tag
}

// Read says what the plan judges of a log.
func (p *Plan) Read(ctx context.Context, input ingest.Log) (Reading, error) {
	r := p.read(ctx, []Input{{Log: input}}, nil)
	defer r.Close()
	if err := cmp.Or(ctx.Err(), r.Err()); err != nil {
		return Reading{}, err
	}
	file := r.Play.Files[0]
	reading := Reading{Part: Part{file.JudgedSessions(), file.Since, file}, All: file.Whole, Summary: file.Summary}
	for _, garbled := range r.reader.Census(file).Garbled {
		reading.Garbled = append(reading.Garbled, garbled.Line)
	}
	return reading, nil
}

// UsesCVar reports whether a pack may read a console variable.
func UsesCVar(p *pack.Pack, name string) bool { return p.UsesCVar(name) }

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
