// Package near suggests the right name for a mistyped one.
package near

import (
	"fmt"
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

// Hint returns the end of an error message about an unknown word: the closest
// choice, if there is one, and then the choices.
func Hint(word string, choices []string) string {
	if len(choices) == 0 {
		return "There are none to choose from"
	}
	list := strings.Join(choices[:min(len(choices), maxListed)], ", ")
	if rest := len(choices) - maxListed; rest > 0 {
		list += fmt.Sprintf(" and %d more", rest)
	}
	if choice, ok := Closest(word, choices); ok {
		return fmt.Sprintf("did you mean %q? The choices are: %s", choice, list)
	}
	return "The choices are: " + list
}
