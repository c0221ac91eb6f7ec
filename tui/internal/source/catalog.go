package source

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"tracecheck/internal/chart"
	"tracecheck/internal/duck"
	"tracecheck/internal/judge"
	"tracecheck/internal/play"
	"tracecheck/internal/report"
	"tracecheck/rules"
)

// Catalog is the logs at one moment, with their verdicts. Its fields never
// change. Whatever takes a context, here or in what it returns, runs inside Use.
type Catalog struct {
	*report.Index
	// Newest has the logs, the one played last first. It is empty for an empty database.
	Newest []*Log

	source   *Source
	mutex    sync.Mutex
	closed   bool
	copies   play.Copies
	run      *judge.Run
	charts   *chart.Charts
	db       *duck.DB // of the logs' text
	evidence map[evidenceKey]*Evidence
}

// Log is a judged log.
type Log struct {
	rules.Log
	Label string
	// Restarts counts the times that a followed file started afresh.
	Restarts int

	input  judge.Input
	newest time.Time
	lines  *Lines
}

func (c *Catalog) judge(ctx context.Context, plan *judge.Plan, logs []*Log) (err error) {
	l := plan.Settings.Lang
	if len(logs) == 0 {
		c.Index = report.NewIndex(judge.NewReport(l), l)
		return nil
	}
	inputs := make([]judge.Input, len(logs))
	for i, log := range logs {
		inputs[i] = log.input
		inputs[i].Log = c.source.watch(l.Sprintf("judging"), log.input.Log)
	}
	if c.run, err = plan.Judge(ctx, inputs); err != nil {
		return err
	} else if err := c.run.Err(); err != nil {
		return err
	}
	c.Index, c.charts, c.evidence = report.NewIndex(c.run.Report, l), chart.New(c.run, l), map[evidenceKey]*Evidence{}
	for i, log := range logs {
		log.Log = c.Logs[i]
		if n := len(log.Judged); n > 0 && !log.Judged[n-1].Played.IsZero() {
			log.newest = log.Judged[n-1].Played
		}
	}
	c.Newest = slices.SortedFunc(slices.Values(logs), func(a, b *Log) int {
		return cmp.Or(b.newest.Compare(a.newest), cmp.Compare(b.ID, a.ID))
	})
	c.db, err = duck.Open(duck.DefaultMemory)
	return err
}

// Same returns this catalog's copy of another's log, or nil if it is gone or has started afresh.
func (c *Catalog) Same(old *Log) *Log {
	for _, log := range c.Newest {
		if log.ID == old.ID && log.Path == old.Path && log.Restarts == old.Restarts {
			return log
		}
	}
	return nil
}

// Session returns a session that was judged.
func (l *Log) Session(part report.Part) (rules.Session, bool) {
	i := slices.IndexFunc(l.Judged, func(s rules.Session) bool { return report.PartFor(s) == part })
	if i < 0 {
		return rules.Session{}, false
	}
	return l.Judged[i], true
}

// Use runs queries, one caller at a time.
func (c *Catalog) Use(queries func() error) error {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.closed {
		return context.Canceled
	}
	return queries()
}

// Close waits for a running Use, and frees the copies.
func (c *Catalog) Close() {
	_ = c.Use(func() error { // fails only if it is closed already
		if c.closed = true; c.charts != nil {
			c.charts.Close()
		}
		if c.run != nil {
			c.run.Close()
		}
		if c.db != nil {
			c.db.Close()
		}
		c.copies.Close()
		return nil
	})
}
