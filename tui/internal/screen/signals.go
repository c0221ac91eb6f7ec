package screen

import (
	"context"
	"math"
	"regexp"
	"slices"

	"tracecheck/internal/chart"
	"tracecheck/internal/term"
	"tracecheck/tui/internal/source"
)

// signalsScreen plots any numeric field of any tag, with no pack.
type signalsScreen struct {
	*app
	from place

	lines   *source.Lines
	stale   bool
	signals []source.Signal
	cursor  cursor

	who   source.Who
	trace *source.Trace
	shown source.Signal // whose trace it is
	point int
	zoom  zoom

	chart     *chart.Chart
	haveFrame chart.Frame
	text      string // of the point's line
	haveText  int
}

func newSignals(a *app, at place) *signalsScreen {
	return &signalsScreen{app: a, from: at, stale: true}
}

func (s *signalsScreen) title() string { return s.Sprintf("signals") }

func (s *signalsScreen) list() *cursor { return s.cursor.fit(len(s.signals), s.layout().list) }

func (s *signalsScreen) here() place {
	at := s.from
	if s.trace != nil {
		at.line = int(s.trace.Lines[s.point])
	}
	return at
}

func (s *signalsScreen) reload() bool {
	log := s.catalog.Same(s.from.log)
	if log != nil {
		s.from.log, s.stale = log, true
	}
	return log != nil && s.from.session <= log.Sessions
}

func (s *signalsScreen) warm() func(context.Context, *source.Catalog) error {
	return warmLines(s.from.log)
}

func (s *signalsScreen) need() task {
	switch {
	case s.stale:
		return s.fetchSignals()
	case len(s.signals) == 0:
		return nil
	case s.shown != s.signals[s.list().at] || s.who != s.trace.Who:
		return s.fetchTrace()
	}
	s.zoom.follow(s.trace.X[s.point], s.extent())
	lines, trace, signal, line := s.lines, s.trace, s.shown, s.here().line
	if frame := s.zoom.frame(chart.Buckets(s.layout().plotWidth)); frame != s.haveFrame {
		return fetch(func(context.Context) (*chart.Chart, error) {
			c := chart.Of(signal.Label, trace.X, trace.Y, frame)
			c.ByLine, c.Unit = trace.ByLine, signal.Unit
			return c, nil
		}, func(c *chart.Chart) { s.chart, s.haveFrame = c, frame })
	} else if line != s.haveText {
		return fetch(func(ctx context.Context) ([]string, error) { return lines.Texts(ctx, []int32{int32(line)}) },
			func(texts []string) { s.text, s.haveText = texts[0], line })
	}
	return nil
}

// fetchSignals starts on the tag and the actor of the line that the screen was opened from.
func (s *signalsScreen) fetchSignals() task {
	catalog, from := s.catalog, s.from
	return func(ctx context.Context) (func(), error) {
		lines, err := catalog.Lines(ctx, from.log)
		if err != nil {
			return nil, err
		}
		signals := lines.Signals(from.session)
		return func() {
			wanted := func(signal source.Signal) bool { return signal.Tag == s.shown.Tag && signal.Label == s.shown.Label }
			if s.lines == nil && from.line >= 1 && from.line <= lines.Count() {
				kind := lines.Kind(from.line)
				s.who, wanted = kind.Who(), func(signal source.Signal) bool { return signal.Tag == kind.Tag && signal.Count > 2 }
			}
			s.lines, s.signals, s.stale, s.haveText = lines, signals, false, 0
			s.list().jump(max(slices.IndexFunc(signals, wanted), 0))
		}, nil
	}
}

// fetchTrace keeps the cursor near its line, or at the end of a followed log.
func (s *signalsScreen) fetchTrace() task {
	lines, signal, who := s.lines, s.signals[s.cursor.at], s.who
	return fetch(func(context.Context) (*source.Trace, error) { return lines.Trace(signal, who), nil }, func(t *source.Trace) {
		point, _ := slices.BinarySearch(t.Lines, int32(s.here().line))
		if s.trace != nil && s.source.Follow && s.point == len(s.trace.Lines)-1 {
			point = len(t.Lines)
		}
		if signal.Tag != s.shown.Tag || s.trace != nil && (t.Who != s.trace.Who || t.ByLine != s.trace.ByLine) {
			s.zoom = zoom{}
		}
		s.trace, s.shown, s.who, s.point, s.haveFrame = t, signal, t.Who, min(point, len(t.Lines)-1), chart.Frame{}
	})
}

func (s *signalsScreen) extent() (x term.Range) {
	x.Include(s.trace.X[0], s.trace.X[len(s.trace.X)-1])
	return x
}

func (s *signalsScreen) bindings() []binding {
	scope := bind("w", s.Sprintf("whole log, or a session"), s.toggleScope).brief(s.Sprintf("whole log"))
	if s.from.session == source.WholeLog {
		scope = scope.brief(s.Sprintf("one session"))
	}
	if s.trace == nil || len(s.signals) == 0 {
		return []binding{scope}
	}
	return slices.Concat([]binding{
		bind("enter", s.Sprintf("this line in the raw log"), func() { s.push(newLog(s.app, s.here())) }).brief(s.Sprintf("log")),
		bind("a", s.Sprintf("next actor"), s.nextActor).brief(s.Sprintf("actor")),
		bind("e", s.Sprintf("the highest value"), func() { s.toExtreme(1) }).brief(s.Sprintf("highest")),
		bind("E", s.Sprintf("the lowest value"), func() { s.toExtreme(-1) }),
	}, s.plotKeys(s.slide, func(in bool) { s.zoom.by(in, s.extent()) }), []binding{scope})
}

func (s *signalsScreen) toggleScope() {
	if line := s.here().line; s.from.session != source.WholeLog {
		s.from.session = source.WholeLog
	} else if s.lines != nil && line >= 1 && line <= s.lines.Count() {
		s.from.session = s.lines.Kind(line).Session
	}
	s.stale, s.zoom = true, zoom{}
}

func (s *signalsScreen) nextActor() {
	actors := s.trace.Actors
	if s.who = actors[(slices.Index(actors, s.who)+1)%len(actors)]; len(actors) == 1 {
		s.say("there is no other actor here")
	}
}

func (s *signalsScreen) toExtreme(sign float64) {
	best := math.Inf(-1)
	for i, y := range s.trace.Y {
		if y*sign > best {
			best, s.point = y*sign, i
		}
	}
}

// slide moves the cursor one column along the plot, and at least one point.
func (s *signalsScreen) slide(backward bool) {
	xs := s.trace.X
	to, _ := slices.BinarySearch(xs, xs[s.point]+float64(step(backward))*s.zoom.column(s.extent(), s.layout().plotWidth))
	if (to-s.point)*step(backward) <= 0 {
		to = s.point + step(backward)
	}
	s.point = max(min(to, len(xs)-1), 0)
}

func (s *signalsScreen) match(needle *regexp.Regexp, from, to int, backward bool) query[int] {
	return matchRows(func(i int) string { return s.signals[i].Tag + " " + s.signals[i].Label }, needle, from, to, backward)
}
