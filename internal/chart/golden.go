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

// everyFrame is the number of lines a second above which a log is taken to be unthrottled.
const everyFrame = 10

type goldenKey struct {
	pack  *pack.Pack
	trace string
}

// Golden draws the simulated fixed build as Chart draws s, on the same X axis:
// it is moved so that its first episode starts with the one that holds the
// series' worst line. It is nil if the pack has no golden trace with such a
// plot, or the series has no time.
func (e *Evidence) Golden(ctx context.Context, s Series, f Frame) (c *Chart, err error) {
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
	series Series
	offset float64
}

func (e *Evidence) lineUp(ctx context.Context, s Series) (*lined, error) {
	golden, err := e.goldenEvidence(ctx, s)
	if err != nil || golden == nil {
		return nil, err
	}
	alike := func(g Series) bool { return !g.ByLine && (g.points > 0) == (s.points > 0) }
	i := slices.IndexFunc(golden.Series, func(g Series) bool { return alike(g) && (g.Side == grammar.Client) == (s.Side == grammar.Client) })
	if i < 0 {
		return nil, nil
	}
	g := golden.Series[i]
	here, err := e.anchor(ctx, s, s.WorstLine)
	if err != nil {
		return nil, err
	}
	there, err := golden.anchor(ctx, g, 0)
	if err != nil {
		return nil, err
	}
	golden.origin -= here - there
	return &lined{golden, g, here - there}, nil
}

func (e *Evidence) goldenEvidence(ctx context.Context, s Series) (*Evidence, error) {
	if s.ByLine {
		return nil, nil
	}
	key := goldenKey{e.pack, "fixed"}
	if float64(s.points) > everyFrame*max(s.X.High-s.X.Low, 1) {
		key.trace = "fixed-every-frame"
	}
	charts, err := e.charts.golden(ctx, key)
	if err != nil || charts == nil {
		return nil, err
	}
	for _, result := range charts.run.Report.Results {
		if result.Rule != e.result.Rule {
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
	c.goldens[key] = New(c.lifetime, run, c.lang)
	return c.goldens[key], nil
}

// anchor is the X at which the last episode up to a line starts; or else the first episode; or else the series.
func (e *Evidence) anchor(ctx context.Context, s Series, line int) (float64, error) {
	anchor := s.X.Low
	if e.pack.Compare == nil || e.pack.Plot == nil || s.points == 0 {
		return anchor, nil
	}
	var aligned string
	err := e.charts.run.Limit(e.charts.lifetime, func(ctx context.Context) (err error) {
		aligned, err = e.charts.run.Compiler(e.pack).Aligned(ctx)
		return err
	})
	if err != nil {
		return 0, err
	}
	var start int
	var x float64
	first := true
	err = e.schema.Each(ctx, "SELECT a.start, min(p.x - a.since_start) FROM ("+aligned+") a JOIN ("+e.of(s, "("+e.plot.Points+")")+
		") p USING (log_id, session, series, line) GROUP BY ALL ORDER BY 1", func() error {
		if first || start <= line {
			anchor, first = x, false
		}
		return nil
	}, &start, &x)
	return anchor, e.fault(err)
}
