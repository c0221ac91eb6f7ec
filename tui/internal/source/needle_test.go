package source

import (
	"strings"
	"testing"
)

func TestNeedle(t *testing.T) {
	for _, c := range []struct {
		typed, text string
		found       bool
	}{
		{"(필요 +39.8)", "올림 (필요 +39.8)", true},
		{`hp \d+$`, "HP 12", true},
		{`hp \d+$`, "HP 12 left", false},
		{"door|lamp", "LAMP", true},
		{"[AI]", "a pain", false},
		{"[AI][Server].*stuck", "[AI][Server] Bot is stuck", true},
		{"[Ee]rror", "error", true},
		{"[0-9]", "7", true},
		{"f(", "f(x)", true},
		{"a*", "b", false},
		{"ÉCHEC", "échec", true},
	} {
		if found := quickly(Needle(c.typed))([]byte(c.text)); found != c.found {
			t.Errorf("%q in %q: %v", c.typed, c.text, found)
		}
	}
}

// The quick search knows only ASCII's cases, so it misses the two other letters that fold to one of those.
func FuzzNeedle(f *testing.F) {
	f.Add(`(ab|c)+d?\d`, "xABd7")
	f.Add("[태그].*a{2}", "[태그] AA")
	f.Fuzz(func(t *testing.T, typed, text string) {
		needle := Needle(typed)
		if !strings.ContainsAny(strings.ToValidUTF8(text, "\uFFFD"), "\u017f\u212a\uFFFD") && quickly(needle)([]byte(text)) != needle.MatchString(text) {
			t.Errorf("the quick search for %q in %q differs", typed, text)
		}
	})
}
