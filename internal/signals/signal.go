// Package signals picks the lines that packs read out of a log, and loads
// them into DuckDB as one table for each signal.
package signals

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"tracecheck/ingest"
	"tracecheck/internal/pack"
)

// Signal is a pack's signal, made ready for matching.
type Signal struct {
	Pack *pack.Pack
	Name string
	Spec *pack.Signal

	number     int      // its place among a Reader's signals
	tags       []string // folded
	templates  []*pack.Template
	texts      []text  // of contains:
	fields     []field // the templates' holes, then the labelled fields
	holes      int
	actor      int // the field that names the actor, or -1
	period     float64
	labels     memo[[]labelMatch] // by a line's phrase
	folds      memo[string]
	answers    memo[bool]
	positions  int     // the highest position that a field reads
	ruleFields [][]int // for each rule, the fields that it reads
}

type field struct {
	name    string
	spec    pack.Field
	kind    string
	labels  []string // folded
	choices []string // folded
	initial value    // when a line lacks it

	compared  [][]string // the literals that a text is compared with, for each comparison
	unit      string     // of a number, so far in this log
	labelUnit string     // that an expectation's label names, for numbers printed without one
	decimals  int        // that every number so far in this log has had; 0 before the first, and -1 if they differ or have none
	end       string     // "from" or "to", if a text's label names that side of a change

	comparedTexts *memo[comparedText]
	choicesIn     *memo[uint64]
	flagged       *memo[bool]
}

// value is one field of one line.
type value struct {
	known   bool
	printed bool    // the line has the field, so this is not its default
	number  float64 // also 0 or 1 for a bool
	text    string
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
		for _, wanted := range pack.Texts(spec.Contains) {
			s.texts = append(s.texts, text{[]byte(wanted), wanted == strings.ToLower(wanted)})
		}
		for _, f := range spec.Fields {
			if s.fieldIndex(f.Key.Text) < 0 {
				s.fields = append(s.fields, newField(p, f.Key.Text, f.Value))
			}
			s.positions = max(s.positions, f.Value.Position)
		}
		if len(s.tags) == 0 && len(s.templates) == 0 {
			s.findRuleFields()
		}
		s.actor = s.fieldIndex("actor")
		all[i] = s
	}
	return all
}

func (s *Signal) findRuleFields() {
	for _, rule := range s.Pack.Rules {
		words := rule.Words()
		var read []int
		for i, f := range s.fields {
			if words[strings.ToLower(f.name)] {
				read = append(read, i)
			}
		}
		if read != nil {
			s.ruleFields = append(s.ruleFields, read)
		}
	}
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
			if s.fieldIndex(hole.Name) >= 0 {
				continue
			}
			f := field{name: hole.Name, kind: pack.TypeNumber}
			if hole.Type != pack.TypeNumber {
				f.readAsText(s.Pack)
			}
			s.fields = append(s.fields, f)
		}
	}
	s.holes = len(s.fields)
}

func newField(p *pack.Pack, name string, spec pack.Field) field {
	f := field{name: name, spec: spec, kind: spec.Kind(), labels: foldAll(spec.LabelsOr(name)), choices: foldAll(pack.Texts(spec.Choices))}
	f.choicesIn, f.flagged = new(memo[uint64]), new(memo[bool])
	if f.unit = spec.Unit; f.kind == pack.TypeText {
		f.readAsText(p)
	}
	if spec.Unit != "" {
		f.labelUnit = unitOfLabel(f.firstLabel())
	}
	if f.kind != pack.TypeNumber && len(f.labels) == 1 {
		if label, end := cutChange(f.firstLabel()); end == ".from" || end == ".to" {
			f.labels, f.end = append(f.labels, fold(label)), end[1:]
		}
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

func (f *field) readAsText(p *pack.Pack) {
	f.kind, f.compared, f.comparedTexts = pack.TypeText, p.ComparedTexts(f.name), new(memo[comparedText])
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
		return len(c.Text) == len(category) && strings.EqualFold(c.Text, category) || c.Text == pack.AnyCategory && category != ingest.NoteCategory
	})
}

func (s *Signal) fitsVerbosity(verbosity string) bool {
	return s.Spec.Verbosity == nil || slices.ContainsFunc(s.Spec.Verbosity, func(v pack.Scalar) bool {
		return strings.EqualFold(v.Text, cmp.Or(verbosity, "Log"))
	})
}
