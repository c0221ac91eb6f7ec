package signals

import (
	"cmp"
	"math"
	"math/bits"
	"regexp"
	"strconv"
	"strings"

	"tracecheck/grammar"
	"tracecheck/internal/lang"
	"tracecheck/internal/pack"
)

// read turns a value of a line into the type of a field.
func (s *Signal) read(r *reading, f *field, line *grammar.Line, found *grammar.Field) (value, *lang.Message) {
	if found.IsNumber && f.kind == pack.TypeNumber {
		return s.readNumber(r, f, line, found)
	}
	if start, end := found.Span(); r.unfinished && end > 0 && (start == end || f.kind != pack.TypeNumber) {
		r.noteCut(f, line.Body[start:end], endsLine(line.Body[end:]))
	}
	if f.kind != pack.TypeNumber {
		return s.readWord(f, line, found)
	} else if strings.ContainsAny(found.Text, "0123456789") {
		return value{}, f.notOneNumber(found.Text)
	}
	return value{}, nil
}

// readNumber is the one way in which a number of a line becomes that of a field, whether a label, a position or a hole found it.
func (s *Signal) readNumber(r *reading, f *field, line *grammar.Line, found *grammar.Field) (value, *lang.Message) {
	start, end := found.Span()
	if end > 0 {
		r.noteCut(f, line.Body[start:end], r.unfinished && endsLine(line.Body[end:]))
	}
	v := value{known: true, number: found.Number, text: found.Text}
	if problem := f.noteDigits(v); problem != nil {
		return v, problem
	}
	return v, s.unitProblem(f, found)
}

// maxDigits is the most that DuckDB's widest integer always holds.
const maxDigits = 38

// noteDigits keeps track of whether a field must be stored as an integer. A float cannot tell two ids of 17 digits
// apart, and an integer cannot hold a fraction, so a field that has both kinds of number is refused.
func (f *field) noteDigits(v value) *lang.Message {
	switch isLong := v.text != ""; {
	case isLong && (f.hasFractions || len(v.text) > maxDigits), !isLong && f.isLong && !isSmallInteger(v.number):
		return lang.Messagef("%s has both fractions and numbers of over 15 digits, or over 38 digits, and cannot be compared exactly; read it as text", f.describe())
	case isLong:
		f.isLong = true
	case !f.hasFractions:
		f.hasFractions = !isSmallInteger(v.number)
	}
	return nil
}

func isSmallInteger(x float64) bool { return x == math.Trunc(x) && math.Abs(x) < 1<<53 }

// isNumeric reports whether a value is a number, or text that a person would take for one.
func isNumeric(found *grammar.Field) bool { return found.IsNumber || found.Doubt != grammar.Whole }

// endsLine reports whether the rest of a line after a value is empty, or only what a longer number would go on with.
func endsLine(rest string) bool { return strings.Trim(rest, ".,eE+-") == "" }

var arrow = regexp.MustCompile(`\s*(?:-+>|=+>|>>|[→⇒➜➔⟶])\s*`)

func (s *Signal) readWord(f *field, line *grammar.Line, found *grammar.Field) (value, *lang.Message) {
	text := found.Text
	_, end := found.Span()
	switch {
	case found.IsNumber:
		text = numberAsText(f, line, found)
	case f.end != "":
		sides := arrow.Split(text, -1)
		if text = sides[0]; len(sides) == 1 {
			return value{}, nil
		} else if f.end == "to" {
			text = sides[len(sides)-1]
		}
	case found.Bound:
	case firstSolid(strings.TrimLeft(line.Body[end:], ")]")) == ':', f.spec.AnyValue && !strings.ContainsAny(text, "0123456789"):
		return value{}, nil // "State BP_Bot_C_0: Stuck", or "hash mismatch"
	}
	switch {
	case len(f.choices) > 0:
		if choices := s.choicesIn(f, text); bits.OnesCount64(choices) == 1 {
			return f.asCompared(f.chosen(choices))
		}
		return value{}, lang.Messagef("%s is %q, which is none of %s", f.describe(), strings.Clone(text), strings.Join(pack.Texts(f.spec.Choices), ", "))
	case f.kind == pack.TypeText:
		return f.asCompared(text)
	}
	return s.readYesOrNo(f, found, text)
}

