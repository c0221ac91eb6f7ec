package signals

import (
	"cmp"
	"iter"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"tracecheck/grammar"
	"tracecheck/internal/lang"
	"tracecheck/internal/pack"
)

// The grammar cannot know every way to print a value. So a line in which a field was not
// found is searched for its label as plain text, and is refused if a value may belong to it.

// unreadLabelProblem doubts a line that has a field's label, and a value that the grammar did not tie to it.
func (s *Signal) unreadLabelProblem(f *field, line *grammar.Line, c candidate) *lang.Message {
	if f.kind == pack.TypeFlag || f.spec.Nth > 1 || f.end != "" {
		return nil
	}
	if c.rank > 0 { // a field that may be absent has none of "label=-", and any has none of "label 없음"
		found := &line.Fields[c.index]
		if found.Bound && !f.spec.Required() || isAnswer(found.Text) {
			return nil
		}
	}
	if !s.mayHoldValue(f, line) {
		return nil
	}
	return lang.Messagef("has %s, but it is not clear which value is its own; print it as %s=VALUE, or read the line with a template",
		f.describe(), f.firstLabel())
}

// maxPlaces bounds the work on one line. A line that has a label more often is refused.
const maxPlaces = 100

func (s *Signal) mayHoldValue(f *field, line *grammar.Line) bool {
	seen := 0
	for start, end := range f.places(line.Body) {
		switch seen++; {
		case seen > maxPlaces:
			return true
		case s.isInOtherLabel(f, line, end):
		case f.kind != pack.TypeNumber && f.hasWordAfter(line.Body[end:]),
			f.kind == pack.TypeNumber && (hasNumberAfter(line, end) || s.hasNumberBefore(line, start, end)):
			return true
		}
	}
	if f.kind != pack.TypeNumber || len(f.labels) == 0 {
		return false
	}
	for _, tag := range line.Tags { // "[Speed: 1900]" and "[Speed] 1900"
		for _, end := range f.places(tag) {
			if numberNext.MatchString(tag[end:]) || end == len(tag) && numberNext.MatchString(line.Body) {
				return true
			}
		}
	}
	return f.hasWholeOfPart(line)
}

// hasWholeOfPart reports whether a line has the whole that a label names a part of, in a form without that part:
// for Pos.Z, "Pos 100 200 300" or a change of Pos.
func (f *field) hasWholeOfPart(line *grammar.Line) bool {
	whole, part, isPart := strings.Cut(f.firstLabel(), ".")
	isAxis := len(part) == 1 && unicode.IsLetter(rune(part[0]))
	return isPart && slices.ContainsFunc(line.Fields, func(found grammar.Field) bool {
		label, _, hasParts := strings.Cut(cmp.Or(found.Alias, found.Phrase), ".")
		return (isAxis && hasParts || !found.IsNumber && isNumeric(&found)) && strings.HasSuffix(spacedWords(label), spacedWords(whole))
	})
}

var (
	numberNext = regexp.MustCompile(`^[\s=:]*[-+−]?\.?\d`)
	// beforeLabel is what may stand between a number and its label: "35 points of damage", "35 (crit) damage".
	beforeLabel = regexp.MustCompile(`^(?:|의|(?:\w+ )?of|\([^()]*\))$`)
	boundNext   = regexp.MustCompile(`^["'\\\s]*(?:[=:＝：→]|-+>|- )`)
	// sentenceWord is a word that goes on with a sentence, where a noun would make a longer label: "Speed of …", but "Speed Bonus".
	sentenceWord = regexp.MustCompile(`^(?i:is|was|are|were|has|now|still|too|of|for|on|in|at|to|from|by|after|before|set|went|reset|left|` +
		`remaining|over|above|below|under|about|around|approx|up|down|change|update|old|new|hit|value|` +
		`[a-z]{2,}[^e]ed|은|는|이|가|을|를|의|값|약|현재|(?:변경|변화|갱신|설정|증가|감소|초과|적용|회복).*)$`)
)

// startsOtherLabel reports whether the text after a label makes it the start of a longer one.
func startsOtherLabel(after string) bool {
	word := strings.TrimLeft(after, " \t")
	if end := strings.IndexFunc(word, func(r rune) bool { return !isWordRune(r) }); end >= 0 {
		word = word[:end]
	}
	first, _ := utf8.DecodeRuneInString(word)
	return unicode.IsLetter(first) && !strings.Contains(word, "_") && !sentenceWord.MatchString(word)
}

