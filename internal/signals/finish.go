package signals

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"tracecheck/grammar"
	"tracecheck/ingest"
	"tracecheck/internal/duck"
	"tracecheck/internal/pack"
	"tracecheck/internal/sqltext"
)

// settleSides gives a log's side to its lines that have none, and refuses those that then lack a field.
func (l *Loader) settleSides(logID int, summary *ingest.Summary) {
	for p, tally := range l.census.Packs {
		dropped := map[*table][]int{}
		for _, r := range tally.sideless {
			if (summary.Sessions[r.Session].Side == grammar.Client) == (r.side == grammar.Client) {
				if len(tally.Refusals) < maxRefusals {
					r.Text = l.Texts.Message(logID, r.Line)
				}
				tally.refuse(r)
				dropped[l.tables[r.Signal]] = append(dropped[l.tables[r.Signal]], r.Line)
			}
		}
		tally.sideless = nil
		for t, lines := range dropped {
			l.fix(t, "DELETE FROM %s WHERE %s = %d AND %s IN (SELECT unnest(%s))", t.sqlName(), t.name("log_id"), logID, t.name("line"), intList(lines))
		}
		l.giveSides(p, tally, logID, summary)
	}
}

func (l *Loader) giveSides(p *pack.Pack, tally *Tally, logID int, summary *ingest.Summary) {
	var side grammar.Side
	var sessions []int
	for n := range tally.Sessions {
		if summary.Sessions[n].Side != grammar.NoSide {
			side, sessions = summary.Sessions[n].Side, append(sessions, n)
		}
	}
	if side == grammar.NoSide {
		return
	}
	for s := range tally.Signals {
		t := l.tables[s]
		l.fix(t, "UPDATE %s SET %[2]s = '%s' WHERE %[2]s IS NULL AND %[4]s = %d AND %s IN %s",
			t.sqlName(), t.name("side"), side, t.name("log_id"), logID, t.name("session"), intList(sessions))
	}
	all := l.timelines[p].all
	for i := len(all) - 1; i >= 0 && all[i].LogID == logID; i-- {
		if all[i].Side == grammar.NoSide && slices.Contains(sessions, all[i].Session) {
			all[i].Side = side
		}
	}
}

func intList(numbers []int) string { return strings.ReplaceAll(fmt.Sprint(numbers), " ", ",") }

func (l *Loader) fix(t *table, format string, args ...any) {
	l.fixes[t] = append(l.fixes[t], fmt.Sprintf(format, args...)+";")
}

// Keep drops a log's rows outside the sessions, and those up to afterLine that are not context.
func (l *Loader) Keep(logID int, sessions []int, afterLine int) {
	for _, t := range l.ordered {
		after := afterLine
		if t.Spec.Context {
			after = 0
		}
		if t.created {
			l.fix(t, "DELETE FROM %s WHERE %s = %d AND (%s <= %d OR NOT list_contains(%s::INTEGER[], %s))",
				t.sqlName(), t.name("log_id"), logID, t.name("line"), after, intList(sessions), t.name("session"))
		}
	}
}

// Finish completes a pack's schema: every signal's table, and its actors. It
// returns the columns of each.
func (l *Loader) Finish(ctx context.Context, p *pack.Pack) (map[string][]duck.Column, error) {
	columns := map[string][]duck.Column{pack.ActorsTable: actorColumns}
	schema := sqltext.Name(p.Name.Text)
	statements := "CREATE SCHEMA IF NOT EXISTS " + schema + "; CREATE TABLE " + schema + "." + pack.ActorsTable + duck.Define(actorColumns) + ";"
	for _, t := range l.ordered {
		if t.Pack != p {
			continue
		}
		if err := t.close(); err != nil {
			return nil, err
		}
		if !t.created {
			l.choose(t)
			statements += t.createSQL()
		}
		statements += strings.Join(l.fixes[t], "") + t.splitTagsSQL()
		columns[t.Name] = t.columns()
	}
	w, err := l.db.NewWriter(ctx)
	if err != nil {
		return nil, err
	}
	defer w.Close()
	if err := w.Exec(ctx, statements); err != nil {
		return nil, err
	}
	return columns, w.Insert(duck.Table{Schema: p.Name.Text, Name: pack.ActorsTable}, func(a *duck.Appender) error {
		return writeActors(a, l.Series(p))
	})
}

var actorColumns = []duck.Column{
	{Name: "series", Type: "INTEGER"}, {Name: "run", Type: "INTEGER"}, {Name: "log_id", Type: "INTEGER"}, {Name: "session", Type: "INTEGER"},
	{Name: "side", Type: "VARCHAR"}, {Name: "instance", Type: "INTEGER"}, {Name: "name", Type: "VARCHAR"},
}

func writeActors(a *duck.Appender, all []Series) error {
	for _, s := range all {
		a.Int(s.ID)
		a.Int(s.Run)
		a.Int(s.LogID)
		a.Int(s.Session)
		a.TextOrNull(string(s.Side))
		a.IntIf(s.Instance > 0, s.Instance)
		a.TextOrNull(s.Actor)
		if err := a.EndRow(); err != nil {
			return err
		}
	}
	return nil
}

// Series returns a pack's series; the one with id n is at n-1.
func (l *Loader) Series(p *pack.Pack) []Series { return l.timelines[p].all }

// Close releases what the loader holds, Texts included. Call it before closing the database.
func (l *Loader) Close() error {
	var err error
	for _, t := range l.ordered {
		err = errors.Join(err, t.close())
	}
	l.Texts.data.Close()
	return err
}
