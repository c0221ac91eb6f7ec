package source

import (
	"bytes"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"unicode"
)

// leadingTag finds a [tag] at the start of a pattern, which as a class of letters would match nearly any line.
var leadingTag = regexp.MustCompile(`^\[([\pL\pN_][\pL\pN_ ]+)\]($|[^*+?{])`)

// Needle makes what was typed into a search, in any case. It matches the text itself, so that +3.0 and (12) need
// no escapes, and also as a regular expression if it is one. A [tag] at its start is always only text.
func Needle(typed string) *regexp.Regexp {
	typed = strings.ToValidUTF8(typed, "\uFFFD")
	text, tags, pattern := "(?i)"+regexp.QuoteMeta(typed), "", typed
	for tag := leadingTag.FindStringSubmatch(pattern); tag != nil; tag = leadingTag.FindStringSubmatch(pattern) {
		if name := tag[1]; len(name) == 2 && strings.EqualFold(name[:1], name[1:]) { // as in [Ee]rror
			break
		}
		tags, pattern = tags+`\[`+tag[1]+`\]`, pattern[len(tag[1])+2:]
	}
	if alone, err := regexp.Compile(tags + pattern); err == nil && !alone.MatchString("") {
		if both, err := regexp.Compile(text + "|" + alone.String()); err == nil {
			return both
		}
	}
	return regexp.MustCompile(text)
}

// quickly returns needle.Match, behind a search for text that every match must hold. That is many times faster.
func quickly(needle *regexp.Regexp) func([]byte) bool {
	parsed, err := syntax.Parse(needle.String(), syntax.Perl)
	if err != nil {
		return needle.Match
	}
	clues := cluesOf(parsed)
	if clues == nil {
		return needle.Match
	}
	var lower []byte
	return func(text []byte) bool {
		lower = append(lower[:0], text...)
		for i, b := range lower {
			if b-'A' < 26 {
				lower[i] = b + 'a' - 'A'
			}
		}
		return slices.ContainsFunc(clues, func(clue []byte) bool { return bytes.Contains(lower, clue) }) && needle.Match(text)
	}
}

// cluesOf returns texts in lower case, one of which is in every match; or nil.
func cluesOf(re *syntax.Regexp) (clues [][]byte) {
	switch re.Op {
	case syntax.OpLiteral:
		if !slices.ContainsFunc(re.Rune, func(r rune) bool { return r > unicode.MaxASCII && unicode.SimpleFold(r) != r }) {
			return [][]byte{bytes.ToLower([]byte(string(re.Rune)))}
		}
	case syntax.OpCapture, syntax.OpPlus:
		return cluesOf(re.Sub[0])
	case syntax.OpConcat:
		for _, part := range re.Sub {
			if own := cluesOf(part); shortest(own) > shortest(clues) {
				clues = own
			}
		}
	case syntax.OpAlternate:
		for _, part := range re.Sub {
			own := cluesOf(part)
			if own == nil {
				return nil
			}
			clues = append(clues, own...)
		}
	}
	return clues
}

func shortest(clues [][]byte) int {
	if clues == nil {
		return 0
	}
	return len(slices.MinFunc(clues, func(a, b []byte) int { return len(a) - len(b) }))
}
