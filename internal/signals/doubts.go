package signals

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"tracecheck/grammar"
	"tracecheck/internal/lang"
	"tracecheck/internal/pack"
)

// A value that could be judged wrongly is refused: its line is unreadable, and says why.

var sameUnits = pack.SameUnits

// labelInSeconds fits labels such as wait_s and WaitSeconds.
var labelInSeconds = regexp.MustCompile(`[_ ](?:s|secs?|seconds)$|[a-z](?:Secs?|Seconds)$`)

// unitOfLabel returns the unit of time that a label names, or "".
func unitOfLabel(label string) string {
	if labelInMilliseconds.MatchString(label) {
		return "ms"
	} else if labelInSeconds.MatchString(label) {
		return "s"
	}
	return ""
}

// unitProblem holds a field to the unit that its rule states, or else to the first that the log gives it.
func (f *field) unitProblem(unit string) *lang.Message {
	if unit == "" || unit == f.unit || sameUnits[unit] == "" {
		return nil
	} else if f.unit == "" {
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

// severalDigitGroups is text that a reader takes for a number, and the grammar does not: 1,250, 1 900, 1.9k or 02:45.
var severalDigitGroups = regexp.MustCompile(`^[-+−]?\d[\d.]*(?:[\s\x{A0}\x{2009}\x{202F},'’:_.]\d|\s?[kKMB천만억]|\s[tmb]|[hm분시])`)

func (f *field) notOneNumber(text string) *lang.Message {
	return lang.Messagef("%s is %q, which is not plainly one number; print it as 1234.5", f.describe(), strings.Clone(text))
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
// A pack takes the first of two with the same label, and has nth for the other.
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
	case s.Spec.Loose:
		return lang.Messagef("has %s more than once; choose one, as in %[1]s (nth 2)", f.describe())
	}
	return nil
}

// numberProblem doubts a number's place that holds something else: a part of a value, a yes, or,
// on a line that would otherwise be skipped as another message, whatever follows "label=".
func (s *Signal) numberProblem(f *field, line *grammar.Line, c candidate) *lang.Message {
	found := &line.Fields[c.index]
	if found.IsNumber {
		return s.partProblem(f, line, c)
	}
	if yes, _ := truth(found.Text); yes || f.spec.Required() && s.skipsOthers() && (IsBound(line, found) || isUnknown(found.Text)) {
		return lang.Messagef("%s is %q, which is not a number", f.describe(), strings.Clone(found.Text))
	}
	return nil
}

// goesOn is what makes a number only the start of a value.
var goesOn = regexp.MustCompile(`^(?:` + strings.Join([]string{
	`(?:[-–+^]|\.\.+)\d+`,                   // 10-20, 10..20 and 2^8
	`\s*(?:[~×*←]|<-|\+ )\s*[-\d.]+`,        // 950 * 2 and 5 <- 40
	` *[xX·] *10(?:\^|\*\*|[⁻⁺⁰¹²³⁴-⁹])\S*`, // 1.9 x 10^3
	` [eE][-+]\d+`,                          // 1.9 e+3
	` 0\d+(?:$|[ ,;|)])`,                    // 19 00
	`\s*\([^()]*\)\s*(?:->|=>|→)\s*[-\d.]+`, // 40 (old) -> 5
}, "|") + `)`)

// mayGoOn is a quick test that is true of whatever goesOn matches.
func mayGoOn(rest string) bool {
	rest = strings.TrimLeft(rest, " \t")
	switch first, size := utf8.DecodeRuneInString(rest); first {
	case '-', '–', '+', '^', '.', '~', '×', '*', '←', '<', '0':
		return true
	case 'x', 'X', '·':
		return firstSolid(rest[size:]) == '1'
	case 'e', 'E':
		return strings.IndexAny(rest, "+-") == size
	case '(':
		return strings.Contains(rest, ">") || strings.Contains(rest, "→")
	}
	return false
}

// isPlainNumber is a quick test that is false of every number which rivalProblem or partProblem could refuse.
func isPlainNumber(line *grammar.Line, c candidate) bool {
	found := &line.Fields[c.index]
	if !found.IsNumber || c.rival != 0 {
		return false
	} else if c.index+1 == len(line.Fields) {
		return true
	}
	next := &line.Fields[c.index+1]
	if _, end := found.Span(); found.Alias != "" || mayGoOn(line.Body[end:]) {
		return false
	} else if next.Phrase == "" {
		return !next.IsNumber
	}
	return !isSuffixed(next.Phrase, found.Phrase, ".2")
}

// partProblem doubts a number that is only the first of its label's: the old value of a change, the X of a vector,
// or the index of "Slot 1: 50". A signal may read it if it reads the others too.
func (s *Signal) partProblem(f *field, line *grammar.Line, c candidate) *lang.Message {
	found, later := &line.Fields[c.index], line.Fields[c.index+1:]
	if len(later) == 0 {
		return nil
	}
	label, part := cutChange(found.Alias)
	start, end := found.Span()
	var problem *lang.Message
	switch rest := line.Body[end:]; {
	case !c.byAlias && strings.HasPrefix(part, ".from") && !strings.HasSuffix(found.Phrase, " from"):
		problem = lang.Messagef("%s changes from one value to another; read %s.to%s or %[2]s.from%[3]s",
			f.describe(), strings.Clone(label), strings.Clone(part[len(".from"):]))
	case !c.byAlias && (isSuffixed(found.Alias, found.Phrase, ".X") || len(later) > 1 && isSuffixed(later[1].Phrase, found.Phrase, ".3")):
		problem = lang.Messagef("%s has several numbers; print one, or read a part such as %s.X or %[2]s.2", f.describe(), f.firstLabel())
	case HasIndex(found, &later[0]) && s.positions == 0:
		problem = lang.Messagef("%s could be %s or the number after it; to read that one, write the label as %q",
			f.describe(), strings.Clone(line.Body[start:end]), strings.Clone(later[0].Alias))
	case s.positions == 0 && mayGoOn(rest) && goesOn.MatchString(rest):
		problem = f.notOneNumber(line.Body[start:end] + goesOn.FindString(rest))
	}
	if problem == nil || s.readsOtherParts(found, later) {
		return nil
	}
	return problem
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

func isSuffixed(text, label, suffix string) bool {
	return len(text) == len(label)+len(suffix) && strings.HasSuffix(text, suffix) && strings.HasPrefix(text, label)
}

// HasIndex reports whether a number is part of the next one's label, as the 1 of "Slot 1: 50" is.
func HasIndex(found, next *grammar.Field) bool {
	return found.IsNumber && found.Phrase != "" && next.Phrase == "" && strings.HasPrefix(next.Alias, found.Phrase+" ")
}

// readsOtherParts reports whether the signal also reads a label's second or third number by its place, as in Shield.2.
func (s *Signal) readsOtherParts(found *grammar.Field, later []grammar.Field) bool {
	return slices.ContainsFunc(later[:min(2, len(later))], func(next grammar.Field) bool {
		return (isSuffixed(next.Phrase, found.Phrase, ".2") || isSuffixed(next.Phrase, found.Phrase, ".3")) && s.match(next.Phrase) != nil
	}) || s.positions > 1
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
		r.note(lang.Messagef("%s is %q at the very end of the file, which has no line end, so it may be cut; if it is whole, add a line end",
			f.describe(), strings.Clone(text)))
	}
}
