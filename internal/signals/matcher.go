package signals

import (
	"slices"
	"strings"

	"tracecheck/grammar"
	"tracecheck/ingest"
	"tracecheck/internal/lang"
)

// Outcome says what a line is to a signal whose tag, category and template it fits.
type Outcome uint8

// The outcomes.
const (
	Read       Outcome = iota
	Unreadable         // it has some of the fields, but not all that it needs
	Other              // it has the tag and none of the fields: another message
)

// Hit is a line as one signal sees it.
type Hit struct {
	Signal  *Signal
	Outcome Outcome
	Where   Where // if the signal has templates
	reading
	values []value
}

// Matcher finds the signals of each line. It runs the grammar only on lines
// that a signal could match.
type Matcher struct {
	tagged            map[string][]*Signal // by folded tag
	untagged          []*Signal
	byTag, byCategory memo[[]*Signal] // of the tagged, and of the untagged
	parser            grammar.Parser

	line    *grammar.Line
	parsed  bool
	hits    []Hit
	skipped []Hit // by signals that take only the lines with all their labels
	all     []*Signal
	values  []value
	best    []candidate
	whole   wholeLine
}

// NewMatcher returns a matcher for the signals.
func NewMatcher(all []*Signal) *Matcher {
	m := &Matcher{all: all, tagged: map[string][]*Signal{}}
	for _, s := range all {
		for _, tag := range s.tags {
			m.tagged[tag] = append(m.tagged[tag], s)
		}
		if len(s.tags) == 0 || s.Spec.Loose {
			m.untagged = append(m.untagged, s)
		}
	}
	return m
}

// Match returns the hits on an entry, and its line: fully parsed if there are
// hits, and otherwise only its head. The next call overwrites both.
func (m *Matcher) Match(e *ingest.Entry) ([]Hit, *grammar.Line) {
	m.hits, m.skipped, m.values, m.parsed = m.hits[:0], m.skipped[:0], m.values[:0], false
	m.line = m.parser.Head(e.Category, e.Message)
	m.whole.forget()
	for i := 0; i < len(m.line.Tags); i++ {
		for _, s := range m.byTag.get(m.line.Tags[i], m.ofTag) {
			if s.Spec.Loose || s.fitsCategory(e.Category) && s.fitsVerbosity(e.Verbosity) {
				m.try(s, e)
			}
		}
	}
	for _, s := range m.byCategory.get(e.Category, m.ofCategory) {
		if s.fitsVerbosity(e.Verbosity) && s.mayMatch(e.Message) {
			m.try(s, e)
		}
	}
	if len(m.hits) > 1 {
		m.preferReadable()
	}
	return m.hits, m.line
}

// startLog forgets the units and the decimals of the last log.
func (m *Matcher) startLog() {
	for _, s := range m.all {
		for i := range s.fields {
			s.fields[i].unit, s.fields[i].decimals = s.fields[i].spec.Unit, 0
		}
	}
}

func (m *Matcher) ofTag(tag string) []*Signal { return m.tagged[fold(tag)] }

func (m *Matcher) ofCategory(category string) []*Signal {
	return slices.DeleteFunc(slices.Clone(m.untagged), func(s *Signal) bool { return !s.fitsCategory(category) })
}

func (m *Matcher) try(s *Signal, e *ingest.Entry) {
	if s.texts != nil && !m.whole.hasAny(e, s.texts) || slices.ContainsFunc(m.hits, func(h Hit) bool { return h.Signal == s }) {
		return
	}
	hit := Hit{Signal: s}
	if len(s.templates) > 0 {
		if hit.Where = s.matchTemplate(e, m.line); hit.Where.Template == nil {
			return
		}
	}
	if !m.parsed {
		m.line, m.parsed = m.parser.Parse(e.Category, e.Message), true
	}
	start := len(m.values)
	m.values = append(m.values, make([]value, len(s.fields))...)
	m.best = slices.Grow(m.best[:0], len(s.fields))[:len(s.fields)]
	hit.values = m.values[start:]
	if hit.unfinished = e.Cut; hit.Where.Template != nil {
		s.readHoles(&hit.reading, hit.Where, m.line, hit.values)
	}
	s.readFields(&hit.reading, m.line, hit.values, m.best)
	s.settleActor(m.line)
	hasNone := hit.found == 0 && len(s.fields) > s.holes && hit.Where.Template == nil
	switch {
	case hit.missing && s.hasFieldsOfARule(hit.values):
		hit.Outcome, hit.problem = Unreadable, lang.Messagef("%s; to judge such lines, give that field `optional: true`", hit.problem)
	case s.Spec.Loose && hit.missing, len(s.tags) == 0 && hit.Where.Template == nil && (hasNone || hit.missing):
		m.skipped = append(m.skipped, hit)
		return // a category holds all sorts of lines, and only those with the labels are the signal's
	case hasNone && (hit.missing || hit.sideless != nil):
		hit.Outcome = Other
	case hit.problem != nil:
		hit.Outcome = Unreadable
	}
	m.hits = append(m.hits, hit)
}

// hasFieldsOfARule reports whether a line has all the fields that some rule reads, so that skipping it could hide a failure.
func (s *Signal) hasFieldsOfARule(values []value) bool {
	return slices.ContainsFunc(s.ruleFields, func(read []int) bool {
		return !slices.ContainsFunc(read, func(i int) bool { return !values[i].printed })
	})
}

// settleActor decides whether the "Sofa 2" of "[tag] Sofa 2 | …" is an actor, which the grammar can only guess. It is not if the
// signal reads Sofa as a label. Otherwise it is in the lines of a built-in pack, which all have their actor in that place.
func (s *Signal) settleActor(line *grammar.Line) {
	if len(s.tags) == 0 || len(line.Fields) == 0 || !line.Fields[0].IsNumber || line.Fields[0].Phrase == "" {
		return
	}
	_, end := line.Fields[0].Span()
	switch name, isLabel := line.Body[:end], s.match(line.Fields[0].Phrase) != nil || s.positions > 0; {
	case line.Actor == name && isLabel:
		line.Actor = ""
	case line.Actor == "" && !isLabel && s.Pack.Builtin && firstSolid(line.Body[end:]) == '|' && !strings.ContainsAny(name, "=:."):
		line.Actor = name
	}
}

// preferReadable lets two signals of a pack share a tag or a category. What one reads, the other does
// not refuse, unless it doubts the value of a label that only it has.
func (m *Matcher) preferReadable() {
	var readers []*Signal
	for _, h := range m.hits {
		if h.Outcome == Read && !h.Signal.Spec.Loose && len(h.Signal.fields) > 0 {
			readers = append(readers, h.Signal)
		}
	}
	m.hits = slices.DeleteFunc(m.hits, func(h Hit) bool {
		return h.Outcome != Read && !h.cut && slices.ContainsFunc(readers, func(s *Signal) bool {
			if s.Pack != h.Signal.Pack || len(s.tags) == 0 && !h.Signal.skipsOthers() {
				return false
			}
			return h.missing || h.doubted == nil || len(h.doubted.labels) == 0 || s.match(h.doubted.firstLabel()) != nil
		})
	})
}
