package page

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"tracecheck/internal/chart"
	"tracecheck/internal/compile"
	"tracecheck/internal/report"
	"tracecheck/rules"
)

// neighbours is how many findings are quoted on each side of the worst.
const neighbours = 2

// row is a quoted line.
type row struct {
	Line               int
	Class, Status      string
	At, Value, Message string
}

// quotedRows are the bad lines that the result itself carries.
func (a *artist) quotedRows(r rules.Result) (rows []row) {
	for _, e := range r.Evidence {
		rows = append(rows, a.row(r, chart.Series{ByLine: true}, chart.Finding{Line: e.Line, Status: compile.Bad}))
	}
	return rows
}

// rows are the findings around a series' worst, and the result's bad lines, in the log's order.
func (a *artist) rows(ctx context.Context, e *chart.Evidence, s chart.Series, r rules.Result) ([]row, error) {
	rows := a.quotedRows(r)
	if s.Findings == 0 {
		return rows, nil
	}
	worst, err := e.Nearest(ctx, s, s.WorstLine)
	if err != nil {
		return rows, err
	}
	found, err := e.Findings(ctx, s, max(0, worst.N-neighbours), 2*neighbours+1)
	for i := 0; i < len(rows) && err == nil; i++ {
		var f chart.Finding
		if f, err = e.Nearest(ctx, s, rows[i].Line); f.Line == rows[i].Line && f.Status == compile.Bad {
			rows[i] = a.row(r, s, f)
		}
	}
	for _, f := range found {
		rows = append(rows, a.row(r, s, f))
	}
	slices.SortStableFunc(rows, func(a, b row) int { return cmp.Compare(a.Line, b.Line) })
	return slices.CompactFunc(rows, func(a, b row) bool { return a.Line == b.Line }), err
}

func (a *artist) row(r rules.Result, s chart.Series, f chart.Finding) row {
	out := row{Line: f.Line, Message: a.Quote(rules.Evidence{Text: a.Run.Message(r.LogID, f.Line)})}
	if !s.ByLine {
		out.At = fmt.Sprintf("%.2f s", f.X)
	}
	if f.Value.Valid {
		out.Value = amount(f.Value.Float64, r.Unit)
	}
	switch f.Status {
	case compile.Bad:
		out.Class, out.Status = "bad", a.Lang.Pick("✕ breaks it", "✕ 어긋남")
	case compile.Excused:
		out.Class, out.Status = "excused", a.Lang.Pick("not judged: ", "제외: ")+report.Clip(f.Reason, 120)
	default:
		out.Class, out.Status = "ok", a.Lang.Pick("✓ fine", "✓ 정상")
	}
	return out
}
