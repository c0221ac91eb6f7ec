package screen

import (
	"context"
	"regexp"
	"slices"

	"tracecheck/tui/internal/source"
)

// sideways is how many columns the left and right keys scroll.
const sideways = 16

// logScreen is the raw log, filtered.
type logScreen struct {
	*app
	log    *source.Log
	filter source.Filter
	indent int

	lines  *source.Lines
	stale  bool    // listed is from another catalog or filter, or absent
	listed []int32 // the lines that pass the filter
	start  int     // the line to stand on while none is listed
	cursor cursor

	page   []int32
	texts  []string
	pageOf *source.Lines
}

func newLog(a *app, at place) *logScreen {
	return &logScreen{app: a, log: at.log, start: at.line, stale: true}
}

func (s *logScreen) title() string {
	if len(s.stack) > 1 && s.stack[1] == s {
		return baseName(s.log)
	}
	return s.Sprintf("log")
}

func (s *logScreen) list() *cursor { return s.cursor.fit(len(s.listed), s.height-2-s.textHeight()) }

func (s *logScreen) here() place {
	if len(s.listed) == 0 {
		return place{s.log, source.WholeLog, s.start}
	}
	line := int(s.listed[s.cursor.at])
	return place{s.log, s.lines.Kind(line).Session, line}
}

func (s *logScreen) reload() bool {
	log := s.catalog.Same(s.log)
	if log != nil {
		s.log, s.stale = log, true
	}
	return log != nil
}

func (s *logScreen) warm() func(context.Context, *source.Catalog) error { return warmLines(s.log) }

func warmLines(old *source.Log) func(context.Context, *source.Catalog) error {
	return func(ctx context.Context, c *source.Catalog) (err error) {
		if log := c.Same(old); log != nil {
			_, err = c.Lines(ctx, log)
		}
		return err
	}
}

func (s *logScreen) need() task {
	if s.stale {
		return s.fetchListed()
	}
	c, lines := s.list(), s.lines
	want := s.listed[c.top:c.end()]
	if s.pageOf == lines && slices.Equal(want, s.page) {
		return nil
	}
	return fetch(func(ctx context.Context) ([]string, error) { return lines.Texts(ctx, want) },
		func(texts []string) { s.page, s.texts, s.pageOf = want, texts, lines })
}

// fetchListed keeps the cursor on its line and its row, or at the end of a followed log.
func (s *logScreen) fetchListed() task {
	catalog, log, filter := s.catalog, s.log, s.filter
	return func(ctx context.Context) (func(), error) {
		lines, err := catalog.Lines(ctx, log)
		if err != nil {
			return nil, err
		}
		listed := lines.Select(filter)
		return func() {
			row, first := s.cursor.at-s.cursor.top, len(s.listed) == 0
			if s.start = s.here().line; s.source.Follow && lines != s.lines && s.cursor.atEnd() {
				s.start = lines.Count()
			}
			s.lines, s.listed, s.stale = lines, listed, false
			at, _ := slices.BinarySearch(listed, int32(s.start))
			if s.list().centre(at); !first {
				s.cursor.top = at - row
			}
		}, nil
	}
}

func (s *logScreen) bindings() []binding {
	if s.lines == nil {
		return nil
	}
	choose := func(key string, f source.Facet) binding {
		name := s.facetName(f)
		return bind(key, s.Sprintf("filter by %s", name), func() { s.choose(f) }).brief(name)
	}
	unfilter := bind("x", s.Sprintf("clear the filters"), func() { s.filter, s.stale = source.Filter{}, true })
	if s.filter != (source.Filter{}) {
		unfilter = unfilter.brief(s.Sprintf("clear"))
	}
	return slices.Concat([]binding{unfilter, choose("t", source.ByTag), choose("a", source.ByActor), choose("c", source.BySide), choose("v", source.ByVerbosity)},
		s.failureKeys(s.nextFailure), []binding{
			bind("right", s.Sprintf("scroll right"), func() { s.indent = min(s.indent+sideways, s.longest()/sideways*sideways) }),
			bind("left", s.Sprintf("scroll left"), func() { s.indent = max(s.indent-sideways, 0) }),
		})
}

func (s *logScreen) facetName(f source.Facet) string {
	return [...]string{
		source.ByTag: s.Sprintf("tag"), source.ByActor: s.Sprintf("actor"),
		source.BySide: s.Sprintf("side"), source.ByVerbosity: s.Sprintf("verbosity"),
	}[f]
}

func (s *logScreen) valueName(f source.Facet, value string) string {
	switch {
	case value == "":
		return s.Sprintf("any")
	case f == source.BySide:
		return s.sideName(value)
	case f == source.ByVerbosity && value != "Fatal":
		return s.Sprintf("%s or graver", value)
	}
	return value
}

// choose starts on the filter's value, or else on that of the line under the cursor.
func (s *logScreen) choose(f source.Facet) {
	choices, start := s.lines.Choices(s.filter, f), s.filter[f]
	if start == "" && len(s.listed) > 0 {
		start = s.lines.Kind(s.here().line).Value(f)
	}
	p := &picker{app: s.app, name: s.facetName(f), pick: func(i int) { s.filter[f], s.stale = choices[i].Value, true }}
	for i, choice := range choices {
		if p.options = append(p.options, option{s.valueName(f, choice.Value), choice.Lines}); choice.Value == start {
			p.cursor.at = i
		}
	}
	s.push(p)
}

func (s *logScreen) nextFailure(backward bool) {
	line := s.lines.NextFailure(s.here().line, backward, s.filter)
	if at, listed := slices.BinarySearch(s.listed, int32(line)); listed {
		s.cursor.jump(at)
	} else {
		s.noFailure(backward)
	}
}

func (s *logScreen) match(needle *regexp.Regexp, from, to int, backward bool) query[int] {
	lines, among := s.lines, s.listed[from:to]
	return func(ctx context.Context) (int, error) {
		if len(among) == 0 {
			return -1, nil
		}
		i, err := lines.Find(ctx, needle, among, backward)
		if i < 0 {
			return -1, err
		}
		return from + i, err
	}
}
