package signals

import (
	"context"
	"errors"
	"strings"

	"tracecheck/grammar"
	"tracecheck/internal/compile"
	"tracecheck/internal/duck"
	"tracecheck/internal/pack"
	"tracecheck/internal/play"
)

// maxRefusals is how many unreadable lines are kept, beside the first of each part. The rest are only counted.
const maxRefusals = 1000

// Schema is the tables of one pack's signals.
type Schema struct {
	Pack    *pack.Pack
	Signals []compile.Table
}

// Loaded is what loading learnt about the judged lines.
type Loaded struct {
	// Series has each pack's series; the one with id n is at n-1.
	Series   map[*pack.Pack][]Series
	Refusals []Refusal // in order of file and line
	// Unreadable counts the refusals of each part.
	Unreadable map[*play.Part]int
	// AssumedTime holds, for each pack, the parts whose lines had no usable times.
	AssumedTime map[*pack.Pack]map[*play.Part]bool
}

// Refusal is an unreadable line.
type Refusal struct {
	Part         *play.Part
	Line         int
	Signal       string
	Reason, Text string
}

type loader struct {
	*Reader
	*Loaded
	tables []*table // by the signal's number; nil for a pack that is not loaded
	row    row
}

// Load makes a schema for each pack, with the rows of the play's judged lines
// and the other tables that a program is given. Choose the play's parts first.
func (r *Reader) Load(ctx context.Context, db *duck.DB, schemas []Schema) (*Loaded, error) {
	l := &loader{Reader: r, tables: make([]*table, len(r.signals)), Loaded: &Loaded{
		Series: map[*pack.Pack][]Series{}, Unreadable: map[*play.Part]int{}, AssumedTime: map[*pack.Pack]map[*play.Part]bool{},
	}}
	if len(schemas) == 0 {
		return l.Loaded, nil
	}
	var statements strings.Builder
	timelines := make([]*timeline, len(schemas))
	for i, schema := range schemas {
		timelines[i] = l.prepare(schema, &statements)
	}
	if err := db.Exec(ctx, statements.String()); err != nil {
		return nil, err
	}
	err := l.loadRows(ctx, db, timelines)
	for _, t := range l.tables {
		if t != nil {
			err = errors.Join(err, t.close())
		}
	}
	for i := 0; i < len(schemas) && err == nil; i++ {
		l.Series[schemas[i].Pack] = timelines[i].all
		err = l.writeContext(ctx, db, schemas[i].Pack)
	}
	return l.Loaded, err
}

// prepare readies a pack's tables, adds the statements that create them, and returns the pack's timeline.
func (l *loader) prepare(schema Schema, statements *strings.Builder) *timeline {
	p := schema.Pack
	tl := &timeline{signals: len(p.Signals), emit: l.emit}
	l.AssumedTime[p] = map[*play.Part]bool{}
	statements.WriteString(createContextSQL(p))
	for i, s := range l.signalsOf(p) {
		t := newTable(s, i, schema.Signals[i], tl)
		l.tables[l.numbers[s]], tl.periodic = t, tl.periodic || s.period > 0
		statements.WriteString(t.createSQL())
	}
	return tl
}

func (l *loader) loadRows(ctx context.Context, db *duck.DB, timelines []*timeline) error {
	for _, file := range l.Play.Files {
		c := l.merged(file.ID, 0)
		for n := 0; c.next(); n++ {
			if n%4096 == 0 && ctx.Err() != nil {
				return ctx.Err()
			}
			if err := l.take(ctx, db, file, c.record); err != nil {
				return err
			}
		}
		if err := c.err(); err != nil {
			return err
		}
	}
	for _, tl := range timelines {
		if err := tl.flush(); err != nil {
			return err
		}
	}
	return nil
}

// take makes a row of a record for each of its signals, or a refusal.
func (l *loader) take(ctx context.Context, db *duck.DB, file *play.File, r *record) error {
	if p := l.row.part; p == nil || p.File != file || p.Session != r.session || r.line > p.LastLine {
		l.row.part = file.PartAt(r.session, r.line)
	}
	part := l.row.part
	judged := part != nil && r.line > file.Since.Line
	side, instance := play.SideOf(file.Summary, r.session, r.side), r.instance
	if instance == 0 && side == grammar.Client && file.Sessions[r.session].Side == grammar.Client {
		instance = l.census[file].onlyClient(r.session)
	}
	for i := range r.hits {
		hit := &r.hits[i]
		t := l.tables[hit.signal]
		switch {
		case t == nil, !judged && (!t.Spec.Context || len(file.PartsOf(r.session)) == 0):
			continue
		case hit.problem != "" && (hit.problemSide == grammar.NoSide || (hit.problemSide == grammar.Client) == (side == grammar.Client)):
			if judged {
				l.refuse(Refusal{part, r.line, t.FullName(), hit.problem, r.prefix.Message})
			}
			continue
		}
		if err := t.open(ctx, db); err != nil {
			return err
		}
		l.row = row{record: *r, table: t, part: part, logID: file.ID, timed: r.prefix.Clock != grammar.NoClock, seriesActor: r.actor, values: hit.values}
		if l.row.side, l.row.instance = side, instance; t.actor >= 0 {
			l.row.seriesActor = hit.values[t.actor].text
		}
		if err := t.timeline.add(&l.row); err != nil {
			return err
		}
	}
	return nil
}

func (l *loader) refuse(r Refusal) {
	if l.Unreadable[r.Part]++; len(l.Refusals) < maxRefusals || l.Unreadable[r.Part] == 1 {
		r.Reason, r.Text = strings.Clone(r.Reason), strings.Clone(quotable(r.Text))
		l.Refusals = append(l.Refusals, r)
	}
}

func (l *loader) emit(r *row) error {
	if r.assumed {
		l.AssumedTime[r.table.Pack][r.part] = true
	}
	return r.table.write(r)
}
