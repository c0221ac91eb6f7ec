package signals

import (
	"strings"
	"unicode"

	"tracecheck/grammar"
	"tracecheck/internal/lang"
	"tracecheck/internal/pack"
)

// A value that could be judged wrongly is refused: its line is unreadable, and says why.

// sameUnits names each unit of a measure that has several, by its commonest spelling.
var sameUnits = func() map[string]string {
	units := map[string]string{}
	for _, spellings := range []string{
		"mm", "cm uu units", "m", "km", "cm/s uu/s", "m/s", "km/h", "us", "ms", "s sec secs second seconds 초", "min",
		"deg ° degrees 도", "rad", "KB", "MB", "GB",
	} {
		for spelling := range strings.FieldsSeq(spellings) {
			units[spelling], _, _ = strings.Cut(spellings, " ")
		}
	}
	return units
}()

// unitProblem holds a field to the unit that its rule states, or else to the first that the log gives it.
func (f *field) unitProblem(unit string) *lang.Message {
	if unit == "" || unit == f.unit || sameUnits[unit] == "" {
		return nil
	} else if sameUnits[f.unit] == "" {
		f.unit = strings.Clone(unit)
	}
	switch {
	case sameUnits[unit] == sameUnits[f.unit]:
		return nil
	case f.unit == f.spec.Unit:
		return lang.Messagef("%s is in %s, but is compared with %s; write the limit in %[2]s", f.describe(), unit, f.unit)
	}
	return lang.Messagef("%s is in %s here, but in %s before; print it in one unit", f.describe(), unit, f.unit)
}

// asCompared reads text as the literal that the pack compares it with, if they differ only in case or
// by an enum's name, as EState::Stuck does from 'stuck'. It doubts text that holds the literal among other words.
func (f *field) asCompared(text string) (value, *lang.Message) {
	var alike, inside string
	for _, literal := range f.compared {
		switch {
		case literal == text:
			return value{known: text != "", text: text}, nil
		case literal == "":
		case strings.EqualFold(literal, text), strings.EqualFold(literal, withoutEnum(text)):
			alike = literal
		case strings.Contains(spacedWords(text), spacedWords(literal)):
			inside = literal
		}
	}
	if alike != "" {
		text = alike
	} else if inside != "" {
		return value{}, lang.Messagef("%s is %q, which holds '%s' but is not that; compare it with LIKE '%%%[3]s%%', or LIKE '%[3]s' for exactly that", f.describe(), text, inside)
	}
	return value{known: text != "", text: text}, nil
}

// withoutEnum drops the "EState::" that UEnum::GetValueAsString prints.
func withoutEnum(text string) string {
	if enum, name, found := strings.Cut(text, "::"); found && !strings.Contains(enum, " ") {
		return name
	}
	return text
}

func spacedWords(text string) string {
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return " " + strings.Join(words, " ") + " "
}

// rivalProblem doubts a field whose label fits two different values of a line equally well.
// A pack takes the first of two with the same label, and has nth for the other; an expectation has not.
func (s *Signal) rivalProblem(f *field, line *grammar.Line, c candidate) *lang.Message {
	if c.rival == 0 {
		return nil
	}
	first, second := &line.Fields[c.index], &line.Fields[c.rival]
	switch {
	case first.Number == second.Number && first.Text == second.Text:
		return nil
	case c.rank&wholeLabel == 0 && first.Phrase != second.Phrase:
		return lang.Messagef("%s could be %q or %q; write the whole label", f.describe(), first.Key, second.Key)
	case s.Spec.Loose:
		return lang.Messagef("has %s more than once; a pack can choose one with nth", f.describe())
	}
	return nil
}

// numberProblem doubts a number's place that holds something else: the first of (1, 2, 3), a yes, or,
// on a line that would otherwise be skipped as another message, whatever follows "label=".
func (s *Signal) numberProblem(f *field, line *grammar.Line, c candidate) *lang.Message {
	found := &line.Fields[c.index]
	if f.kind != pack.TypeNumber {
		return nil
	} else if found.IsNumber {
		return s.tupleProblem(f, line.Fields[c.index:])
	}
	if yes, _ := truth(found.Text); yes || f.spec.Required() && s.skipsOthers() && c.rank&wholeLabel != 0 && IsBound(line, found.Phrase) {
		return lang.Messagef("%s is %q, which is not a number", f.describe(), found.Text)
	}
	return nil
}

// tupleProblem allows the first of three to a signal that reads the others too.
func (s *Signal) tupleProblem(f *field, from []grammar.Field) *lang.Message {
	if len(from) < 3 || !strings.HasSuffix(from[2].Phrase, ".3") || from[2].Phrase != from[0].Phrase+".3" || s.match(from[1].Phrase) != nil || s.match(from[2].Phrase) != nil {
		return nil
	}
	return lang.Messagef("%s has three numbers; print one, or read the others too, as %s.2 and %[2]s.3", f.describe(), f.firstLabel())
}

// skipsOthers reports whether a line that lacks a field is another message, and not unreadable.
func (s *Signal) skipsOthers() bool { return s.Spec.Loose || len(s.tags) == 0 && len(s.templates) == 0 }
