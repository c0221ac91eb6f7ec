package signals

import (
	"cmp"
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"tracecheck/grammar"
	"tracecheck/internal/lang"
	"tracecheck/internal/pack"
)

// reading is the result of reading a signal's fields from a line.
type reading struct {
	found   int           // how many labelled fields the line has
	problem *lang.Message // why the line cannot be read; nil if it can
	missing bool          // the problem is a field that the line lacks
	// doubted is the first labelled field that the line has and that could not be read, and valueProblem says why.
	doubted      *field
	valueProblem *lang.Message
	// unfinished says that the line ends its file without a line end, and cut that this is the problem.
	unfinished, cut bool
	// sideless is a problem that stands only if a line with no side proves to be of this side.
	sideless     *lang.Message
	sidelessSide grammar.Side
}

// note keeps the first problem.
func (r *reading) note(problem *lang.Message) { r.problem = cmp.Or(r.problem, problem) }

// candidate is the best place so far for one field in one line.
type candidate struct {
	rank    int // 0 is none
	index   int
	seen    int  // occurrences of the label, for nth
	rival   int  // the index of a later place that is as good, or 0
	vector  bool // the label is that of a vector
	byAlias bool // the label is the value's Alias
}

// The parts of a rank.
const (
	anyLabel   = 1
	wholeLabel = 2
	rightType  = 4
)

func (s *Signal) readFields(r *reading, line *grammar.Line, values []value, best []candidate) {
	s.locate(line, best)
	for i := s.holes; i < len(s.fields); i++ {
		f := &s.fields[i]
		v, problem := s.readField(r, f, line, best[i])
		if !v.known && problem == nil && !f.spec.Answer {
			problem = s.unreadLabelProblem(f, line, best[i])
		}
		if line.Unread != "" && problem == nil {
			problem = f.tooLongProblem(line, v.known)
		}
		if v.printed = v.known || problem != nil; !v.printed {
			values[i] = f.initial
			r.noteMissing(f, line.Side)
			continue
		}
		if values[i], r.found = v, r.found+1; problem != nil {
			r.note(problem)
			r.doubted, r.valueProblem = cmp.Or(r.doubted, f), cmp.Or(r.valueProblem, problem)
		}
	}
}

// readField returns an unknown value and no problem if the line seems to lack the field.
func (s *Signal) readField(r *reading, f *field, line *grammar.Line, c candidate) (value, *lang.Message) {
	switch {
	case f.kind == pack.TypeNumber && c.rank > 0 && c.rival == 0 && f.spec.Position == 0 && line.Fields[c.index].IsNumber && line.Fields[c.index].Doubt == grammar.Whole:
		return s.readNumber(r, f, line, &line.Fields[c.index]) // the usual case
	case f.spec.Position > 0:
		return s.readPosition(r, f, line)
	case f.spec.LoneWord:
		return f.readLoneWord(line)
	case len(f.labels) == 0:
		return s.findChoice(f, line)
	case c.rank == 0 && c.vector:
		return value{}, lang.Messagef("%s is a vector; print one number, or read a part such as %s.X", f.describe(), f.firstLabel())
	case c.rank == 0 && f.kind == pack.TypeFlag:
		return s.findFlag(f, line), nil
	case c.rank == 0:
		return value{}, nil
	}
	problem := s.rivalProblem(f, line, c)
	if problem == nil && f.kind == pack.TypeNumber {
		problem = s.numberProblem(f, line, c)
	}
	if problem != nil {
		return value{}, problem
	}
	return s.read(r, f, line, &line.Fields[c.index])
}

func (r *reading) noteMissing(f *field, side grammar.Side) {
	only := grammar.Side(f.spec.RequiredOn)
	if !f.spec.Required() || only != grammar.NoSide && side != grammar.NoSide && side != only {
		return
	}
	problem := lang.Messagef("lacks %s", f.describe())
	if len(f.labels) == 0 && len(f.choices) > 0 {
		problem = lang.Messagef("has none of the words for %s (%s)", f.name, strings.Join(pack.Texts(f.spec.Choices), ", "))
	}
	if only != grammar.NoSide && side == grammar.NoSide {
		r.sideless, r.sidelessSide = problem, only
	} else if !r.missing {
		r.problem, r.missing = problem, true
	}
}

func (f *field) firstLabel() string { return f.spec.LabelsOr(f.name)[0] }

func (f *field) describe() string {
	if len(f.spec.Labels) == 0 {
		return f.name
	} else if strings.HasPrefix(f.name, "[") || strings.EqualFold(f.name, f.spec.Labels[0].Text) { // an expectation has labels, and no names
		return f.spec.Labels[0].Text
	}
	return fmt.Sprintf("%s (%s)", f.spec.Labels[0].Text, f.name)
}

