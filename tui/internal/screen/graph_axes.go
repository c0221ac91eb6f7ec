package screen

import (
	"math"
	"strconv"
	"strings"

	"tracecheck/internal/term"
)

// yLabels gives each row, from the top, a label or "": the extremes, and round values between them.
func yLabels(y term.Range, rows int) []string {
	labels := make([]string, rows)
	for _, v := range ticks(y, rows/3) {
		if row := rows - 1 - y.Scale(v, 4*rows)/4; row > 1 && row < rows-2 {
			labels[row] = short(v)
		}
	}
	labels[rows-1], labels[0] = short(y.Low), short(y.High)
	return labels
}

// short writes a value that fits the gutter.
func short(v float64) string {
	for digits := 5; digits > 0; digits-- {
		rounded, _ := strconv.ParseFloat(strconv.FormatFloat(v, 'g', digits, 64), 64) // it was just written
		if text := Number(rounded); len(text) < gutter {
			return text
		}
	}
	return strconv.FormatFloat(v, 'g', 1, 64)
}

// ticks returns at most about so many round values within a range.
func ticks(r term.Range, most int) (values []float64) {
	rough := (r.High - r.Low) / float64(max(most, 1))
	if rough <= 0 || math.IsInf(rough, 0) {
		return []float64{r.Low}
	}
	step := term.RoundStep(rough)
	for n := range most + 2 {
		if v := (math.Ceil(r.Low/step) + float64(n)) * step; v <= r.High {
			values = append(values, v)
		}
	}
	return values
}

// xAxis is a line that bears its own labels, and the cursor.
func (g Graph) xAxis(width int) string {
	cells := []rune(strings.Repeat("─", width))
	free := 0
	for _, x := range ticks(g.X, width/11) {
		label := "┴" + Number(x) + "s"
		if g.ByLine {
			label = "┴:" + Number(x)
		}
		at, runes := g.column(x, width), []rune(label)
		covered := g.hasCursor() && g.column(*g.Cursor, width) >= at && g.column(*g.Cursor, width) < at+len(runes)
		if at >= free && at+len(runes) <= width && !covered && (!g.ByLine || x == math.Trunc(x)) {
			free = at + copy(cells[at:], runes) + 1
		}
	}
	corner := Right(Clip(Safe(g.Unit), gutter-2), gutter-2) + " └"
	if !g.hasCursor() {
		return g.Theme.Faint(corner + string(cells))
	}
	at := g.column(*g.Cursor, width)
	return g.Theme.Faint(corner+string(cells[:at])) + g.Theme.Bold("▲") + g.Theme.Faint(string(cells[at+1:]))
}

func (g Graph) column(x float64, width int) int { return g.X.Scale(x, 2*width) / 2 }
