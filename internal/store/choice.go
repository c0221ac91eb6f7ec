package store

import (
	"context"
	"fmt"
	"strings"

	"tracecheck/internal/duck"
	"tracecheck/internal/play"
	"tracecheck/internal/sqltext"
)

// playsView has a row for each session of a play that spans several logs. It is never stored, since it depends on which logs there are.
const playsView = "plays"

// readPlay finds the sessions that are chosen and joined.
func (s ViewSource) readPlay(ctx context.Context, snapshots []*Snapshot) (*play.Set, error) {
	return s.Plan.Play(ctx, inputsOf(snapshots), s.Session)
}

func makePlaysView(ctx context.Context, db *duck.DB, p *play.Set) error {
	statements := "CREATE TABLE " + scratch + `.plays (play INTEGER, log_id INTEGER, session INTEGER, side VARCHAR, "offset" DOUBLE, uncertainty DOUBLE);` +
		"CREATE VIEW " + playsView + " AS FROM " + scratch + ".plays;"
	var rows []string
	for i, t := range p.Timelines {
		for _, m := range t.Members {
			rows = append(rows, fmt.Sprintf("(%d, %d, %d, '%s', %s, round(%s, 3))",
				i+1, m.File.ID, m.Session, m.Side, sqltext.Number(m.Offset()), sqltext.Number(m.Uncertainty)))
		}
	}
	if rows != nil {
		statements += "INSERT INTO " + scratch + ".plays VALUES " + strings.Join(rows, ", ")
	}
	return db.Exec(ctx, statements)
}

// keepChosen narrows the fixed views to the lines that --session chooses.
func keepChosen(ctx context.Context, db *duck.DB, p *play.Set) error {
	stretches := []string{"(0, 0, 0, 0)"}
	for _, file := range p.Files {
		for _, s := range file.JudgedStretches() {
			stretches = append(stretches, fmt.Sprintf("(%d, %d, %d, %d)", file.ID, s.Session, s.FirstLine, s.LastLine))
		}
	}
	statements := "CREATE TABLE " + scratch + ".chosen AS FROM (VALUES " + strings.Join(stretches, ", ") + ") v(log_id, session, first_line, last_line);"
	const byLine = "v.line BETWEEN c.first_line AND c.last_line"
	for view, match := range map[string]string{"lines": byLine, "fields": byLine, "cvars": byLine, "faults": byLine, "tests": byLine, "sessions": "v.session = c.session"} {
		statements += fmt.Sprintf("ALTER VIEW %[1]s RENAME TO __all_%[1]s; CREATE VIEW %[1]s AS SELECT v.* FROM __all_%[1]s v "+
			"SEMI JOIN %s.chosen c ON v.log_id = c.log_id AND %s;", view, scratch, match)
	}
	return db.Exec(ctx, statements)
}
