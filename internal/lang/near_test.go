package lang

import (
	"slices"
	"strings"
	"testing"
)

func TestClosest(t *testing.T) {
	choices := []string{"stairs", "slow-follow", "no-lift", "계단리프트", "x"}
	for word, want := range map[string]string{
		"stiars": "stairs", "STAIRS": "stairs", "slow_folow": "slow-follow", "follow": "slow-follow",
		"nolift": "no-lift", "계단리프": "계단리프트", "X": "x", "y": "", "": "", "camera": "",
	} {
		if got, ok := Closest(word, choices); got != want || ok != (want != "") {
			t.Errorf("Closest(%q) = %q, %v; want %q", word, got, ok, want)
		}
	}
}

func TestHint(t *testing.T) {
	choices := []string{"text", "json"}
	for word, want := range map[string]string{
		"jsno": `did you mean "json"? The choices are: text, json`,
		"yaml": "The choices are: text, json",
	} {
		if got := Choices(word, choices).String(); got != want {
			t.Errorf("Hint(%q) = %q, want %q", word, got, want)
		}
	}
	if got := Choices("zzz", slices.Repeat(choices, maxListed/2+1)).String(); !strings.HasSuffix(got, "json and 2 more") {
		t.Errorf("a long list is not capped: %q", got)
	}
}
