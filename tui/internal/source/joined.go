package source

import (
	"context"
	"math"
	"slices"

	"tracecheck/internal/play"
)

// member returns a session's place in a joined play, or nil.
func (c *Catalog) member(log *Log, session int) *play.Member {
	if c.run == nil {
		return nil
	}
	return c.run.Play.File(log.ID).Member(session)
}

// Together returns the logs that were played together with a log, the server's first; or else that log alone.
// A client may have joined several servers, and then the session decides.
func (c *Catalog) Together(log *Log, session int) []*Log {
	m := c.member(log, session)
	for n := len(log.Judged) - 1; m == nil && n >= 0; n-- {
		m = c.member(log, log.Judged[n].Number)
	}
	if m == nil {
		return []*Log{log}
	}
	var logs []*Log
	for _, t := range c.run.Play.Timelines {
		for _, other := range t.Members {
			if found := c.Log(other.File.ID); t.Host().File == m.Timeline.Host().File && !slices.Contains(logs, found) {
				logs = append(logs, found)
			}
		}
	}
	return logs
}

// Interleaved returns the lines of the logs of [Catalog.Together], in order of time on the server's clock.
func (c *Catalog) Interleaved(ctx context.Context, log *Log, session int) (*Lines, error) {
	logs := c.Together(log, session)
	host := logs[0]
	if len(logs) == 1 {
		return c.Lines(ctx, log)
	} else if host.interleaved != nil {
		return host.interleaved, nil
	}
	all := &Lines{}
	var times [][]float64
	var firstKind []int32
	for _, log := range logs {
		own, err := c.Lines(ctx, log)
		if err != nil {
			return nil, err
		}
		f := *own.files[0]
		all.files, times, firstKind = append(all.files, &f), append(times, c.shifted(&f, host)), append(firstKind, int32(len(all.kinds)))
		all.kinds = append(all.kinds, own.kinds...)
	}
	for i := all.earliest(times); i >= 0; i = all.earliest(times) {
		f := all.files[i]
		n := len(f.numbers)
		all.origins = append(all.origins, origin{int32(i), int32(n + 1)})
		all.kindOf, all.times = append(all.kindOf, firstKind[i]+f.kindOf[n]), append(all.times, times[i][n])
		f.numbers = append(f.numbers, int32(len(all.origins)))
	}
	host.interleaved = all
	return all, nil
}

// earliest returns the file whose next line comes first, or -1 at the end. A line with no time follows the one before it.
func (l *Lines) earliest(times [][]float64) int {
	first, at := -1, math.Inf(1)
	for i, f := range l.files {
		if n := len(f.numbers); n < len(times[i]) && math.IsNaN(times[i][n]) {
			return i
		} else if n < len(times[i]) && times[i][n] < at {
			first, at = i, times[i][n]
		}
	}
	return first
}

// shifted puts a file's times on the host's clock. A line outside the joined plays is shifted as the one before it, or else as the first.
func (c *Catalog) shifted(f *file, host *Log) []float64 {
	shifts, shift := map[int]float64{}, 0.0
	for _, t := range slices.Backward(c.run.Play.Timelines) {
		for _, m := range t.Members {
			if m.File.ID == f.log.ID && t.Host().File.ID == host.ID {
				shifts[m.Session], shift = m.Shift, m.Shift
			}
		}
	}
	times := make([]float64, len(f.times))
	for i, t := range f.times {
		if own, joined := shifts[f.kinds[f.kindOf[i]].Session]; joined {
			shift = own
		}
		times[i] = t + shift
	}
	return times
}