// hasNumberAfter reports whether the first number after a label has no other label that it plainly belongs to.
func hasNumberAfter(line *grammar.Line, end int) bool {
	after, labelEnd := line.Body[end:], line.Body[strings.LastIndexByte(line.Body[:end], ' ')+1:end]
	if startsOtherLabel(after) && labelEnd != "to" && labelEnd != "of" && labelEnd != "from" { // "Range to Wolf: 300"
		return false
	} else if boundNext.MatchString(after) || after != "" && strings.IndexByte("-0123456789", after[0]) >= 0 && numberNext.MatchString(after) {
		return strings.ContainsAny(after, "0123456789")
	}
	depth := func(text string) int { return strings.Count(text, "(") - strings.Count(text, ")") }
	for i := range line.Fields {
		found := &line.Fields[i]
		start, valueEnd := found.Span()
		if valueEnd <= end || !isNumeric(found) {
			continue
		} else if start < end { // the last digit of 롤0 was read as the first of a value
			return true
		}
		between, last := line.Body[end:start], found.Phrase[strings.LastIndexByte(found.Phrase, ' ')+1:]
		label, _, _ := strings.Cut(found.Phrase, ".")
		if last == "" || len(found.Phrase) == 1 || !strings.Contains(between, label) || sentenceWord.MatchString(last) || strings.Contains(last, "_C_") {
			return true
		} else if depth(between) <= 0 { // a remark's own numbers are passed over
			return false
		}
	}
	return false
}

// hasNumberBefore reports whether a label stands straight after a number that the signal does not read, as in "Hit: 35 damage".
func (s *Signal) hasNumberBefore(line *grammar.Line, start, end int) bool {
	for i := range line.Fields {
		found := &line.Fields[i]
		_, numberEnd := found.Span()
		if numberEnd > start || !isNumeric(found) {
			continue
		}
		between := strings.TrimSpace(strings.TrimPrefix(strings.TrimSpace(line.Body[numberEnd:start]), found.Unit))
		if beforeLabel.MatchString(between) {
			return s.match(found.Phrase) == nil && (!found.Bound || !startsOtherLabel(line.Body[end:]))
		}
	}
	return false
}

// hasWordAfter reports whether the text after a label may hold its word: it is bound to the label, or the rules look for it.
func (f *field) hasWordAfter(after string) bool {
	if startsOtherLabel(after) {
		return false
	}
	words := slices.Concat(slices.Concat(f.compared...), pack.Texts(f.spec.Choices))
	if f.kind == pack.TypeBool {
		words = []string{"true", "false", "yes", "no", "예", "아니오"}
	}
	return boundNext.MatchString(after) || slices.ContainsFunc(words, func(word string) bool { return isAmongWords(withoutEnum(word), after) })
}

// isInOtherLabel reports whether the label that ends at a place is part of another field's, as 상한 is of "발 상한".
func (s *Signal) isInOtherLabel(f *field, line *grammar.Line, end int) bool {
	for i := range line.Fields {
		found := &line.Fields[i]
		if start, _ := found.Span(); start >= end {
			return found.Phrase != "" && strings.LastIndex(line.Body[:start], found.Phrase) < end &&
				slices.ContainsFunc(s.match(found.Phrase), func(m labelMatch) bool { return !slices.Equal(s.fields[m.field].labels, f.labels) })
		}
	}
	return false
}

// tooLongProblem doubts a line whose end was not read, if the field may be there.
func (f *field) tooLongProblem(line *grammar.Line, found bool) *lang.Message {
	mayBeThere := !found && (len(f.labels) == 0 || f.spec.Position > 0 || f.spec.LoneWord)
	for _, label := range f.spec.LabelsOr(f.name) {
		label, _, _ = strings.Cut(label, ".")
		mayBeThere = mayBeThere || strings.Contains(fold(line.Unread), fold(label))
	}
	if !mayBeThere {
		return nil
	}
	return lang.Messagef("has over 4,096 words and signs, and %s may be in the part that was not read; print shorter lines", f.describe())
}

// places yields where each of a field's labels starts and ends in text, as whole words.
func (f *field) places(text string) iter.Seq2[int, int] {
	return func(yield func(start, end int) bool) {
		for _, label := range f.labels {
			for start := nextStart(text, label, 0); start >= 0; start = nextStart(text, label, start+1) {
				if end := start + foldedPrefix(text[start:], label); end > start && isWholeWords(text, start, end) && !yield(start, end) {
					return
				}
			}
		}
	}
}

// nextStart returns the first place from i on where text has the first letter of a folded label, or -1.
func nextStart(text, label string, i int) int {
	first, _ := utf8.DecodeRuneInString(label)
	var next int
	if capital := unicode.ToUpper(first); capital == first {
		next = strings.IndexRune(text[i:], first)
	} else {
		next = strings.IndexFunc(text[i:], func(r rune) bool { return r == first || r == capital })
	}
	if next < 0 {
		return -1
	}
	return i + next
}

// foldedPrefix returns the length of the start of text that folds to label, or 0.
func foldedPrefix(text, label string) int {
	for i, r := range text {
		if label == "" {
			return i
		} else if r == '.' || unicode.IsSpace(r) {
			continue
		}
		want, size := utf8.DecodeRuneInString(label)
		if label = label[size:]; unicode.ToLower(r) != want {
			return 0
		}
	}
	if label != "" {
		return 0
	}
	return len(text)
}

// isWholeWords allows a digit or a Korean particle to follow, and a digit to come before.
func isWholeWords(text string, start, end int) bool {
	before, _ := utf8.DecodeLastRuneInString(text[:start])
	next, _ := utf8.DecodeRuneInString(text[end:])
	return !unicode.IsLetter(before) && before != '_' && next != '_' &&
		(!unicode.IsLetter(next) || strings.ContainsRune("은는이가을를의값", next))
}

func isWordRune(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }
