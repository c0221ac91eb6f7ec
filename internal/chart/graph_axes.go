package chart

import (
	"math"
	"slices"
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
		if text := term.Number(rounded); len(text) < gutter {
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

func (g Graph) xTicks(width int) []Tick {
	if g.Ticks != nil {
		return g.Ticks
	}
	return roundTicks(g.X, g.ByLine, width/11)
}

// roundTicks labels about so many round times, or line numbers.
func roundTicks(r term.Range, byLine bool, most int) (all []Tick) {
	for _, x := range ticks(r, most) {
		if !byLine {
			all = append(all, Tick{X: x, Label: term.Number(x) + "s"})
		} else if x == math.Trunc(x) {
			all = append(all, Tick{X: x, Label: ":" + term.Number(x)})
		}
	}
	return all
}

// xAxis is a line that bears its own labels, and the cursor.
func (g Graph) xAxis(width int) string {
	cells := []rune(strings.Repeat("─", width))
	taken := make([]bool, width+1)
	if g.hasCursor() {
		taken[g.column(*g.Cursor, width)] = true
	}
	for _, tick := range g.xTicks(width) {
		at, label := g.column(tick.X, width), []rune("┴"+tick.Label)
		if end := at + len(label); end <= width && !slices.Contains(taken[max(at-1, 0):end+1], true) {
			for i, r := range label {
				cells[at+i], taken[at+i] = r, true
			}
		}
	}
	corner := term.Right(term.Clip(term.Shown(g.Unit), gutter-2), gutter-2) + " └"
	if !g.hasCursor() {
		return g.Theme.Faint(corner + string(cells))
	}
	at := g.column(*g.Cursor, width)
	return g.Theme.Faint(corner+string(cells[:at])) + g.Theme.Bold("▲") + g.Theme.Faint(string(cells[at+1:]))
}

func (g Graph) column(x float64, width int) int { return g.X.Scale(x, 2*width) / 2 }