// locate finds each labelled field. A value of the right type beats one of
// the wrong type, then a whole label beats last words, then the first wins.
func (s *Signal) locate(line *grammar.Line, best []candidate) {
	clear(best)
	for index := range line.Fields {
		found := &line.Fields[index]
		var byPhrase, byAlias []labelMatch
		if found.Phrase != "" {
			byPhrase = s.match(found.Phrase)
		}
		if found.Alias != "" {
			byAlias = s.match(found.Alias)
		} else if found.Unit != "" && byPhrase == nil && (len(found.Unit) > 2 || grammar.UnitOf(found.Unit).Name == "") { // 35dmg, or "at 60 fps"
			byAlias = s.match(found.Unit)
		}
		for _, m := range byAlias {
			s.consider(line, index, m, &best[m.field], true)
		}
		for _, m := range byPhrase {
			if byAlias == nil || !slices.ContainsFunc(byAlias, func(other labelMatch) bool { return other.field == m.field && !other.part }) {
				s.consider(line, index, m, &best[m.field], false)
			}
		}
	}
}

// consider makes a value the candidate for a field, if it is better than the one so far.
func (s *Signal) consider(line *grammar.Line, index int, m labelMatch, c *candidate, byAlias bool) {
	f, found, rank := &s.fields[m.field], &line.Fields[index], anyLabel
	if m.part {
		c.vector = f.kind == pack.TypeNumber
		return
	}
	if f.spec.Nth > 0 && s.Spec.Loose && !(m.whole || s.folded(found.Key) == f.labels[0]) {
		return // scan counts only the values that it shows under this label
	}
	// In "State: Falling Speed: 3", the words before Speed are the value of State.
	if m.whole || index > 0 && m.lead == line.Fields[index-1].Text {
		rank += wholeLabel
	}
	// Text such as 1,250 counts as a number here, so that it is refused and not passed over for another label's number.
	isNumber := found.IsNumber || f.kind == pack.TypeNumber && isNumeric(found)
	if isNumber == (f.kind == pack.TypeNumber) || f.spec.AnyValue {
		rank += rightType
	} else if f.spec.Nth > 0 && s.Spec.Loose {
		return // scan counts a label's numbers and its texts apart
	}
	if c.seen++; f.spec.Nth == c.seen || f.spec.Nth == 0 && rank > c.rank {
		c.rank, c.index, c.rival, c.byAlias = rank, index, 0, byAlias
	} else if f.spec.Nth == 0 && rank == c.rank && rank&rightType != 0 && (c.rival == 0 || found.Number != line.Fields[c.index].Number || found.Text != line.Fields[c.index].Text) {
		c.rival = index
	}
}

// looseWords calls visit with the words of a line that label nothing.
func (s *Signal) looseWords(line *grammar.Line, visit func(string)) {
	for i := range line.Fields {
		found := &line.Fields[i]
		switch {
		case !found.IsNumber && found.Phrase == "":
			visit(found.Text)
		case !found.IsNumber && !s.answers.get(found.Text, isAnswer):
			visit(found.Phrase + " " + found.Text)
		case strings.IndexByte(found.Phrase, ' ') >= 0:
			if matches := s.match(found.Phrase); matches != nil && !matches[0].part {
				visit(matches[0].lead)
			}
		}
	}
}

func (s *Signal) findChoice(f *field, line *grammar.Line) (value, *lang.Message) {
	var choices uint64
	s.looseWords(line, func(words string) { choices |= s.choicesIn(f, words) })
	for _, tag := range line.Tags[min(1, len(line.Tags)):] {
		if choices == 0 && s.choice(f, tag) >= 0 {
			choices = s.choicesIn(f, tag)
		}
	}
	switch bits.OnesCount64(choices) {
	case 0:
		return value{}, nil
	case 1:
		word := f.chosen(choices)
		if line.Actor == word { // "[tag] 답면 | …" names no actor
			line.Actor = ""
		}
		return f.asCompared(word)
	}
	return value{}, lang.Messagef("has more than one of the words for %s", f.name)
}

func (s *Signal) findFlag(f *field, line *grammar.Line) (v value) {
	hasLabel := func(words string) bool {
		return slices.ContainsFunc(strings.Fields(words), func(word string) bool {
			return slices.Contains(f.labels, s.folded(word)) || slices.Contains(f.labels, s.folded(words))
		})
	}
	s.looseWords(line, func(words string) { v.known = v.known || words != "" && f.flagged.get(words, hasLabel) })
	for _, tag := range line.Tags[min(1, len(line.Tags)):] {
		v.known = v.known || f.flagged.get(tag, hasLabel)
	}
	if v.known = v.known || s.hasWordInSentence(f, line); v.known {
		v.number = 1
	}
	return v
}

// hasWordInSentence finds the Stuck of "Stuck at 5", but not of "Stuck count 0", which is another label.
func (s *Signal) hasWordInSentence(f *field, line *grammar.Line) bool {
	for _, end := range f.places(line.Body) {
		if !startsOtherLabel(line.Body[end:]) && !s.isInOtherLabel(f, line, end) {
			return true
		}
	}
	return false
}
