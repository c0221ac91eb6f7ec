package grammar

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// wordRune returns the size of the letter, digit or underscore at s[i], or 0.
func wordRune(s string, i int) int {
	if i >= len(s) {
		return 0
	}
	if c := s[i]; c < utf8.RuneSelf {
		if isNameByte(c) {
			return 1
		}
		return 0
	}
	r, size := utf8.DecodeRuneInString(s[i:])
	isHangul := r >= '가' && r <= '힣'
	if isHangul || (unicode.IsLetter(r) && r != 'ㆍ') || unicode.IsMark(r) {
		return size
	}
	return 0
}

// wordEnd finds the end of the word that starts at s[start]. Punctuation
// between letters stays inside it (전환/초, Old.X, AFoo::Tick), but a number
// set straight after Hangul is the label's value (올림3.9, 필요-2), unless
// another value follows it (롤0=-12).
func wordEnd(s string, start int) int {
	i := start
	if s[i] == '/' {
		i++
	}
	wide, identifier := false, false
	for i < len(s) {
		if size := wordRune(s, i); size > 0 {
			if wide && !identifier && isDigit(s[i]) && !endsLabel(s, skipDigits(s, i)) {
				break
			}
			wide, identifier = size == 3, identifier || s[i] == '_'
			i += size
			continue
		}
		joint := jointSize(s, i, wide)
		if joint == 0 {
			break
		}
		i += joint
	}
	return i
}

// endsLabel reports whether a value follows s[:i].
func endsLabel(s string, i int) bool {
	next := skipBlanks(s, i)
	switch {
	case next == len(s):
		return false
	case s[next] == '=':
		return !strings.HasPrefix(s[next:], "=>")
	case s[next] == ':': // but not 시간12:30
		return next+1 < len(s) && !isDigit(s[next+1])
	}
	end, _ := scanNumber(s, next)
	mayBeThousands := end-next == 3 && skipDigits(s, next) == end // 속도1 900
	return next > i && end > next && !mayBeThousands
}

func isLower(c byte) bool { return c-'a' < 26 }

// withoutParticle drops the Korean particle of "BP_Orc_C_0에게".
func withoutParticle(name string) string {
	if name[len(name)-1] < utf8.RuneSelf || strings.IndexByte(name, '_') < 0 {
		return name
	}
	if end := strings.LastIndexAny(name, "0123456789") + 1; end > 0 && isParticle(name[end:]) {
		return name[:end]
	}
	return name
}

func jointSize(s string, i int, afterWide bool) int {
	size := 0
	switch s[i] {
	case '/', '.', '-', '\'':
		size = 1
	case ':':
		if strings.HasPrefix(s[i:], "::") {
			size = 2
		}
	}
	if size == 0 || wordRune(s, i+size) == 0 || (afterWide && isDigit(s[i+size])) {
		return 0
	}
	return size
}

// lastWords returns the last n words of a run, and whether that is all of it.
func lastWords(run string, n int) (string, bool) {
	rest := run
	for range n {
		i := strings.LastIndexAny(rest, " \t")
		if i < 0 {
			return run, true
		}
		rest = strings.TrimRight(rest[:i], " \t")
	}
	return run[skipBlanks(run, len(rest)):], false
}
