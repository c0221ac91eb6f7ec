package lang

import (
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// maxListed is the most choices that a hint spells out.
const maxListed = 40

// Closest returns the choice that word most likely meant, ignoring case. It
// reports false when none is near enough to be a slip. Ties go to the earlier choice.
func Closest(word string, choices []string) (string, bool) {
	word = strings.ToLower(word)
	length := utf8.RuneCountInString(word)
	best, bestDistance := "", min(max(2, length/3), length-1)+1
	for _, choice := range choices {
		if d := levenshtein.ComputeDistance(word, strings.ToLower(choice)); d < bestDistance {
			best, bestDistance = choice, d
		}
	}
	if best != "" || length < 3 {
		return best, best != ""
	}
	for _, choice := range choices {
		if strings.Contains(strings.ToLower(choice), word) {
			return choice, true
		}
	}
	return "", false
}

// Choices returns the end of an error message about an unknown word: the closest
// choice, if there is one, and then the choices.
func Choices(word string, choices []string) *Message {
	if len(choices) == 0 {
		return Messagef("There are none to choose from")
	}
	list := Messagef("%s", strings.Join(choices[:min(len(choices), maxListed)], ", "))
	if rest := len(choices) - maxListed; rest > 0 {
		list = Messagef("%s and %d more", list, rest)
	}
	if choice, ok := Closest(word, choices); ok {
		return Messagef("did you mean %q? The choices are: %s", choice, list)
	}
	return Messagef("The choices are: %s", list)
}
