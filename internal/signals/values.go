package signals

import (
	"cmp"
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
		return f.readNumber(r, line, found)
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

func (f *field) readNumber(r *reading, line *grammar.Line, found *grammar.Field) (value, *lang.Message) {
	if start, end := found.Span(); end > 0 {
		r.noteCut(f, line.Body[start:end], r.unfinished && endsLine(line.Body[end:]))
	}
	return value{known: true, number: found.Number}, f.unitProblem(cmp.Or(found.Unit, f.labelUnit))
}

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
	case IsBound(line, found):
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
	return s.readYesOrNo(f, line, found, text)
}

// numberAsText keeps the digits of an id such as 007 or 12ab. It gives 5.50 as 5.5, unless a rule looks for '5.50'.
func numberAsText(f *field, line *grammar.Line, found *grammar.Field) string {
	start, end := found.Span()
	printed, plain := line.Body[start:end], strconv.FormatFloat(found.Number, 'f', -1, 64)
	if sameUnits[found.Unit] == "" && strings.HasPrefix(line.Body[end:], found.Unit) {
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

func (s *Signal) readYesOrNo(f *field, line *grammar.Line, found *grammar.Field, text string) (value, *lang.Message) {
	first, rest, _ := strings.Cut(text, " ")
	yes, ok := truth(first)
	if found.IsNumber {
		yes, ok = found.Number != 0, !f.spec.Answer || found.Number == 0 || found.Number == 1 || IsBound(line, found)
	} else if isUnknown(first) && IsBound(line, found) && (f.kind == pack.TypeFlag || f.spec.Answer) {
		ok = true
	}
	switch {
	case !found.IsNumber && (rest != "" || !ok) && arrow.MatchString(text):
		return value{}, lang.Messagef("%s changes from one value to another; read %s.to%s or %[2]s.from%[3]s", f.describe(), f.firstLabel(), "")
	case ok && yes, !ok && f.kind == pack.TypeFlag:
		return value{known: true, number: 1}, nil
	case !ok && f.spec.Required() && s.skipsOthers() && IsBound(line, found):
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
		found := &line.Fields[i]
		if found.IsNumber {
			if left--; left == 0 {
				return s.read(r, f, line, found)
			}
			continue
		} else if !severalDigitGroups.MatchString(found.Text) || strings.Contains(found.Text, ":") || strings.Count(found.Text, ".") > 1 {
			continue // a time of day and a version have no place
		}
		// A signal that reads several positions expects "100 200 300" to be several numbers.
		groups := strings.Fields(found.Text)
		for _, group := range groups {
			number, ok := grammar.ParseNumber(group)
			if !ok || s.positions == 1 {
				return value{}, f.notOneNumber(found.Text)
			} else if left--; left == 0 {
				return value{known: true, number: number}, nil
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
