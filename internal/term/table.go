package term

import (
	"strings"

	"github.com/charmbracelet/x/ansi"

	"tracecheck/rules"
)

// Styles use the terminal's own palette. The writer drops them where colour is unwanted.
func styled(code, text string) string { return "\x1b[" + code + "m" + text + "\x1b[m" }

// Bold marks a heading.
func Bold(text string) string { return styled("1", text) }

// Faint marks what matters less.
func Faint(text string) string { return styled("2", text) }

// Coloured is a verdict's word in its colour.
func Coloured(v rules.Verdict) string {
	colours := map[rules.Verdict]string{rules.Pass: "32", rules.Fail: "1;31", rules.Error: "1;31", rules.Warn: "33", rules.Untested: "36"}
	return styled(colours[v], strings.ToUpper(string(v)))
}

// Table lines up cells, which must already be safe to print. Hangul counts as
// two columns; a row's last cell does not widen its column; and a column that
// is empty throughout takes no room.
type Table struct {
	Indent string
	rows   [][]string
}

// Add appends a row.
func (t *Table) Add(cells ...string) { t.rows = append(t.rows, cells) }

// Empty reports whether the table has no rows.
func (t *Table) Empty() bool { return len(t.rows) == 0 }

func (t *Table) String() string {
	var widths []int
	for _, row := range t.rows {
		for i, cell := range row[:len(row)-1] {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			widths[i] = max(widths[i], ansi.StringWidth(cell))
		}
	}
	var text strings.Builder
	for _, row := range t.rows {
		line := t.Indent
		for i, cell := range row[:len(row)-1] {
			if widths[i] > 0 {
				line += cell + strings.Repeat(" ", widths[i]-ansi.StringWidth(cell)+2)
			}
		}
		text.WriteString(strings.TrimRight(line+row[len(row)-1], " ") + "\n")
	}
	return text.String()
}
