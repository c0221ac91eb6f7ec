package signals

import (
	"context"
	"slices"
	"strings"

	"tracecheck/grammar"
	"tracecheck/internal/duck"
	"tracecheck/internal/pack"
	"tracecheck/internal/sqltext"
)

// row is one line of one signal.
type row struct {
	table                      *table
	logID, line, session       int
	run, series, seq           int
	instance                   int
	t                          float64
	timed, assumed             bool
	side                       grammar.Side
	actor, ownActor, mark, tag string // ownActor is the grammar's, which a field may hide
	tags, objects              string
	prefix                     grammar.Prefix
	values                     []value
}

// builtin is a column that every signal can have.
type builtin struct {
	duck.Column
	always bool // otherwise it is loaded only if the pack's SQL names it, to save memory
	write  func(*duck.Appender, *row)
}

func column(name, sqlType string, always bool, write func(*duck.Appender, *row)) builtin {
	return builtin{duck.Column{Name: name, Type: sqlType}, always, write}
}

var builtins = []builtin{
	column("log_id", "INTEGER", true, func(a *duck.Appender, r *row) { a.Int(r.logID) }),
	column("line", "INTEGER", true, func(a *duck.Appender, r *row) { a.Int(r.line) }),
	column("session", "INTEGER", true, func(a *duck.Appender, r *row) { a.Int(r.session) }),
	column("time", "TIMESTAMP", false, func(a *duck.Appender, r *row) { a.Int64If(r.prefix.Clock == grammar.Date, r.prefix.Micros) }),
	column("t", "DOUBLE", true, func(a *duck.Appender, r *row) { a.FloatIf(r.timed, r.t) }),
	column("frame", "INTEGER", false, func(a *duck.Appender, r *row) { a.IntIf(r.prefix.Frame >= 0, r.prefix.Frame) }),
	column("category", "VARCHAR", false, func(a *duck.Appender, r *row) { a.TextOrNull(r.prefix.Category) }),
	column("verbosity", "VARCHAR", false, func(a *duck.Appender, r *row) { a.TextOrNull(r.prefix.Verbosity) }),
	column("tag", "VARCHAR", false, func(a *duck.Appender, r *row) { a.TextOrNull(r.tag) }),
	column("tags", "VARCHAR", false, func(a *duck.Appender, r *row) { a.Text(r.tags) }),
	column("side", "VARCHAR", true, func(a *duck.Appender, r *row) { a.TextOrNull(string(r.side)) }),
	column("instance", "INTEGER", false, func(a *duck.Appender, r *row) { a.IntIf(r.instance > 0, r.instance) }),
	column("actor", "VARCHAR", false, func(a *duck.Appender, r *row) { a.TextOrNull(r.ownActor) }),
	column("objects", "VARCHAR", false, func(a *duck.Appender, r *row) { a.TextOrNull(r.objects) }),
	column("mark", "VARCHAR", true, func(a *duck.Appender, r *row) { a.TextOrNull(r.mark) }),
	column("message", "VARCHAR", false, func(a *duck.Appender, r *row) { a.Text(r.prefix.Message) }),
	column("run", "INTEGER", true, func(a *duck.Appender, r *row) { a.Int(r.run) }),
	column("series", "INTEGER", true, func(a *duck.Appender, r *row) { a.Int(r.series) }),
	column("seq", "INTEGER", true, func(a *duck.Appender, r *row) { a.Int(r.seq) }),
}

// table loads one signal.
type table struct {
	*Signal
	index                 int // among its pack's signals
	timeline              *timeline
	census                *Census // that tally is in
	tally                 *Tally
	builtins              []builtin
	joinTags, findObjects bool
	created               bool
	writer                *duck.Writer
	appender              *duck.Appender
}

func (t *table) tallyIn(census *Census) *Tally {
	if t.census != census {
		t.census, t.tally = census, census.tally(t.Pack)
	}
	return t.tally
}

func (t *table) choose(wanted func(name string) bool) {
	for _, b := range builtins {
		if b.always || wanted(b.Name) {
			t.joinTags, t.findObjects = t.joinTags || b.Name == "tags", t.findObjects || b.Name == "objects"
			t.builtins = append(t.builtins, b)
		}
	}
}

// name returns the name of a built-in column, which a field of that name pushes aside.
func (t *table) name(builtin string) string {
	if t.fieldIndex(builtin) >= 0 {
		return "_" + builtin
	}
	return builtin
}

func (t *table) columns() []duck.Column {
	var columns []duck.Column
	for _, b := range t.builtins {
		columns = append(columns, duck.Column{Name: t.name(b.Name), Type: b.Type})
	}
	for _, f := range t.fields {
		sqlType := map[string]string{pack.TypeNumber: "DOUBLE", pack.TypeText: "VARCHAR"}[f.kind]
		if sqlType == "" {
			sqlType = "BOOLEAN"
		}
		columns = append(columns, duck.Column{Name: f.name, Type: sqlType})
	}
	return columns
}

func (t *table) sqlName() string { return sqltext.Name(t.Pack.Name.Text) + "." + sqltext.Name(t.Name) }

func (t *table) createSQL() string {
	t.created = true
	return "CREATE SCHEMA IF NOT EXISTS " + sqltext.Name(t.Pack.Name.Text) + "; CREATE TABLE " + t.sqlName() + duck.Define(t.columns()) + ";"
}

func (t *table) open(ctx context.Context, db *duck.DB) (err error) {
	if t.writer, err = db.NewWriter(ctx); err != nil {
		return err
	}
	if err := t.writer.Exec(ctx, t.createSQL()); err != nil {
		return err
	}
	t.appender, err = t.writer.Append(duck.Table{Schema: t.Pack.Name.Text, Name: t.Name})
	return err
}

func (t *table) write(r *row) error {
	a := t.appender
	for i := range t.builtins {
		t.builtins[i].write(a, r)
	}
	for i := range t.fields {
		switch v, kind := &r.values[i], t.fields[i].kind; {
		case !v.known:
			a.Null()
		case kind == pack.TypeNumber:
			a.Float(v.number)
		case kind == pack.TypeText:
			a.Text(v.text)
		default:
			a.Bool(v.number != 0)
		}
	}
	return a.EndRow()
}

func (t *table) close() (err error) {
	if t.appender != nil {
		err = t.appender.Close()
	}
	if t.writer != nil {
		t.writer.Close()
	}
	t.appender, t.writer = nil, nil
	return err
}

// splitTagsSQL turns the tags, which are loaded joined, into a list.
func (t *table) splitTagsSQL() string {
	if !t.joinTags {
		return ""
	}
	tags := sqltext.Name(t.name("tags"))
	return "ALTER TABLE " + t.sqlName() + " ALTER " + tags + " TYPE VARCHAR[] USING if(" + tags + " = '', [], string_split(" + tags + ", ']'));"
}

// detached returns a copy of the row that outlives the next line.
func (r *row) detached() row {
	kept := *r
	kept.values = slices.Clone(r.values)
	return kept
}

func joinTags(tags []string) string { return strings.Join(tags, "]") }

// otherObjects lists the objects that a line names beside its actor.
func otherObjects(line *grammar.Line) (names string) {
	for i := range line.Fields {
		name := line.Fields[i].Text
		cut := strings.LastIndexByte(name, '_')
		if cut > 0 && name != line.Actor && !strings.Contains(name, " ") && (strings.Trim(name[cut+1:], "0123456789") == "" || strings.HasPrefix(name, "BP_")) {
			names += " " + name
		}
	}
	return strings.TrimPrefix(names, " ")
}
