// Package signals picks the lines that packs read out of a log, and loads
// them into DuckDB as one table for each signal.
package signals

import (
	"slices"
	"strings"
	"unicode"

	"tracecheck/grammar"
	"tracecheck/ingest"
	"tracecheck/internal/pack"
)

// Signal is a pack's signal, made ready for matching.
type Signal struct {
	Pack *pack.Pack
	Name string
	Spec *pack.Signal

	tags      []string // folded
	templates []*pack.Template
	fields    []field // the templates' holes, then the labelled fields
	holes     int
	actor     int // the field that names the actor, or -1
	period    float64
	labels    memo[[]labelMatch] // by a line's phrase
	folds     memo[string]
	answers   memo[bool]
}

type field struct {
	name    string
	spec    pack.Field
	kind    string
	labels  []string // folded
	choices []string // folded
	initial value    // when a line lacks it

	compared []string // the literals that a text is compared with
	unit     string   // of a number, so far in this log

	choicesIn *memo[uint64]
	flagged   *memo[bool]
}

// value is one field of one line.
type value struct {
	known  bool
	number float64 // also 0 or 1 for a bool
	text   string
}

// FullName returns the name of the signal's view, such as stairs.clamp.
func (s *Signal) FullName() string { return s.Pack.Name.Text + "." + s.Name }

// Of prepares the signals of a pack.
func Of(p *pack.Pack) []*Signal {
	all := make([]*Signal, len(p.Signals))
	for i := range p.Signals {
		spec := &p.Signals[i].Value
		s := &Signal{Pack: p, Name: p.Signals[i].Key.Text, Spec: spec, tags: foldAll(pack.Texts(spec.Tags))}
		s.period, _ = p.Quantity(spec.Period.Text) // 0 if there is none
		s.addTemplates()
		for _, f := range spec.Fields {
			if s.fieldIndex(f.Key.Text) < 0 {
				s.fields = append(s.fields, newField(p, f.Key.Text, f.Value))
			}
		}
		s.actor = s.fieldIndex("actor")
		all[i] = s
	}
	return all
}

func (s *Signal) fieldIndex(name string) int {
	return slices.IndexFunc(s.fields, func(f field) bool { return strings.EqualFold(f.name, name) })
}

func (s *Signal) addTemplates() {
	for _, text := range s.Spec.Templates {
		t, err := pack.ParseTemplate(text.Text)
		if err != nil {
			continue // the pack's loader has reported it
		}
		s.templates = append(s.templates, t)
		for _, hole := range t.Holes {
			kind := pack.TypeText
			if hole.Type == pack.TypeNumber {
				kind = pack.TypeNumber
			}
			if s.fieldIndex(hole.Name) < 0 {
				s.fields = append(s.fields, field{name: hole.Name, kind: kind})
			}
		}
	}
	s.holes = len(s.fields)
}

func newField(p *pack.Pack, name string, spec pack.Field) field {
	f := field{name: name, spec: spec, kind: spec.Kind(), labels: foldAll(spec.LabelsOr(name)), choices: foldAll(pack.Texts(spec.Choices))}
	f.choicesIn, f.flagged = new(memo[uint64]), new(memo[bool])
	if f.unit = spec.Unit; spec.Type == pack.TypeText {
		f.compared = p.ComparedTexts(name)
	}
	text := spec.Default.Text
	if strings.HasPrefix(text, "$") {
		text, _ = p.ParamText(text) // the pack's loader has reported an unknown one
	}
	f.initial = value{known: text != "" || f.kind == pack.TypeFlag, text: text}
	if f.initial.number, _ = pack.ParseQuantity(text); text == "true" {
		f.initial.number = 1
	}
	return f
}

// fold drops what a label may differ in: case, spaces, and the dot of Old.X.
func fold(s string) string {
	return strings.Map(func(r rune) rune {
		if r == '.' || unicode.IsSpace(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, s)
}

func foldAll(texts []string) []string {
	folded := make([]string, len(texts))
	for i, text := range texts {
		folded[i] = fold(strings.Trim(text, "[]:="))
	}
	return folded
}

func (s *Signal) fitsCategory(category string) bool {
	return len(s.Spec.Category) == 0 || slices.ContainsFunc(s.Spec.Category, func(c pack.Scalar) bool {
		return len(c.Text) == len(category) && strings.EqualFold(c.Text, category)
	})
}

// Where says which template matched a line, and where.
type Where struct {
	Template *pack.Template
	Text     string // the end of the message that was searched
	Indexes  []int  // as Template.Match gives them
}

// mayMatch is a quick test that is true of every message which the signal's templates match.
func (s *Signal) mayMatch(message string) bool {
	for _, t := range s.templates {
		if t.MayMatch(message) {
			return true
		}
	}
	return len(s.templates) == 0
}

func (s *Signal) matchTemplate(e *ingest.Entry, head *grammar.Line) Where {
	for _, t := range s.templates {
		if match := t.Match(head.Body); match != nil {
			return Where{t, head.Body, match}
		}
		if len(head.Body) == len(e.Message) {
			continue
		}
		if match := t.Match(e.Message); match != nil {
			return Where{t, e.Message, match}
		}
	}
	return Where{}
}

func (s *Signal) readHoles(at Where, values []value) {
	for i, hole := range at.Template.Holes {
		index := s.fieldIndex(hole.Name)
		v := value{known: true, text: at.Text[at.Indexes[2*i+2]:at.Indexes[2*i+3]]}
		if s.fields[index].kind == pack.TypeNumber {
			v.number, v.known = grammar.ParseNumber(strings.ReplaceAll(v.text, ",", ""))
		}
		values[index] = v
	}
}
