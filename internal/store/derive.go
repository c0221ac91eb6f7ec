package store

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strings"

	"tracecheck/grammar"
	"tracecheck/ingest"
	"tracecheck/internal/duck"
)

// Watcher wraps a log so that reading it shows progress. It may be nil.
type Watcher func(ingest.Log) ingest.Log

func (w Watcher) of(log ingest.Log) ingest.Log {
	if w == nil {
		return log
	}
	return w(log)
}

// derivation fills the derived tables of one place: sessions and cvars, and lines if asked.
type derivation struct {
	w               *duck.Writer
	catalog, schema string
	lines           bool
	parser          *grammar.Parser // shared between logs, for its cache
}

func (d derivation) table(name string) duck.Table {
	return duck.Table{Catalog: d.catalog, Schema: d.schema, Name: name}
}

func (d derivation) add(ctx context.Context, record Record, log ingest.Log) (err error) {
	var summary *ingest.Summary
	if d.lines {
		err = d.w.Insert(d.table("lines"), func(a *duck.Appender) (err error) {
			summary, err = log.Scan(ctx, record.Mark, func(e *ingest.Entry) error {
				return writeLine(a, record.ID, e, d.parser.Parse(e.Category, e.Message))
			})
			return err
		})
	} else {
		summary, err = log.Scan(ctx, record.Mark, nil)
	}
	if err != nil {
		return err
	}
	return errors.Join(
		d.w.Insert(d.table("sessions"), func(a *duck.Appender) error { return writeSessions(a, record.ID, summary) }),
		d.w.Insert(d.table("cvars"), func(a *duck.Appender) error { return writeCVars(a, record.ID, summary) }),
		d.giveSides(ctx, record.ID, summary))
}

func writeLine(a *duck.Appender, id int, e *ingest.Entry, line *grammar.Line) error {
	a.Int(id)
	a.Int(e.Line)
	a.Int(e.Session)
	a.Int64If(e.Clock == grammar.Date, e.Micros)
	a.Int64If(e.Clock != grammar.NoClock, int64(math.Round(e.T*1e6)))
	a.IntIf(e.Frame >= 0, e.Frame)
	a.TextOrNull(e.Category)
	a.TextOrNull(e.Verbosity)
	a.TextOrNull(line.Tag)
	a.TextOrNull(strings.Join(line.Tags, "]")) // no tag has a ]
	a.TextOrNull(string(line.Side))
	a.IntIf(line.Instance > 0, line.Instance)
	a.TextOrNull(line.Actor)
	a.TextOrNull(e.Mark)
	a.Text(e.Message)
	return a.EndRow()
}

func writeSessions(a *duck.Appender, id int, summary *ingest.Summary) error {
	for i, s := range summary.Sessions[1:] {
		a.Int(id)
		a.Int(i + 1)
		a.Int(s.FirstLine)
		a.Int(s.LastLine)
		a.TextOrNull(s.Map)
		a.FloatIf(s.FPS > 0, s.FPS)
		a.Int64If(!s.Start.IsZero(), s.Start.UnixMicro())
		if err := a.EndRow(); err != nil {
			return err
		}
	}
	return nil
}

func writeCVars(a *duck.Appender, id int, summary *ingest.Summary) error {
	for _, c := range summary.CVars {
		a.Int(id)
		a.Int(c.Line)
		a.Text(c.Name)
		a.Text(c.Value)
		if err := a.EndRow(); err != nil {
			return err
		}
	}
	return nil
}

// giveSides gives a log's side, which only its end shows, to the lines that state none.
func (d derivation) giveSides(ctx context.Context, id int, summary *ingest.Summary) error {
	var side grammar.Side
	var sessions []string
	for n, s := range summary.Sessions {
		if s.Side != grammar.NoSide {
			side, sessions = s.Side, append(sessions, fmt.Sprint(n))
		}
	}
	if side == grammar.NoSide || !d.lines {
		return nil
	}
	return d.w.Exec(ctx, fmt.Sprintf("UPDATE %s.lines SET side = '%s' WHERE log_id = %d AND side IS NULL AND session IN (%s)",
		d.catalog+d.schema, side, id, strings.Join(sessions, ", ")))
}

func (d derivation) addFields(ctx context.Context, record Record, log ingest.Log) error {
	return d.w.Insert(d.table("fields"), func(a *duck.Appender) error {
		_, err := log.Scan(ctx, "", func(e *ingest.Entry) error {
			for i, f := range d.parser.Parse(e.Category, e.Message).Fields {
				a.Int(record.ID)
				a.Int(e.Line)
				a.Int(i + 1)
				a.TextOrNull(f.Key)
				a.FloatIf(f.IsNumber, f.Number)
				a.TextOrNull(f.Text)
				a.TextOrNull(f.Unit)
				if err := a.EndRow(); err != nil {
					return err
				}
			}
			return nil
		})
		return err
	})
}
