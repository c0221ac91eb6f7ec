package grammar

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Documents and web pages turn a minus into one of these. They have the same length and first byte.
const unicodeMinus, enDash = "−", "–"

func mayStartNumber(c byte) bool {
	return isDigit(c) || c == '+' || c == '-' || c == '.' || c|0x20 == 'n' || c|0x20 == 'i' || c == unicodeMinus[0]
}

// ParseNumber reads the whole of text as a number in one of the engine's
// forms, which include -nan(ind), inf and 1.#INF.
func ParseNumber(text string) (float64, bool) {
	end, value := scanNumber(text, 0)
	return value, end > 0 && end == len(text)
}

// scanNumber reads the number at s[start]. If there is none, end is start.
func scanNumber(s string, start int) (end int, value float64) {
	i, sign := start, 1.0
	switch {
	case i >= len(s):
		return start, 0
	case s[i] == '+':
		i++
	case s[i] == '-':
		i, sign = i+1, -1
	case strings.HasPrefix(s[i:], unicodeMinus), strings.HasPrefix(s[i:], enDash):
		i, sign = i+len(unicodeMinus), -1
	}
	if end, value = scanPlain(s, i); end > i {
		return end, sign * value
	}
	if end, value = scanNonFinite(s, i); end > i {
		return end, sign * value
	}
	end = skipDigits(s, i)
	if end+1 < len(s) && s[end] == '.' && isDigit(s[end+1]) {
		end = skipDigits(s, end+1)
	}
	if end == i {
		return start, 0
	}
	end = skipExponent(s, end)
	value, _ = strconv.ParseFloat(s[i:end], 64) // out of range gives infinity, which is right
	return end, sign * value
}

var powersOfTen = [...]float64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14}

// scanPlain reads the usual number: up to 15 digits with no exponent, for
// which one division is as exact as strconv. It leaves any other to the caller.
func scanPlain(s string, start int) (end int, value float64) {
	digits, point := uint64(0), 0
scan:
	for end = start; end < len(s); end++ {
		switch c := s[end]; {
		case isDigit(c):
			digits = digits*10 + uint64(c-'0')
		case c == '.' && point == 0 && end > start && end+1 < len(s) && isDigit(s[end+1]):
			point = end + 1
		case c == '.' || c|0x20 == 'e':
			return start, 0
		default:
			break scan
		}
	}
	if end-start >= len(powersOfTen) {
		return start, 0
	} else if point == 0 {
		return end, float64(digits)
	}
	return end, float64(digits) / powersOfTen[end-point]
}

func skipExponent(s string, i int) int {
	if i+1 >= len(s) || s[i]|0x20 != 'e' {
		return i
	}
	digits := i + 1
	if s[digits] == '+' || s[digits] == '-' {
		digits++
	}
	if end := skipDigits(s, digits); end > digits {
		return end
	}
	return i
}

var nonFinite = regexp.MustCompile(`^(?i:nan(?:\((?:ind|snan)\)|\b)|inf(?:inity)?\b|1\.#[a-z$]+\d*|∞)`)

func scanNonFinite(s string, i int) (int, float64) {
	if len(s)-i < 3 {
		return i, 0
	}
	if head := s[i : i+3]; head != "1.#" && head != "∞" && (!isLetter(head[0]) || !strings.EqualFold(head, "nan") && !strings.EqualFold(head, "inf")) {
		return i, 0
	}
	word := nonFinite.FindString(s[i:min(len(s), i+24)])
	if lower := strings.ToLower(word); strings.Contains(lower, "inf") || word == "∞" {
		return i + len(word), math.Inf(1)
	}
	return i + len(word), math.NaN()
}

var thousands = regexp.MustCompile(`^[+-]?[1-9]\d{0,2}(?:,\d{3})+(\.\d+)?`)

// longerNumber is the forms that begin with a number, and have another value than it.
var longerNumber = regexp.MustCompile(`^[^\d.]{0,3}?(?:` + strings.Join([]string{
	`\d+(?:\.\d+)?(?::\d\d)+(?:[.,]\d+)?\b`,                                                   // 02:45.1
	`\d{1,3}(?:[ '’\x{A0}\x{2009}\x{202F}]\d{3})+(?:[.,]\d+)?(?:\b|(?P<past>\D))`,             // 1 900 and 1'900
	`\d{1,3}(?:\.\d{3})+,\d+(?P<past>$|[^\d.,]|[.,]\D|[.,]$)`,                                 // 1.250,5
	`[\d.,]+(?:[kKMB]| ?[kK]| (?:thousand|million|billion|bn))(?P<past>$|[^\w=: ]| $| [^=:])`, // 1.9k
	`[\d.,]+(?:(?:천|만|억)+(?: ?\d+[천만])*)(?P<past>$|[^큼])`,                                     // 1만 2천
	`[\d.,]+ [천만억](?P<past>$|\PL)`,
	`\d+(?:(?:h|m|min|시간|분) ?[\d.]+(?:min|m|s|분|초))+(?P<past>$|[^\w/])`, // 1m 30s
}, "|") + `)`)

// notOneNumber returns the end of a longer form that the number from start to end begins, or 0.
// A group called past in the pattern only looks at what follows, and is no part of the form.
func notOneNumber(s string, start, end int) int {
	if !mayGoOn(s[end:]) {
		return 0
	}
	match := longerNumber.FindStringSubmatchIndex(s[start:min(len(s), end+48)])
	if match == nil {
		return 0
	}
	for i := 2; i < len(match); i += 2 {
		if match[i] >= 0 {
			return start + match[i]
		}
	}
	return start + match[1]
}

