package term

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Safe makes text safe to print as part of one line. Control characters become
// their visible symbols, such as ␛, and the marks of runner commands are broken.
func Safe(text string) string {
	return NoCommands(strings.Map(visible, strings.ToValidUTF8(text, "\uFFFD")))
}

func visible(r rune) rune {
	switch {
	case r == '\t':
		return ' '
	case r < ' ':
		return '␀' + r
	case r == 0x7f:
		return '␡'
	case r >= 0x80 && r < 0xa0, r == '\u2028', r == '\u2029', r == 0xFFFE, r == 0xFFFF, r >= 0x202A && unicode.Is(unicode.Bidi_Control, r):
		return utf8.RuneError
	}
	return r
}

var commandMarks = strings.NewReplacer("##[", "## [", "##vso[", "##vso [", "##teamcity[", "##teamcity [")

// NoCommands breaks "##[" anywhere, and "::" at the start of the text.
func NoCommands(text string) string {
	if strings.Contains(text, "##") {
		text = commandMarks.Replace(text)
	}
	if rest := strings.TrimLeftFunc(text, unicode.IsSpace); strings.HasPrefix(rest, "::") {
		return text[:len(text)-len(rest)] + ": " + rest[1:]
	}
	return text
}

// SafeJSON rewrites encoded JSON, without changing what it decodes to, so that it is as safe to print.
func SafeJSON(encoded []byte) []byte {
	const hex = "0123456789abcdef"
	out := make([]byte, 0, len(encoded))
	for i, r := range string(encoded) {
		if r == '#' && i > 0 && encoded[i-1] == '#' || r >= 0x7f && visible(r) != r {
			out = append(out, '\\', 'u', hex[r>>12&15], hex[r>>8&15], hex[r>>4&15], hex[r&15])
		} else {
			out = utf8.AppendRune(out, r)
		}
	}
	return out
}
