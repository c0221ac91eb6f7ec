package signals

import (
	"cmp"
	"slices"
	"strings"

	"tracecheck/grammar"
	"tracecheck/internal/lang"
	"tracecheck/internal/pack"
)

// A value that could be judged wrongly is refused: its line is unreadable, and says why.

func (f *field) notOneNumber(text string) *lang.Message {
	return lang.Messagef("%s is %q, which is not plainly one number; print it as 1234.5", f.describe(), strings.Clone(text))
}

// doubtProblem words the grammar's doubt about a value. It is nil if there is none.
func (f *field) doubtProblem(line *grammar.Line, found *grammar.Field) *lang.Message {
	start, end := found.Span()
	switch found.Doubt {
	case grammar.Whole:
		return nil
	case grammar.Changes:
		label, part := cutChange(cmp.Or(found.Alias, f.name+".from"))
		return lang.Messagef("%s changes from one value to another; read %s.to%s or %[2]s.from%[3]s",
			f.describe(), strings.Clone(label), strings.Clone(strings.TrimPrefix(part, ".from")))
	case grammar.Several, grammar.Size:
		if found.Key != "" {
			return lang.Messagef("%s has several numbers; print one, or read a part such as %s.X or %[2]s.2", f.describe(), strings.Clone(found.Key))
		}
	case grammar.Indexed:
		return lang.Messagef("%s could be %s or the number after it; to read that one, write the label as %q",
			f.describe(), strings.Clone(line.Body[start:end]), found.Phrase+" "+line.Body[start:end])
	case grammar.Unclear, grammar.Code:
	}
	return f.notOneNumber(line.Body[start:found.End()])
}

// asCompared reads text as the literal that the pack compares it with, if they differ only in case or
// by an enum's name, as EState::Stuck does from 'stuck'. It doubts text that holds the literal among other words.
func (f *field) asCompared(text string) (value, *lang.Message) {
	if f.compared == nil {
		return value{known: text != "", text: text}, nil
	}
	result := f.comparedTexts.get(text, func(text string) (r comparedText) {
		r.value, r.problem = f.compare(text)
		return r
	})
	return result.value, result.problem
}

type comparedText struct {
	value   value
	problem *lang.Message
}

func (f *field) compare(text string) (value, *lang.Message) {
	read, among := "", ""
	for _, literals := range f.compared {
		alike := slices.IndexFunc(literals, func(literal string) bool { return isAlike(literal, text) })
		switch {
		case alike < 0:
			if i := slices.IndexFunc(literals, func(literal string) bool { return isAmongWords(literal, text) }); i >= 0 {
				among = literals[i]
			}
		case read == "" && slices.Contains(literals, text):
			read = text
		case read == "":
			read = literals[alike]
		case !slices.Contains(literals, read):
			return value{}, lang.Messagef("%s is compared with both '%s' and '%s'; spell the word one way in the rules", f.describe(), read, literals[alike])
		}
	}
	if read == "" && among != "" && len(f.choices) == 0 {
		return value{}, lang.Messagef("%s is %q, which holds '%s' but is not that; compare it with LIKE '%%%[3]s%%', or LIKE '%[3]s' for exactly that",
			f.describe(), text, among)
	}
	f.noteWord(cmp.Or(read, withoutEnum(text)))
	return value{known: text != "", text: cmp.Or(read, text)}, nil
}

func isAlike(literal, text string) bool {
	return text != "" && (strings.EqualFold(literal, text) ||
		strings.EqualFold(literal, withoutEnum(text)) || strings.EqualFold(withoutEnum(literal), text))
}

func isAmongWords(literal, text string) bool {
	return literal != "" && len(text) > len(literal) && strings.Contains(spacedWords(text), spacedWords(literal))
}

// withoutEnum drops the "EState::" that UEnum::GetValueAsString prints.
func withoutEnum(text string) string {
	if enum, name, found := strings.Cut(text, "::"); found && !strings.Contains(enum, " ") {
		return name
	}
	return text
}

func spacedWords(text string) string {
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !isWordRune(r) })
	return " " + strings.Join(words, " ") + " "
}

