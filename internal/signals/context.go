package signals

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"tracecheck/internal/compile"
	"tracecheck/internal/duck"
	"tracecheck/internal/engine"
	"tracecheck/internal/pack"
	"tracecheck/internal/play"
	"tracecheck/internal/sqltext"
)

// createContextSQL makes a pack's schema, with the tables that it has beside its signals.
func createContextSQL(p *pack.Pack) string {
	schema := sqltext.Name(p.Name.Text)
	statements := "CREATE SCHEMA " + schema + ";"
	for _, t := range append(compile.EngineTables(p),
		compile.Actors, compile.Sessions, compile.CVars, compile.Units, compile.Clocks, compile.Clients, compile.Absences, compile.Starts) {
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
	for _, t := range compile.EngineTables(p) {
		err = errors.Join(err, insert(t, func(a *duck.Appender, p *pack.Pack) error { return l.writeEngineTable(a, p, t.Name) }))
	}
	return errors.Join(err, insert(compile.Actors, l.writeActors), insert(compile.Sessions, l.writeSessions),
		insert(compile.CVars, l.writeCVars), insert(compile.Units, l.writeUnits), insert(compile.Clocks, l.writeClocks),
		insert(compile.Clients, l.writeClients), insert(compile.Absences, l.writeAbsences), insert(compile.Starts, l.writeStarts))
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

func (l *loader) writeClocks(a *duck.Appender, p *pack.Pack) error {
	for _, s := range l.Series[p] {
		if s.uncertainty == 0 {
			continue
		}
		a.Int(s.ID)
		a.Float(s.uncertainty)
		if err := a.EndRow(); err != nil {
			return err
		}
	}
	return nil
}

// timelinesOf returns the joined plays that a pack sees.
func (l *loader) timelinesOf(p *pack.Pack) []*play.Timeline {
	if p.EachProcess {
		return nil
	}
	return l.Timelines
}

func (l *loader) writeSessions(a *duck.Appender, p *pack.Pack) (err error) {
	write := func(logID, session int, s engine.Session) {
		a.Int(logID)
		a.Int(session)
		a.Int(s.FirstLine)
		a.Int(s.LastLine)
		a.FloatIf(s.Timed, s.StartT)
		a.FloatIf(s.Timed, s.EndT)
		a.TextOrNull(s.Map)
		a.FloatIf(s.FPS > 0, s.FPS)
		a.TextOrNull(string(s.Side))
		err = cmp.Or(err, a.EndRow())
	}
	for _, file := range l.Files {
		for _, n := range file.JudgedSessions() {
			if p.EachProcess {
				write(file.ID, n, file.Judged(n))
			} else if alone, found := file.Alone(n); found {
				write(file.ID, n, alone)
			}
		}
	}
	for _, t := range l.timelinesOf(p) {
		write(t.LogID(), t.Host().Session, l.orders[t].extent)
	}
	return err
}

func (l *loader) writeCVars(a *duck.Appender, p *pack.Pack) (err error) {
	write := func(logID int, c engine.CVar) {
		if !p.UsesCVar(c.Name) {
			return
		}
		a.Int(logID)
		a.Int(c.Session)
		a.Int(c.Line)
		a.Float(c.T)
		a.Text(strings.ToLower(c.Name))
		a.TextOrNull(c.Value)
		err = cmp.Or(err, a.EndRow())
	}
	for _, file := range l.Files {
		next := map[string]int{} // the line of each variable's next value
		for _, c := range slices.Backward(file.CVars) {
			write(file.ID, c)
			if line := next[strings.ToLower(c.Name)]; c.Ends() && (line == 0 || line > c.Until.Line+1) { // from there on, the log does not show it
				write(file.ID, engine.CVar{Moment: engine.Moment{Line: c.Until.Line + 1, Session: c.Until.Session, T: c.Until.T}, Name: c.Name})
			}
			next[strings.ToLower(c.Name)] = c.Line
		}
	}
	for _, t := range l.timelinesOf(p) {
		next := map[string]int{}
		for _, c := range slices.Backward(t.CVars()) {
			// Of several values between two lines, only the last has any effect.
			if c.Line = l.orders[t].numberBefore(c.T); next[strings.ToLower(c.Name)] != c.Line {
				write(t.LogID(), c)
			}
			next[strings.ToLower(c.Name)] = c.Line
		}
	}
	return err
}

func (l *loader) writeUnits(a *duck.Appender, p *pack.Pack) (err error) {
	write := func(logID int, file *play.File) {
		for _, unit := range l.census[file.ID].timeUnits[p] {
			a.Int(logID)
			a.Text(strings.ToLower(unit.field))
			a.Float(unit.seconds)
			err = cmp.Or(err, a.EndRow())
		}
	}
	for _, file := range l.Files {
		write(file.ID, file)
	}
	for _, t := range l.timelinesOf(p) {
		for _, m := range t.Members {
			write(t.LogID(), m.File)
		}
	}
	return err
}
