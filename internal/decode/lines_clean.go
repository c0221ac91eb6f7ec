package decode

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

const (
	bom            = "\uFEFF"
	zeroWidthSpace = "\u200B"
)

var (
	colour = regexp.MustCompile("\x1b\\[[0-9;]*[mK]")
	// noBreakSpace matches those of a paste from a web page and, first, a number that is grouped with them.
	noBreakSpace = regexp.MustCompile(`\d(?:[\x{A0}\x{202F}]\d{3})+\b|[\x{A0}\x{202F}]`)
	// unclean is what cleanLine acts on. 0xCC and 0xE1 lead combining marks and decomposed Hangul.
	unclean = []string{"\x00", "\x1b", "\xCC", "\xE1", bom, zeroWidthSpace, "\u00A0", "\u202F"}
)

// isClean reports whether a block of lines can skip cleanLine, as nearly all can.
func (l *Lines) isClean(block string) bool {
	if l.encoding != "" && !l.wide || l.page.decoded > l.page.kept || !utf8.ValidString(block) ||
		slices.ContainsFunc(unclean, func(s string) bool { return strings.Contains(block, s) }) {
		return false
	}
	l.page.sawUTF8 = l.page.sawUTF8 || !isASCII(block)
	return true
}

// cleanLine makes the current line composed UTF-8, without colour codes and invisible characters.
func (l *Lines) cleanLine() {
	s := strings.TrimRight(strings.Trim(l.Text, "\x00"), "\x1a")
	if !isASCII(s) {
		if l.encoding == "" {
			s, l.Damaged = l.page.decode(s, l.block)
		} else if !l.wide {
			l.Damaged = strings.Count(s, replacement)
		}
		s = plainSpaces(norm.NFC.String(strings.ReplaceAll(s, bom, "")))
	}
	if strings.IndexByte(s, 0x1b) >= 0 {
		s = colour.ReplaceAllString(s, "")
	}
	if zeros := strings.Count(s, "\x00"); zeros > 0 {
		l.Damaged += zeros
		l.Mixed = zeros > 4 && zeros > 8*strings.Count(s, "\x00\x00") // every other byte of UTF-16 is zero
		s = strings.ReplaceAll(s, "\x00", replacement)
	}
	l.Text = s
}

func plainSpaces(s string) string {
	if s = strings.ReplaceAll(s, zeroWidthSpace, ""); !strings.Contains(s, "\u00A0") && !strings.Contains(s, "\u202F") {
		return s
	}
	return noBreakSpace.ReplaceAllStringFunc(s, func(match string) string {
		if match[0] <= '9' {
			return match
		}
		return " "
	})
}

// holdsNarrowText recognises UTF-8 or CP949 that was read as UTF-16, where each two bytes make one character: by ten
// in a row whose halves are both ASCII, or by a line that opens with characters whose halves hold a space and a line end.
func holdsNarrowText(line string, cut bool) bool {
	run, opening, opened, space, end := 0, true, 0, false, false
	for _, c := range line {
		high, low := byte(c>>8), byte(c)
		if run++; c > 0xFFFF || high < '\n' || high > '~' || low < '\n' || low > '~' {
			run = 0
		} else if run == 10 {
			return true
		}
		if opening = opening && high != 0; opening {
			opened, space, end = opened+1, space || high == ' ' || low == ' ', end || high == '\n' || low == '\n'
		}
	}
	return opened >= 4 && space && (end || cut && opening)
}

func isASCII(s string) bool {
	var all byte
	for ; len(s) >= 8 && all < utf8.RuneSelf; s = s[8:] {
		all |= s[0] | s[1] | s[2] | s[3] | s[4] | s[5] | s[6] | s[7]
	}
	for i := 0; i < len(s) && all < utf8.RuneSelf; i++ {
		all |= s[i]
	}
	return all < utf8.RuneSelf
}
