package compare

import (
	"fmt"
	"math"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"tracecheck/internal/report"
	"tracecheck/internal/term"
)

const (
	plotWidth  = 68
	plotHeight = 6
	markEvery  = 3 // columns; closer marks would hide the line
)

// The first curve is a line and the others are marks, so that they differ without colour.
var symbols = []rune{'x', 'o', '+', '*'}

func symbol(curve int) rune { return symbols[(curve-1)%len(symbols)] }

func paint(curve int, text string) string {
	colours := []ansi.BasicColor{ansi.Cyan, ansi.Yellow, ansi.Magenta}
	return ansi.Style{}.ForegroundColor(colours[curve%len(colours)]).Styled(text)
}

// draw stacks the panels on common axes.
func (r *Result) draw(out *strings.Builder) {
	var x, y term.Range
	y.Include(0)
	for _, p := range r.panels {
		for _, curve := range p.Curves {
			for _, point := range curve {
				x.Include(point.X)
				y.Include(math.Floor(point.Y), math.Ceil(point.Y))
			}
		}
	}
	for _, p := range r.panels {
		out.WriteString("\n" + term.Safe(p.title) + "\n")
		labels := [plotHeight]string{0: report.Number(y.High), plotHeight - 1: report.Number(y.Low)}
		for i, row := range p.canvas(x, y).Rows(paint) {
			fmt.Fprintf(out, "%7s │%s\n", labels[i], row)
		}
	}
	fmt.Fprintf(out, "%8s└%s\n%9s0%*.1f s\n%9s%s\n", "", strings.Repeat("─", plotWidth), "", plotWidth-3, x.High, "", r.legend())
}

func (t panel) canvas(x, y term.Range) *term.Canvas {
	canvas := term.NewCanvas(plotWidth, plotHeight, x, y)
	canvas.Line(t.Curves[0], 0)
	for curve := 1; curve < len(t.Curves); curve++ {
		free := 0
		for _, p := range t.Curves[curve] {
			if column := x.Scale(p.X, plotWidth); column >= free && !math.IsNaN(p.Y) {
				canvas.Mark(p, symbol(curve), curve)
				free = column + markEvery
			}
		}
	}
	return canvas
}

func (r *Result) legend() string {
	keys := []string{paint(0, "⠒⠒") + " " + term.Safe(r.curves[0])}
	for curve := 1; curve < len(r.curves); curve++ {
		keys = append(keys, paint(curve, string(symbol(curve)))+" "+term.Safe(r.curves[curve]))
	}
	if r.unit != "" {
		keys = append(keys, "("+term.Safe(r.unit)+")")
	}
	return strings.Join(keys, "   ")
}
