package chart

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"slices"

	"tracecheck/fixtures"
	"tracecheck/grammar"
	"tracecheck/internal/judge"
	"tracecheck/internal/pack"
)

// GoldenName names the stored trace of a fixed build that is logged most like a log with so many seconds between its lines.
func GoldenName(step float64) string {
	if step < 0.15 {
		return "fixed-every-frame"
	}
	return "fixed"
}

type goldenKey struct {
	pack  *pack.Pack
	trace string
}

// Golden draws the simulated fixed build as Chart draws s, on the same X axis:
// it is moved so that its first episode starts with the one that holds the
// series' worst line. It is nil if the pack has no golden trace with such a
// plot, or the series has no time.
func (e *Evidence) Golden(ctx context.Context, s judge.Series, f Frame) (c *Chart, err error) {
	golden, known := e.goldens[s.ID]
	if !known {
		if golden, err = e.lineUp(ctx, s); err != nil {
			return nil, err
		}
		e.goldens[s.ID] = golden
	}
	if golden == nil {
		return nil, nil
	} else if f.To <= f.From {
		f.From, f.To = s.X.Low, max(s.X.High, s.X.Low+1e-6)
	}
	if c, err = golden.Chart(ctx, golden.series, f); err == nil {
		c.Offset = golden.offset
	}
	return c, err
}

// lined is a golden series that has been moved onto another's X axis.
type lined struct {
	*Evidence
	series judge.Series
	offset float64
}

func (e *Evidence) lineUp(ctx context.Context, s judge.Series) (*lined, error) {
	golden, err := e.goldenEvidence(ctx, s)
	if err != nil || golden == nil {
		return nil, err
	}
	alike := func(g judge.Series) bool { return !g.ByLine && (g.Points > 0) == (s.Points > 0) }
	i := slices.IndexFunc(golden.Series, func(g judge.Series) bool { return alike(g) && (g.Side == grammar.Client) == (s.Side == grammar.Client) })
	if i < 0 {
		return nil, nil
	}
	g := golden.Series[i]
	here, err := e.EpisodeStart(ctx, s, s.WorstLine)
	if err != nil {
		return nil, err
	}
	there, err := golden.EpisodeStart(ctx, g, 0)
	if err != nil {
		return nil, err
	}
	golden.Origin -= here - there
	return &lined{golden, g, here - there}, nil
}

func (e *Evidence) goldenEvidence(ctx context.Context, s judge.Series) (*Evidence, error) {
	if s.ByLine {
		return nil, nil
	}
	key := goldenKey{e.Pack, GoldenName(max(s.X.High-s.X.Low, 1) / float64(max(s.Points, 1)))}
	charts, err := e.charts.golden(ctx, key)
	if err != nil || charts == nil {
		return nil, err
	}
	for _, result := range charts.run.Report.Results {
		if result.Rule != e.Pack.RuleID(e.Spec) {
			continue
		}
		if golden, err := charts.Evidence(ctx, result); err != nil || len(golden.Series) > 0 {
			return golden, err
		}
	}
	return nil, nil
}

func (c *Charts) golden(ctx context.Context, key goldenKey) (*Charts, error) {
	if known, tried := c.goldens[key]; tried {
		return known, nil
	}
	scene := key.pack.Name.Text
	if key.pack.Compare != nil {
		scene = cmp.Or(key.pack.Compare.Scene, scene)
	}
	trace, err := fixtures.Golden(scene, key.trace)
	if errors.Is(err, fs.ErrNotExist) {
		c.goldens[key] = nil
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	run, err := c.run.Alone(ctx, key.pack, judge.Input{Log: judge.TextLog(key.trace, string(trace))})
	if err != nil {
		return nil, err
	}
	c.goldens[key] = New(run, c.lang)
	return c.goldens[key], nil
}
