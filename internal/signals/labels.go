package signals

import (
	"regexp"
	"slices"
	"strings"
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
		if len(phrase)-start > maxLabel {
			continue
		}
		folded := fold(phrase[start:])
		for i := s.holes; i < len(s.fields); i++ {
			if slices.Contains(s.fields[i].labels, folded) {
				matches = append(matches, labelMatch{field: i, whole: start == 0, lead: strings.TrimSpace(phrase[:start])})
			}
		}
	}
	if matches != nil || len(phrase) > maxLabel {
		return matches
	}
	label, change := cutChange(phrase)
	links := linkToValue
	if change != "" {
		links = linkToChange
	}
	if link := links.FindStringSubmatch(label); link != nil {
		return s.findLabels(link[1] + link[2] + change)
	}
	if vector, isPart := cutFirstAxis(phrase); isPart {
		matches = s.findLabels(vector)
		for i := range matches {
			matches[i].part = true
		}
	}
	return matches
}

const (
	maxLabel = 200 // bytes
	// subjectParticle is the 가 of "속도가 600". A label of one syllable is left alone, since 높이 is no 높 with a particle.
	subjectParticle = `|^(.*\p{Hangul}{2}|.*\w)(?:은|는|이|가)$`
)

// These find the label in "Health is 20", "Speed set to 600" and "Armor went from 40 to -5".
var (
	linkToValue  = regexp.MustCompile(`^(.+?) (?i:is|now|is now|equals|became|value|(?:is |was )?(?:set|went|[a-z]+ed) to)$` + subjectParticle)
	linkToChange = regexp.MustCompile(`^(.+?) (?i:is|was|went|goes|set|change|[a-z]{3,}ed|변경|변화|변경됨)$` + subjectParticle)
)

// cutChange parts "Pos.to.X" into "Pos" and ".to.X". The second is "" for a label that names no side of a change.
func cutChange(alias string) (label, change string) {
	for _, side := range [...]string{".from", ".to"} {
		if i := strings.LastIndex(alias, side); i > 0 && (len(alias) == i+len(side) || alias[i+len(side)] == '.') {
			return alias[:i], alias[i:]
		}
	}
	return alias, ""
}

func cutFirstAxis(phrase string) (vector string, ok bool) {
	dot := strings.LastIndexByte(phrase, '.')
	if dot < 1 {
		return "", false
	}
	axis := phrase[dot+1:]
	return phrase[:dot], axis == "X" || axis == "x" || axis == "P" || axis == "Pitch"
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

// folded leaves a very long text as it is: it is no label or word, and is slow to fold.
func (s *Signal) folded(text string) string {
	if len(text) > maxMemoKey {
		return text
	}
	return s.folds.get(text, fold)
}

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
	switch strings.ToLower(text[:min(len(text), 16)]) { // no answer is that long
	case "예", "네", "참", "있음", "true", "yes", "on", "y", "o":
		return true, true
	case "아니오", "아니요", "거짓", "없음", "false", "no", "off", "n", "x":
		return false, true
	}
	return false, false
}

// isUnknown recognises what a game prints in place of a value that it does not have.
func isUnknown(text string) bool {
	switch strings.ToLower(text) {
	case "none", "null", "nullptr", "n/a", "unknown", "invalid":
		return true
	}
	return false
}

func isAnswer(text string) bool {
	_, ok := truth(text)
	return ok
}
