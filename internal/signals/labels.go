package signals

import (
	"slices"
	"strings"

	"tracecheck/grammar"
)

// labelMatch says that a phrase in a line is the label of a field.
type labelMatch struct {
	field int
	whole bool   // the label is the whole phrase, not only its last words
	lead  string // the words before the label
	part  bool   // the phrase is not the label, but an axis of it, as in Pos.X
}

// match returns the fields that a phrase labels. The longest label wins, so
// that "발 상한" is 발상한 and not 상한.
func (s *Signal) match(phrase string) []labelMatch { return s.labels.get(phrase, s.findLabels) }

func (s *Signal) findLabels(phrase string) (matches []labelMatch) {
	for start := 0; start < len(phrase) && matches == nil; start = nextWord(phrase, start) {
		if len(phrase)-start > 200 {
			continue
		}
		folded := fold(phrase[start:])
		for i := s.holes; i < len(s.fields); i++ {
			if slices.Contains(s.fields[i].labels, folded) {
				matches = append(matches, labelMatch{field: i, whole: start == 0, lead: strings.TrimSpace(phrase[:start])})
			}
		}
	}
	if subject, found := strings.CutSuffix(phrase, " is"); found && matches == nil && len(phrase) <= 200 { // "Health is 20"
		return s.findLabels(subject)
	}
	if dot := len(phrase) - 2; matches == nil && dot > 0 && dot <= 200 && phrase[dot] == '.' && strings.IndexByte("XPx", phrase[dot+1]) >= 0 {
		matches = s.findLabels(phrase[:dot])
		for i := range matches {
			matches[i].part = true
		}
	}
	return matches
}

// IsBound reports whether an = or a : follows a label, which tells a value from the next word of a sentence.
func IsBound(line *grammar.Line, label string) bool {
	_, after, _ := strings.Cut(line.Body, label)
	after = strings.TrimLeft(after, " ")
	return strings.HasPrefix(after, "=") || strings.HasPrefix(after, ":")
}

func nextWord(phrase string, from int) int {
	if i := strings.IndexAny(phrase[from:], " \t."); i >= 0 {
		return from + i + 1
	}
	return len(phrase)
}

// choice returns the index of the choice that text is, or -1.
func (s *Signal) choice(f *field, text string) int {
	return slices.Index(f.choices, s.folded(withoutEnum(text)))
}

func (s *Signal) folded(text string) string { return s.folds.get(text, fold) }

// choicesIn returns a bit for each choice that is one or two words of text.
func (s *Signal) choicesIn(f *field, text string) uint64 {
	if text == "" {
		return 0
	}
	return f.choicesIn.get(text, func(text string) uint64 { return s.findChoices(f, text) })
}

func (s *Signal) findChoices(f *field, text string) (found uint64) {
	if i := s.choice(f, text); i >= 0 {
		return 1 << min(i, 63)
	}
	if strings.IndexByte(text, ' ') < 0 {
		return 0
	}
	words := strings.Fields(text)
	for i := 0; i < len(words); i++ {
		choice := -1
		if i+1 < len(words) {
			if choice = s.choice(f, words[i]+words[i+1]); choice >= 0 {
				i++
			}
		}
		if choice < 0 {
			choice = s.choice(f, words[i])
		}
		if choice >= 0 {
			found |= 1 << min(choice, 63)
		}
	}
	return found
}

// truth reads the words for yes and no.
func truth(text string) (yes, ok bool) {
	switch strings.ToLower(text) {
	case "예", "네", "참", "있음", "true", "yes", "on", "y", "o":
		return true, true
	case "아니오", "아니요", "거짓", "없음", "false", "no", "off", "n", "x":
		return false, true
	}
	return false, false
}

func isAnswer(text string) bool {
	_, ok := truth(text)
	return ok
}
