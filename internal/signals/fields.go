package signals

import (
	"cmp"
	"fmt"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"tracecheck/grammar"
	"tracecheck/internal/lang"
	"tracecheck/internal/pack"
)

// reading is the result of reading a signal's labelled fields from a line.
type reading struct {
	found   int           // how many fields the line has
	problem *lang.Message // why the line cannot be read; nil if it can
	missing bool          // the problem is a field that the line lacks
	// sideless is a problem that stands only if a line with no side proves to be of this side.
	sideless     *lang.Message
	sidelessSide grammar.Side
}

// candidate is the best place so far for one field in one line.
type candidate struct {
	rank   int // 0 is none
	index  int
	seen   int  // occurrences of the label, for nth
	rival  int  // the index of a later place that is as good, or 0
	vector bool // the label is that of a vector
}

// The parts of a rank.
const (
	anyLabel   = 1
	wholeLabel = 2
	rightType  = 4
)

func (s *Signal) readFields(line *grammar.Line, values []value, best []candidate) (r reading) {
	s.locate(line, best)
	for i := s.holes; i < len(s.fields); i++ {
		f, problem := &s.fields[i], (*lang.Message)(nil)
		switch {
		case f.spec.Position > 0:
			values[i] = nthNumber(line, f.spec.Position)
		case len(f.labels) == 0:
			values[i], problem = s.findChoice(f, line)
		case best[i].rank > 0:
			if problem = cmp.Or(s.rivalProblem(f, line, best[i]), s.numberProblem(f, line, best[i])); problem == nil {
				values[i], problem = s.read(f, &line.Fields[best[i].index])
			}
		case best[i].vector:
			problem = lang.Messagef("%s is a vector; print one number, or read a part such as %s.X", f.describe(), f.firstLabel())
		case f.kind == pack.TypeFlag:
			values[i] = s.findFlag(f, line)
		}
		if values[i].known || problem != nil {
			r.found++
		} else {
			values[i] = f.initial
			r.noteMissing(f, line.Side)
		}
		if problem != nil && r.problem == nil {
			r.problem = problem
		}
	}
	return r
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
	} else if strings.HasPrefix(f.name, "[") { // an expectation's, which its writer never sees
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
		if found.Phrase == "" {
			continue
		}
		for _, m := range s.match(found.Phrase) {
			f, c, rank := &s.fields[m.field], &best[m.field], anyLabel
			if m.part {
				c.vector = f.kind == pack.TypeNumber
				continue
			}
			// In "State: Falling Speed: 3", the words before Speed are the value of State.
			if m.whole || index > 0 && m.lead == line.Fields[index-1].Text {
				rank += wholeLabel
			}
			if found.IsNumber == (f.kind == pack.TypeNumber) {
				rank += rightType
			}
			if c.seen++; f.spec.Nth == c.seen || f.spec.Nth == 0 && rank > c.rank {
				c.rank, c.index, c.rival = rank, index, 0
			} else if f.spec.Nth == 0 && rank == c.rank && rank&rightType != 0 {
				c.rival = index
			}
		}
	}
}

func (s *Signal) read(f *field, found *grammar.Field) (value, *lang.Message) {
	text := found.Text
	if found.IsNumber && f.kind != pack.TypeNumber {
		text = strconv.FormatFloat(found.Number, 'f', -1, 64)
	}
	switch {
	case f.kind == pack.TypeNumber && found.IsNumber:
		return value{known: true, number: found.Number}, f.unitProblem(found.Unit)
	case f.kind == pack.TypeNumber && strings.ContainsAny(text, "0123456789"):
		return value{}, lang.Messagef("%s is %q, which is not plainly one number; print it as 1234.5", f.describe(), text)
	case f.kind == pack.TypeNumber:
		return value{}, nil
	case len(f.choices) > 0:
		if choices := s.choicesIn(f, text); bits.OnesCount64(choices) == 1 {
			return f.chosen(choices), nil
		}
		return value{}, lang.Messagef("%s is %q, which is none of %s", f.describe(), text, strings.Join(pack.Texts(f.spec.Choices), ", "))
	case f.kind == pack.TypeText:
		return f.asCompared(text)
	}
	first, _, _ := strings.Cut(text, " ")
	yes, ok := truth(first)
	if found.IsNumber {
		yes, ok = found.Number != 0, true
	}
	if yes || !ok && f.kind == pack.TypeFlag {
		return value{known: true, number: 1}, nil
	}
	return value{known: ok}, nil
}

func (f *field) chosen(choices uint64) value {
	return value{known: true, text: f.spec.Choices[bits.TrailingZeros64(choices)].Text}
}

func nthNumber(line *grammar.Line, n int) value {
	for _, found := range line.Fields {
		if !found.IsNumber {
			continue
		}
		if n--; n == 0 {
			return value{known: true, number: found.Number}
		}
	}
	return value{}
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
		v := f.chosen(choices)
		if line.Actor == v.text { // "[tag] 답면 | …" names no actor
			line.Actor = ""
		}
		return v, nil
	}
	return value{}, lang.Messagef("has more than one of the words for %s", f.name)
}

func (s *Signal) findFlag(f *field, line *grammar.Line) (v value) {
	flags := func(words string) bool {
		return slices.ContainsFunc(strings.Fields(words), func(word string) bool {
			return slices.Contains(f.labels, s.folded(word)) || slices.Contains(f.labels, s.folded(words))
		})
	}
	s.looseWords(line, func(words string) {
		if words != "" && f.flagged.get(words, flags) {
			v = value{known: true, number: 1}
		}
	})
	return v
}
