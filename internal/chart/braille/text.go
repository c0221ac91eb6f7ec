package braille

import (
	"slices"
	"strings"

	"tracecheck/internal/chart"
	"tracecheck/internal/lang"
	"tracecheck/internal/term"
)

// Text draws an overlay under its name and over its legend. One that never changes gets a plot of one row.
func Text(o *chart.Overlay, width, height int, l lang.Lang) string {
	t := term.NewTheme(term.Unknown)
	g := Graph{Chart: o.Chart(chart.Frame{Buckets: Buckets(width)}, 0, l), Theme: t, Lang: l}
	heading := t.Bold(term.Shown(o.Name)) + "  " + t.Faint(term.Shown(o.Where(l)))
	rows := slices.Concat([]string{heading}, g.Rows(width, g.Height(height)), g.Legend(width, chart.MaxCurves+3))
	for i, row := range rows {
		rows[i] = strings.TrimRight(row, " ")
	}
	return strings.Join(rows, "\n") + "\n"
}
