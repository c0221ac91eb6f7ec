package signals

import (
	"context"
	"errors"
	"strings"

	"tracecheck/internal/compile"
	"tracecheck/internal/duck"
	"tracecheck/internal/pack"
	"tracecheck/internal/sqltext"
)

// createContextSQL makes a pack's schema, with the tables that it has beside its signals.
func createContextSQL(p *pack.Pack) string {
	schema := sqltext.Name(p.Name.Text)
	statements := "CREATE SCHEMA " + schema + ";"
	for _, t := range []compile.Table{compile.Actors, compile.Sessions, compile.CVars, compile.Units, compile.Clocks} {
		statements += "CREATE TABLE " + schema + "." + t.Name + duck.Define(t.Columns) + ";"
	}
	return statements
}

func (l *loader) writeContext(ctx context.Context, db *duck.DB, p *pack.Pack) error {
	w, err := db.NewWriter(ctx)
	if err != nil {
		return err
	}
	defer w.Close()
	insert := func(t compile.Table, write func(*duck.Appender, *pack.Pack) error) error {
		return w.Insert(duck.Table{Schema: p.Name.Text, Name: t.Name}, func(a *duck.Appender) error { return write(a, p) })
	}
	return errors.Join(insert(compile.Actors, l.writeActors), insert(compile.Sessions, l.writeSessions),
		insert(compile.CVars, l.writeCVars), insert(compile.Units, l.writeUnits))
}

func (l *loader) writeActors(a *duck.Appender, p *pack.Pack) error {
	for _, s := range l.Series[p] {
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

func (l *loader) writeSessions(a *duck.Appender, _ *pack.Pack) error {
	for _, file := range l.Play.Files {
		for _, n := range file.JudgedSessions() {
			s := file.Judged(n)
			a.Int(file.ID)
			a.Int(n)
			a.Int(s.FirstLine)
			a.Int(s.LastLine)
			a.FloatIf(s.Timed, s.StartT)
			a.FloatIf(s.Timed, s.EndT)
			a.TextOrNull(s.Map)
			a.FloatIf(s.FPS > 0, s.FPS)
			a.TextOrNull(string(s.Side))
			if err := a.EndRow(); err != nil {
				return err
			}
		}
	}
	return nil
}

func (l *loader) writeCVars(a *duck.Appender, p *pack.Pack) error {
	for _, file := range l.Play.Files {
		for _, c := range file.CVars {
			if !p.UsesCVar(c.Name) {
				continue
			}
			a.Int(file.ID)
			a.Int(c.Session)
			a.Int(c.Line)
			a.Float(c.T)
			a.Text(strings.ToLower(c.Name))
			a.Text(c.Value)
			if err := a.EndRow(); err != nil {
				return err
			}
		}
	}
	return nil
}

func (l *loader) writeUnits(a *duck.Appender, p *pack.Pack) error {
	for _, file := range l.Play.Files {
		for _, unit := range l.census[file].timeUnits[p] {
			a.Int(file.ID)
			a.Text(strings.ToLower(unit.field))
			a.Float(unit.seconds)
			if err := a.EndRow(); err != nil {
				return err
			}
		}
	}
	return nil
}
