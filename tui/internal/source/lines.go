package source

import (
	"context"
	"fmt"
	"math"
	"strings"

	"tracecheck/grammar"
	"tracecheck/ingest"
	"tracecheck/internal/duck"
	"tracecheck/internal/lang"
)

// Lines is a log's lines. Their text is in DuckDB. What a filter or a plot
// needs of every line at once is in arrays, which never change.
type Lines struct {
	db    *duck.DB
	table string

	kinds    []Kind
	kindOf   []int32   // by line, from 0
	times    []float64 // by line, from 0; NaN without a stamp
	sessions []ingest.Session
	fields   []*field
	failures []failures
}

// Kind is what lines can be filtered by.
type Kind struct {
	Session int
	// Tag is "[tag]", or the category of a line that has none.
	Tag, Actor string
	Side       grammar.Side
	Instance   int
	Verbosity  string
}

// Lines reads a log's lines, the first time that they are asked for.
func (c *Catalog) Lines(ctx context.Context, log *Log) (*Lines, error) {
	if log.lines != nil {
		return log.lines, nil
	}
	defer c.source.progress.Store(nil)
	l := &Lines{db: c.db, table: fmt.Sprint("log", log.ID), kindOf: make([]int32, 0, log.Lines), times: make([]float64, 0, log.Lines)}
	err := l.read(ctx, c.source.watch(c.Lang.Sprintf("indexing"), log.input.Log))
	if err == nil {
		l.failures, err = c.failures(ctx, log)
	}
	if err != nil {
		return nil, lang.Errorf("%s: %s", log.Path, duck.Explain(err))
	}
	log.lines = l
	return l, nil
}

func (l *Lines) read(ctx context.Context, log ingest.Log) error {
	w, err := l.db.NewWriter(ctx)
	if err != nil {
		return err
	}
	defer w.Close()
	if err := w.Exec(ctx, "CREATE OR REPLACE TABLE "+l.table+" (line INTEGER, text VARCHAR)"); err != nil {
		return err
	}
	x := indexer{Lines: l, ids: map[kindKey]int32{}, byTag: map[string]*tagFields{}}
	return w.Insert(duck.Table{Name: l.table}, func(a *duck.Appender) error {
		summary, err := log.Scan(ctx, "", func(e *ingest.Entry) error {
			x.add(e)
			a.Int(e.Line)
			a.Text(e.Text)
			return a.EndRow()
		})
		if err == nil {
			l.finish(summary)
		}
		return err
	})
}

// finish gives a log's side, which only its end shows, to the lines that state none.
func (l *Lines) finish(summary *ingest.Summary) {
	l.sessions = summary.Sessions
	for i, kind := range l.kinds {
		if kind.Side == grammar.NoSide {
			l.kinds[i].Side = l.sessions[kind.Session].Side
		}
	}
}

type indexer struct {
	*Lines
	parser   grammar.Parser
	ids      map[kindKey]int32
	byTag    map[string]*tagFields
	fieldsOf []*tagFields // by kind
}

// kindKey is a Kind whose Tag has no brackets yet.
type kindKey struct {
	Kind
	tagged bool
}

func (x *indexer) add(e *ingest.Entry) {
	parsed := x.parser.Parse(e.Category, e.Message)
	key := kindKey{Kind{e.Session, parsed.Tag, parsed.Actor, parsed.Side, parsed.Instance, e.Verbosity}, parsed.Tag != ""}
	if !key.tagged {
		key.Tag = e.Category
	}
	id, known := x.ids[key]
	if !known {
		id = x.addKind(key)
	}
	t := math.NaN()
	if e.Clock != grammar.NoClock {
		t = e.T
	}
	x.kindOf, x.times = append(x.kindOf, id), append(x.times, t)
	x.addNumbers(x.fieldsOf[id], int32(e.Line), parsed.Fields)
}

func (x *indexer) addKind(key kindKey) int32 {
	key.Tag, key.Actor, key.Verbosity = strings.Clone(key.Tag), strings.Clone(key.Actor), strings.Clone(key.Verbosity)
	kind := key.Kind
	if key.tagged {
		kind.Tag = "[" + kind.Tag + "]"
	}
	if x.byTag[kind.Tag] == nil {
		x.byTag[kind.Tag] = &tagFields{tag: kind.Tag, byName: map[fieldName]*field{}}
	}
	x.ids[key] = int32(len(x.kinds))
	x.kinds, x.fieldsOf = append(x.kinds, kind), append(x.fieldsOf, x.byTag[kind.Tag])
	return x.ids[key]
}

// Count is the number of lines.
func (l *Lines) Count() int { return len(l.kindOf) }

// Kind describes a line.
func (l *Lines) Kind(line int) Kind { return l.kinds[l.kindOf[line-1]] }
