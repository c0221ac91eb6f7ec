package judge

import (
	"context"
	"strings"

	"tracecheck/ingest"
	"tracecheck/internal/duck"
	"tracecheck/internal/pack"
	"tracecheck/internal/sqltext"
)

var sessionColumns = []duck.Column{
	{Name: "log_id", Type: "INTEGER"}, {Name: "session", Type: "INTEGER"}, {Name: "first_line", Type: "INTEGER"}, {Name: "last_line", Type: "INTEGER"},
	{Name: "start_t", Type: "DOUBLE"}, {Name: "end_t", Type: "DOUBLE"}, {Name: "map", Type: "VARCHAR"}, {Name: "fps", Type: "DOUBLE"},
	{Name: "side", Type: "VARCHAR"},
}

var cvarColumns = []duck.Column{
	{Name: "log_id", Type: "INTEGER"}, {Name: "session", Type: "INTEGER"}, {Name: "line", Type: "INTEGER"}, {Name: "t", Type: "DOUBLE"},
	{Name: "name", Type: "VARCHAR"}, {Name: "value", Type: "VARCHAR"},
}

// UsesCVar reports whether a pack may read a console variable: its switch and
// its tuning are all that its cvars table holds.
func UsesCVar(p *pack.Pack, name string) bool {
	_, tuned := tuningDefault(p, name)
	return tuned || strings.EqualFold(name, p.Switch)
}

func tuningDefault(p *pack.Pack, name string) (string, bool) {
	for _, tuning := range p.Tuning {
		if strings.EqualFold(tuning.Key.Text, name) {
			return tuning.Value.Text, true
		}
	}
	return "", false
}

// writeContext fills the tables that a pack has beside its signals.
func writeContext(ctx context.Context, db *duck.DB, p *pack.Pack, logs []*loadedLog) error {
	w, err := db.NewWriter(ctx)
	if err != nil {
		return err
	}
	defer w.Close()
	create := "CREATE TABLE " + sqltext.Name(p.Name.Text) + "."
	if err := w.Exec(ctx, create+pack.SessionsTable+duck.Define(sessionColumns)+";"+create+pack.CVarsTable+duck.Define(cvarColumns)); err != nil {
		return err
	}
	err = w.Insert(duck.Table{Schema: p.Name.Text, Name: pack.SessionsTable}, func(a *duck.Appender) error { return writeSessions(a, logs) })
	if err != nil {
		return err
	}
	return w.Insert(duck.Table{Schema: p.Name.Text, Name: pack.CVarsTable}, func(a *duck.Appender) error { return writeCVars(a, p, logs) })
}

func writeSessions(a *duck.Appender, logs []*loadedLog) error {
	for _, log := range logs {
		for _, n := range log.sessions {
			s := log.judgedPart(n)
			a.Int(log.id)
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

// judgedPart returns a session, less what since-change leaves out.
func (log *loadedLog) judgedPart(n int) ingest.Session {
	s := log.summary.Sessions[n]
	if s.FirstLine <= log.change.Line {
		s.FirstLine, s.StartT = log.change.Line+1, max(s.StartT, log.change.T)
	}
	return s
}

func writeCVars(a *duck.Appender, p *pack.Pack, logs []*loadedLog) error {
	for _, log := range logs {
		for _, c := range log.summary.CVars {
			if !UsesCVar(p, c.Name) {
				continue
			}
			a.Int(log.id)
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
