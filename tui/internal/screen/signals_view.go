package screen

import (
	"cmp"
	"fmt"
	"slices"

	"tracecheck/grammar"
	"tracecheck/internal/chart"
	"tracecheck/internal/report"
	"tracecheck/internal/term"
	"tracecheck/tui/internal/source"
)

// signalsLayout puts the list beside the plot in a wide window, and over it in a narrow one.
type signalsLayout struct{ list, listWidth, plot, plotWidth int }

const signalText = 2 // rows

func (s *signalsScreen) layout() signalsLayout {
	room := s.height - 1 - signalText
	if s.width >= 140 {
		const listWidth = 62
		return signalsLayout{room - 1, listWidth, room - 1, s.width - listWidth - 1}
	}
	list := min((room-2)*2/5, max(len(s.signals), 1))
	return signalsLayout{list, s.width, room - 2 - list, s.width}
}

func (s *signalsScreen) view() []string {
	if s.lines == nil {
		return nil
	}
	c, t, l := s.list(), s.theme, s.layout()
	scope := s.Sprintf("the whole log")
	if s.from.session != source.WholeLog {
		scope = s.catalog.SessionName(report.Part{Session: s.from.session})
	}
	if len(s.signals) == 0 {
		return []string{t.Rule(t.Bold(scope), "", s.width), " " + t.Faint(s.Sprintf("No line here has a number to plot."))}
	}
	list := []string{t.Rule(t.Bold(scope), s.position(c), l.listWidth)}
	list = append(list, s.rows(c, l.listWidth, func(i int) string { return s.row(s.signals[i], l.listWidth) })...)
	if s.chart == nil {
		return list
	}
	x, y := s.trace.X[s.point], s.trace.Y[s.point]
	plot := append([]string{s.plotRule(l.plotWidth)}, chart.Graph{Chart: s.chart, Cursor: &x, Theme: t, Lang: s.Lang}.Rows(l.plotWidth, l.plot)...)
	body := slices.Concat(list, plot)
	if l.listWidth < s.width {
		body = t.Beside(list, l.listWidth, plot)
	}
	value := term.Shown(term.Join(" ", s.shown.Label, "=", term.Number(y), s.shown.Unit))
	if !s.trace.ByLine {
		value += t.Faint(s.Sprintf(" at %.2fs", x))
	}
	return slices.Concat(body, []string{t.Rule(s.lineLabel(s.from.log, s.here().line)+"  "+value, "", s.width)},
		term.Wrap(term.Shown(grammar.ReadPrefix(s.text).Message), s.width, signalText, t.Plain))
}

func (s *signalsScreen) row(signal source.Signal, width int) string {
	t, name := s.theme, min(width/4, 28)
	extent := term.Join(" ", term.Number(signal.Extent.Low)+" … "+term.Number(signal.Extent.High), term.Shown(signal.Unit))
	return s.highlight(term.Fit(term.Shown(cmp.Or(signal.Tag, "-")), name), t.Faint) + " " + s.highlight(term.Fit(term.Shown(signal.Label), name), t.Plain) +
		t.Faint(term.Right(fmt.Sprint(signal.Count, "×"), 8)+"  "+extent)
}

func (s *signalsScreen) plotRule(width int) string {
	var place string
	if n := len(s.trace.Actors); n > 1 {
		place = s.Sprintf("actor %d of %d", slices.Index(s.trace.Actors, s.trace.Who)+1, n)
	}
	return s.theme.Rule(s.theme.Bold(term.Shown(s.shown.Label))+"  "+s.whoName(s.trace.Who), s.theme.Faint(term.Join(" · ", s.zoomLabel(s.zoom, s.extent()), place)), width)
}
