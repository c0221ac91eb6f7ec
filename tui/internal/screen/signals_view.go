package screen

import (
	"cmp"
	"fmt"
	"slices"

	"tracecheck/grammar"
	"tracecheck/tui/internal/graph"
	"tracecheck/tui/internal/look"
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
	scope := s.Pick("the whole log", "로그 전체")
	if s.from.session != source.WholeLog {
		scope = s.catalog.SessionName(s.from.session)
	}
	if len(s.signals) == 0 {
		return []string{t.Rule(t.Bold(scope), "", s.width), " " + t.Faint(s.Pick("No line here has a number to plot.", "그래프로 그릴 숫자가 있는 줄이 없습니다."))}
	}
	list := []string{t.Rule(t.Bold(scope), s.position(c), l.listWidth)}
	list = append(list, s.rows(c, l.listWidth, func(i int) string { return s.row(s.signals[i], l.listWidth) })...)
	if s.chart == nil {
		return list
	}
	x, y := s.trace.X[s.point], s.trace.Y[s.point]
	plot := append([]string{s.plotRule(l.plotWidth)}, graph.Graph{Chart: s.chart, Cursor: &x, Theme: t, Lang: s.Lang}.Rows(l.plotWidth, l.plot)...)
	body := slices.Concat(list, plot)
	if l.listWidth < s.width {
		body = t.Beside(list, l.listWidth, plot)
	}
	value := look.Safe(look.Join(" ", s.shown.Label, "=", look.Number(y), s.shown.Unit))
	if !s.trace.ByLine {
		value += t.Faint(s.Format(" at %.2fs", " (%.2fs)", x))
	}
	return slices.Concat(body, []string{t.Rule(s.lineLabel(s.from.log, s.here().line)+"  "+value, "", s.width)},
		look.Wrap(look.Safe(grammar.ReadPrefix(s.text).Message), s.width, signalText, t.Plain))
}

func (s *signalsScreen) row(signal source.Signal, width int) string {
	t, name := s.theme, min(width/4, 28)
	extent := look.Join(" ", look.Number(signal.Extent.Low)+" … "+look.Number(signal.Extent.High), look.Safe(signal.Unit))
	return s.highlight(look.Fit(look.Safe(cmp.Or(signal.Tag, "-")), name), t.Faint) + " " + s.highlight(look.Fit(look.Safe(signal.Label), name), t.Plain) +
		t.Faint(look.Right(fmt.Sprint(signal.Count, "×"), 8)+"  "+extent)
}

func (s *signalsScreen) plotRule(width int) string {
	var place string
	if n := len(s.trace.Actors); n > 1 {
		place = s.Format("actor %d of %d", "액터 %d/%d", slices.Index(s.trace.Actors, s.trace.Who)+1, n)
	}
	return s.theme.Rule(s.theme.Bold(look.Safe(s.shown.Label))+"  "+s.whoName(s.trace.Who), s.theme.Faint(look.Join(" · ", s.zoomLabel(s.zoom, s.extent()), place)), width)
}