var multipliers = []string{"thousand", "million", "billion", "bn", "천", "만", "억"}

// mayGoOn is a quick test that is true of whatever can follow the first number of a longer form.
func mayGoOn(rest string) bool {
	if rest == "" {
		return false
	} else if rest[0] != ' ' {
		return rest[0] >= 0xC2 || strings.IndexByte(":',kKMBhm", rest[0]) >= 0
	}
	return len(rest) > 1 && (isDigit(rest[1]) || rest[1]|0x20 == 'k') ||
		slices.ContainsFunc(multipliers, func(word string) bool { return strings.HasPrefix(rest[1:], word) })
}

// number takes the number at the lexer's place, if there is one.
func (x *lexer) number() bool {
	s, start := x.text, x.at
	end, value := scanNumber(s, start)
	if end == start || (s[start] == '-' || s[start] == '.' || strings.HasPrefix(s[start:], enDash)) && start > 0 && isDigit(s[start-1]) {
		return false
	}
	t := token{kind: kindNumber, start: start, end: end, number: value}
	if end+1 < len(s) && isDigit(s[end+1]) {
		switch s[end] {
		case ',':
			x.readComma(&t)
		case '.': // a version or an address
			t.kind, t.end = kindText, wordEnd(s, end+1)
		}
	}
	if more := notOneNumber(s, start, end); more > 0 {
		t.kind, t.end = kindText, max(t.end, more)
	}
	x.at = t.end
	if t.kind == kindNumber {
		x.readUnit(&t)
	}
	if x.labelUnit != "" {
		t.unit, x.labelUnit = cmp.Or(t.unit, x.labelUnit), ""
	}
	x.tokens = append(x.tokens, t)
	return true
}

// readComma extends an integer over ",5" or ",234.5".
func (x *lexer) readComma(t *token) {
	s := x.text
	if strings.ContainsAny(s[t.start:t.end], ".eE") || (t.start > 1 && s[t.start-1] == ',' && isDigit(s[t.start-2])) {
		return
	}
	grouped := thousands.FindStringSubmatch(s[t.start:min(len(s), t.start+64)])
	end := skipDigits(s, t.end+1)
	more := end+1 < len(s) && (s[end] == ',' || s[end] == '.') && (isDigit(s[end+1]) || s[end:end+2] == ",-")
	switch {
	case !more:
		t.end, t.comma = end, true
		t.number, _ = ParseNumber(strings.Replace(s[t.start:end], ",", ".", 1))
	case grouped != nil && grouped[1] != "":
		t.end = t.start + len(grouped[0])
		t.number, _ = ParseNumber(strings.ReplaceAll(grouped[0], ",", ""))
	case grouped != nil:
		t.kind, t.end = kindText, t.start+len(grouped[0])
	}
}

func (x *lexer) readUnit(t *token) {
	s := x.text
	start := skipBlanks(s, t.end)
	for _, sign := range [...]string{"%", "°/s", "°"} {
		if strings.HasPrefix(s[start:], sign) {
			t.unit, x.at = sign, start+len(sign)
			return
		}
	}
	if wordRune(s, start) == 0 || isDigit(s[start]) {
		return
	}
	end := wordEnd(s, start)
	if unit, ok := strings.CutSuffix(s[start:end], "에서"); ok && isUnit(unit) { // 600cm에서 900cm로
		end = start + len(unit)
	}
	word, next := s[start:end], x.peek(end)
	if unit := strings.TrimSuffix(word, "로"); isUnit(unit) {
		word = unit
	}
	switch attached := start == t.end; {
	case attached && strings.ContainsAny(word, "0123456789_"): // 0x00ff, 9C6B005A
		t.kind, t.end, x.at = kindText, end, end
	case next == '=' || next == ':' || word == "에서":
	case attached && isParticle(word):
		x.at = end
	case isUnit(word) || attached && (end == len(s) || !isDigit(s[end])):
		t.unit, x.at = word, end
	}
}

// settleCommas decides whether a line's 3,9 are decimals or pairs. They are
// decimals if no number has a point, and one has a unit or a plus sign or
// three stand as measurements do. Otherwise they stay text, so that a rule
// which needs the number refuses the line and does not misread it.
func (x *lexer) settleCommas() {
	commas, evidence, points := 0, 0, false
	for i, t := range x.tokens {
		if t.comma {
			commas++
			evidence += x.decimalEvidence(i)
		}
	}
	if commas == 0 {
		return
	}
	for _, t := range x.tokens {
		points = points || t.kind == kindNumber && strings.Contains(x.text[t.start:t.end], ".")
	}
	if evidence >= 3 && !points {
		return
	}
	for i := range x.tokens {
		if t := &x.tokens[i]; t.comma {
			t.kind, t.unit = kindText, ""
		}
	}
}

func (x *lexer) decimalEvidence(i int) int {
	t := x.tokens[i]
	text := x.text[t.start:t.end]
	switch {
	case thousands.FindString(text) == text && (i == 0 || x.tokens[i-1].kind != kindAxis):
		return 0
	case t.unit != "" || text[0] == '+':
		return 3
	case t.start > 0 && x.text[t.start-1] == '=' && (i == 0 || x.tokens[i-1].kind != kindAxis):
		return 0
	}
	return 1
}