// rivalProblem doubts a field whose label fits two different values of a line equally well.
// The first of two with the same label is taken only by a signal that reads another of them by nth.
func (s *Signal) rivalProblem(f *field, line *grammar.Line, c candidate) *lang.Message {
	if c.rival == 0 {
		return nil
	}
	first, second := &line.Fields[c.index], &line.Fields[c.rival]
	switch {
	case first.Number == second.Number && first.Text == second.Text:
		return nil
	case first.Alias != "" && first.Alias == second.Phrase:
		return lang.Messagef("%s could be the number before it or the one after it; print it as %s=1.5", f.describe(), f.firstLabel())
	case c.rank&wholeLabel == 0 && first.Phrase != second.Phrase && first.Alias == "" && second.Alias == "":
		return lang.Messagef("%s could be %q or %q; write the whole label", f.describe(), strings.Clone(first.Key), strings.Clone(second.Key))
	case slices.ContainsFunc(s.fields, func(other field) bool { return other.spec.Nth > 1 && slices.Equal(other.labels, f.labels) }):
		return nil
	case s.Pack.IsOneLiners():
		return lang.Messagef("has %s more than once; choose one, as in %[1]s (nth 2)", f.describe())
	}
	return lang.Messagef("has %s more than once; choose one with `nth: 1` or `nth: 2`", f.describe())
}

// numberProblem doubts a number's place that holds something else: a part of a value, a yes, or whatever
// follows the "label=" of a required field. Such a line must not be skipped as another message.
func (s *Signal) numberProblem(f *field, line *grammar.Line, c candidate) *lang.Message {
	found := &line.Fields[c.index]
	if found.IsNumber && s.readsPart(line, c) {
		return nil
	} else if yes, _ := truth(found.Text); yes || !found.IsNumber && f.spec.Required() && (found.Bound || isUnknown(found.Text)) {
		return lang.Messagef("%s is %q, which is not a number", f.describe(), strings.Clone(found.Text))
	}
	return f.doubtProblem(line, found)
}

// readsPart reports whether a signal means to read the first of a label's numbers. It does if it names
// that part, as in Shield.from or Pos.X, or if it reads the others too, as in Shield.2.
func (s *Signal) readsPart(line *grammar.Line, c candidate) bool {
	found, later := &line.Fields[c.index], line.Fields[c.index+1:]
	if c.byAlias && (found.Doubt != grammar.Changes || strings.Contains(found.Alias, ".from")) && strings.Contains(found.Alias, ".") {
		return true
	}
	return s.positions > 1 || s.positions > 0 && found.Doubt == grammar.Indexed || found.Doubt == grammar.Changes && strings.HasSuffix(found.Phrase, " from") ||
		slices.ContainsFunc(later[:min(2, len(later))], func(next grammar.Field) bool {
			return (next.Phrase == found.Phrase+".2" || next.Phrase == found.Phrase+".3") && s.match(next.Phrase) != nil
		})
}

// firstSolid returns the first byte that is no space, or 0.
func firstSolid(text string) byte {
	for i := range len(text) {
		if text[i] != ' ' {
			return text[i]
		}
	}
	return 0
}

// skipsOthers reports whether a line that lacks a field is another message, and not unreadable.
func (s *Signal) skipsOthers() bool { return s.Spec.Loose || len(s.tags) == 0 && len(s.templates) == 0 }

// noteCut doubts a value that ends a file with no line end, since the game may have been writing it. A number is whole
// if it has as many decimals as all before it, and text is unless it is the start of a word that a rule looks for.
func (r *reading) noteCut(f *field, text string, endsLine bool) {
	if !r.unfinished && (f.decimals < 0 || f.decimals > 0 && f.decimals < len(text) && text[len(text)-f.decimals] == '.') {
		return
	}
	decimals := -1
	if point := strings.IndexByte(text, '.'); point >= 0 && f.kind == pack.TypeNumber {
		decimals = len(text) - point
	}
	isWhole := decimals > 0 && decimals == f.decimals
	if f.decimals != 0 && !isWhole {
		decimals = -1
	}
	if f.decimals = decimals; !r.unfinished || !endsLine || isWhole {
		return
	}
	startsLiteral := func(literal string) bool {
		return len(literal) > len(text) && strings.EqualFold(literal[:len(text)], text)
	}
	if f.kind == pack.TypeNumber || slices.ContainsFunc(slices.Concat(f.compared...), startsLiteral) {
		r.cut = true
		r.valueProblem = lang.Messagef("%s is %q at the very end of the file, which has no line end, so it may be cut; if it is whole, add a line end",
			f.describe(), strings.Clone(text))
		r.note(r.valueProblem)
	}
}