// numberAsText keeps the digits of an id such as 007 or 12ab. It gives 5.50 as 5.5, unless a rule looks for '5.50'.
func numberAsText(f *field, line *grammar.Line, found *grammar.Field) string {
	start, end := found.Span()
	printed, plain := line.Body[start:end], cmp.Or(found.Text, strconv.FormatFloat(found.Number, 'f', -1, 64))
	if grammar.UnitOf(found.Unit).Name == "" && strings.HasPrefix(line.Body[end:], found.Unit) {
		printed += found.Unit
	}
	for _, literals := range f.compared {
		for _, literal := range literals {
			if literal == plain || strings.EqualFold(literal, printed) {
				return literal
			}
		}
	}
	if len(f.choices) > 0 || printed == "" || strings.ContainsAny(printed, ".,+") {
		return plain
	}
	return printed
}

func (s *Signal) readYesOrNo(f *field, found *grammar.Field, text string) (value, *lang.Message) {
	first, rest, _ := strings.Cut(text, " ")
	yes, ok := truth(first)
	if found.IsNumber {
		yes, ok = found.Number != 0, !f.spec.Answer || found.Number == 0 || found.Number == 1 || found.Bound
	} else if isUnknown(first) && found.Bound && (f.kind == pack.TypeFlag || f.spec.Answer) {
		ok = true
	}
	switch {
	case !found.IsNumber && (rest != "" || !ok) && arrow.MatchString(text):
		return value{}, lang.Messagef("%s changes from one value to another; read %s.to%s or %[2]s.from%[3]s", f.describe(), f.firstLabel(), "")
	case ok && yes, !ok && f.kind == pack.TypeFlag:
		return value{known: true, number: 1}, nil
	case !ok && f.spec.Required() && s.skipsOthers() && found.Bound:
		return value{}, lang.Messagef("%s is %q, which is not a yes or a no", f.describe(), strings.Clone(text))
	}
	return value{known: ok}, nil
}

func (f *field) chosen(choices uint64) string {
	return f.spec.Choices[bits.TrailingZeros64(choices)].Text
}

// readPosition reads a line's nth number. Text such as 1,250 has a place too, so that the next number is not read for it.
func (s *Signal) readPosition(r *reading, f *field, line *grammar.Line) (value, *lang.Message) {
	left := f.spec.Position
	for i := range line.Fields {
		switch found := &line.Fields[i]; {
		case found.IsNumber:
			if left--; left == 0 && found.Doubt == grammar.Size && s.positions == 1 {
				return value{}, f.doubtProblem(line, found)
			} else if left == 0 {
				return s.read(r, f, line, found)
			}
		case found.Doubt != grammar.Unclear:
		default: // a signal that reads several positions expects "100 200 300" to be several numbers
			for group := range strings.FieldsSeq(found.Text) {
				number, ok := grammar.ParseNumber(group)
				if !ok || s.positions == 1 {
					return value{}, f.doubtProblem(line, found)
				} else if left--; left == 0 {
					return value{known: true, number: number}, nil
				}
			}
		}
	}
	return value{}, nil
}

// IsLoneWord reports whether a value is a word with no label that is not the line's actor.
func IsLoneWord(line *grammar.Line, found *grammar.Field) bool {
	return !found.IsNumber && found.Phrase == "" && found.Text != "" && found.Text != line.Actor
}

func (f *field) readLoneWord(line *grammar.Line) (value, *lang.Message) {
	left := max(f.spec.Nth, 1)
	for i := range line.Fields {
		if !IsLoneWord(line, &line.Fields[i]) {
			continue
		}
		if left--; left == 0 {
			return f.asCompared(line.Fields[i].Text)
		}
	}
	return value{}, nil
}
