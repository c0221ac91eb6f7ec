package grammar

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// This file decides where a value that starts with a number ends. The lexer makes one
// token of all of it, so that no reader can take its first number for the value.

// Doubt says why a value must not be taken as the one number of its label.
type Doubt uint8

// The doubts. A field that is Unclear or a Code holds text. The others are numbers, which can be read by their Alias.
const (
	Whole   Doubt = iota // there is none
	Unclear              // it stands for a number, but is not plainly one: 1,250 or 1.9k or 950 * 2
	Code                 // it starts with a digit, but is no amount: 02:45, 5.6.1 or 9C6B005A
	Changes              // it is the old value of "40 -> 5"
	Several              // it is the first of "1, 2, 3"
	Size                 // it is the first of "23x31" or "10~20"
	Indexed              // it is the 1 of "Slot 1: 50"
)

// String names the doubt in lower case. It is "" for Whole.
func (d Doubt) String() string {
	return [...]string{"", "unclear", "code", "changes", "several", "size", "indexed"}[d]
}

// spelledNumber matches the ways in which people write one number that a program does not.
// A group called past only looks at what follows, and is no part of the form.
var spelledNumber = regexp.MustCompile(`^[^\d.]{0,3}?(?:` + strings.Join([]string{
	`\d+(?:\.\d+)?(?::\d\d)+(?:[.,]\d+)?\b`,                                                // 02:45.1
	`\d{1,3}(?:[ '’\x{A0}\x{2009}\x{202F}]\d{3})+(?:[.,]\d+)?(?:\b|(?P<past>\D))`,          // 1 900 and 1'900
	`\d{1,3}(?:\.\d{3})+,\d+(?P<past>$|[^\d.,]|[.,]\D|[.,]$)`,                              // 1.250,5
	`[\d.,]+(?:[kKMBGT]| [kKM]| ?(?i:` + multipliers + `))(?P<past>$|[^\w=:/ ]| $| [^=:])`, // 1.9k
	`[\d.,]+(?:[백천만억조千万萬亿億]+(?: ?\d+[백천만])*)(?P<past>$|[^큼])`,                              // 1만 2천
	`[\d.,]+ [백천만억](?P<past>$|\PL)`,
	`\d+(?:(?:h|m|min|시간|분) ?[\d.]+(?:min|m|s|분|초))+(?P<past>$|[^\w/])`, // 1m 30s
	`\d+ 0\d+(?P<past>$|[ ,;|)])`,                                       // 19 00
}, "|") + `)`)

const multipliers = "hundred|thousand|million|mil|billion|bn|trillion|dozen"

// spelledEnd returns the end of a spelled number that begins with the plain number from start to end, or 0.
func spelledEnd(s string, start, end int) int {
	if !mayBeSpelled(s[end:]) {
		return 0
	}
	match := spelledNumber.FindStringSubmatchIndex(s[start:min(len(s), end+48)])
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

var multiplierWords = strings.Split(multipliers, "|")

// mayBeSpelled spares most numbers the regular expression. It is true of whatever can follow the start of a spelled number.
func mayBeSpelled(rest string) bool {
	after, spaced := strings.CutPrefix(rest, " ")
	if after == "" {
		return false
	}
	digitAt := func(i int) bool { return i < len(after) && isDigit(after[i]) }
	letters := 0
	for letters < len(after) && isLetter(after[letters]) {
		letters++
	}
	switch c := after[0]; {
	case c >= utf8.RuneSelf:
		r, _ := utf8.DecodeRuneInString(after)
		return strings.ContainsRune("백천만억조千万萬亿億시분’\u00A0\u2009\u202F", r)
	case isDigit(c):
		return c == '0' && digitAt(1) || skipDigits(after, 0) == 3
	case letters == 0:
		return !spaced && (c == ':' || c == '\'' || c == ',') && digitAt(1)
	case letters == 1 && strings.IndexByte("kKMBGT", c) >= 0:
		return true
	case after[:letters] == "h", after[:letters] == "m", after[:letters] == "min":
		return !spaced
	}
	return slices.ContainsFunc(multiplierWords, func(word string) bool { return len(word) == letters && strings.EqualFold(after[:letters], word) })
}

// joint is what the text between two numbers does to the first.
type joint uint8

const (
	parts joint = iota // the first number ends there
	joins              // the two are one expression
	// mayJoin is for a sign or a word that also parts a sentence: "900 - 1900", but "Wave 3 - 12 enemies".
	mayJoin
)

// jointOfSigns knows the signs that end a value. Any other sign between two numbers is taken for arithmetic.
func jointOfSigns(signs string, attached bool) joint {
	switch first, _ := utf8.DecodeRuneInString(signs); {
	case signs == "<", signs == ">", signs == "<=", signs == ">=", signs == "≤", signs == "≥", signs == "≠", signs == ".", slices.Contains(arrows[:], signs):
		return parts
	case strings.ContainsRune(",;|/()[]{}:=\"'\\@#&!?$│｜、，；：＝。（）「」", first):
		return parts
	case !attached && strings.Trim(signs, "-–—·•.…*") == "" && signs != "*", signs == "...", signs == "…":
		return mayJoin
	case first == '.' && !strings.HasPrefix(signs, ".."):
		return parts
	}
	return joins
}

func jointOfWord(word string) joint {
	switch word {
	case "x", "X", "e", "E", "곱하기":
		return joins
	case "times", "plus", "minus", "or", "then":
		return mayJoin
	}
	return parts
}

// factor matches the "2x" of "950 2x".
var factor = regexp.MustCompile(`^[\d.]+(?:[x×]|배)(?:$|[ ,;|)])`)

// remark matches "(x2)" or "(2x)", and the "(old) -> 5" of a change.
var remark = regexp.MustCompile(`^\((?:(?:[x×*]|->|=>|→) ?[-\d.]+\)|[\d.]+(?:[x×]|배)\)|[^()]*\)\s*(?:->|=>|→)\s*[-\d.]+)`)

// goesOn returns the end of the next piece of a value whose last number, with its unit, ends at i. It is 0 if the value ends there.
func (x *lexer) goesOn(i int, unit string) int {
	s, start := x.text, skipBlanks(x.text, i)
	if start == len(s) || s[start] == '|' || s[start] == ')' {
		return 0
	}
	r, size := utf8.DecodeRuneInString(s[start:])
	end, how := start, parts
	switch {
	case r > unicode.MaxASCII && unicode.IsNumber(r) && (start == i && unit == "" || r >= '¼' && r <= '¾'), r == '‰': // 10³ and 1½
		return start + size
	case r == '(':
		if ahead := s[start:min(len(s), start+80)]; strings.ContainsAny(ahead, "x×*>→배") && remark.MatchString(ahead) {
			return start + len(remark.FindString(ahead))
		}
	case isDigit(s[start]):
		if end, _ = scanNumber(s, start); end < len(s) && s[end] >= 'x' && factor.MatchString(s[start:min(len(s), end+8)]) {
			_, size = utf8.DecodeRuneInString(s[end:])
			return end + size
		}
		return x.smallerUnit(start, unit)
	case isLetter(s[start]):
		for end < len(s) && isLetter(s[end]) {
			end++
		}
		how = jointOfWord(s[start:end])
	case wordRune(s, start) > 0:
		end = wordEnd(s, start)
		how = jointOfWord(s[start:end])
	case start > i && x.numberAt(start): // "1900 +5" is two numbers
	default:
		end = start + size
		for end < len(s) && isSign(s, end) && (!x.numberAt(end) || s[end-1:end+1] == "..") {
			_, size = utf8.DecodeRuneInString(s[end:])
			end += size
		}
		if how = jointOfSigns(s[start:end], start == i); how == joins && s[start:end] == "+" && start == i && !x.numberAt(end) {
			return end // 999+
		}
	}
	if how == parts {
		return 0
	}
	return x.operandEnd(end, how, wordRune(s, start) > 0)
}

func isSign(s string, i int) bool { return s[i] != ' ' && s[i] != '\t' && wordRune(s, i) == 0 }

// operandEnd returns the end of the number after a joint that ends at i, or 0 if there is none or it is a value of its own.
func (x *lexer) operandEnd(i int, how joint, isWord bool) int {
	s, start := x.text, skipBlanks(x.text, i)
	for !isWord && how == joins && start < len(s) && start < i+8 && strings.IndexByte(" -.(", s[start]) >= 0 && !x.numberAt(start) {
		start++
	}
	start = skipBlanks(s, start)
	plainEnd, _ := scanNumber(s, start)
	if plainEnd == start {
		return 0
	}
	end := plainEnd
	for end+1 < len(s) && (s[end] == ',' || s[end] == '.') && isDigit(s[end+1]) {
		end = skipDigits(s, end+1)
	}
	end = max(end, spelledEnd(s, start, plainEnd))
	next, word := x.peek(end), x.wordAt(end)
	switch isLabel := next == '=' || next == ':' || start == i && skipBlanks(s, end) > end && x.numberAt(end); {
	case isWord && (isLabel || isAxis(word) && word != "x" && word != "X" || end < len(s) && s[end] == '_'): // "x2=5" and "x 10 y 20"
		return 0
	case how == mayJoin && (next == ':' || word != "" && !isUnit(word) || x.last(1) == kindWords && isCounter(x.textOf(1))):
		return 0
	}
	return end
}

// wordAt returns the word that comes next, or "".
func (x *lexer) wordAt(i int) string {
	if i = skipBlanks(x.text, i); wordRune(x.text, i) == 0 || isDigit(x.text[i]) {
		return ""
	}
	return x.text[i:wordEnd(x.text, i)]
}

// smallerUnit returns the end of the "500 ms" of "1 s 500 ms", or 0.
func (x *lexer) smallerUnit(start int, unit string) int {
	first := spellings[unit].Unit
	if first.Name == "" {
		return 0
	}
	end, _ := scanNumber(x.text, start)
	word := x.wordAt(end)
	if second := UnitOf(word); first.Quantity != second.Quantity || first == second {
		return 0
	}
	return skipBlanks(x.text, end) + len(word)
}

// takeRest extends a number over all that belongs to its value, which makes it text.
func (x *lexer) takeRest(t *token) {
	end := x.goesOn(x.at, t.unit)
	if c := x.peek(x.at); end == 0 && t.unit == "" && (isLower(c) || c >= utf8.RuneSelf) { // "2 h 30 min"
		word := x.wordAt(x.at)
		if next := skipBlanks(x.text, skipBlanks(x.text, x.at)+len(word)); next < len(x.text) && isDigit(x.text[next]) {
			end = x.smallerUnit(next, word)
		}
	}
	for ; end > 0; end = x.goesOn(end, "") {
		if end < len(x.text) && isNameByte(x.text[end]) { // the rest of 550-e29b
			end = wordEnd(x.text, end)
		}
		t.kind, t.doubt, t.comma, t.unit, t.end, x.at = kindText, Unclear, false, "", end, end
	}
	if t.kind == kindText && strings.Count(x.text[t.start+1:t.end], "-") > 1 && x.text[t.start] != '-' && !strings.Contains(x.text[t.start:t.end], " ") {
		t.doubt = Code // a date or a GUID
	}
}

// doubtOfCode tells 0x76C and 1_900, which are amounts, from a hash or an address.
func doubtOfCode(text string) Doubt {
	digits, isHex := strings.CutPrefix(strings.ToLower(strings.TrimLeft(text, "+-")), "0x")
	if isHex && len(digits) <= 6 || strings.Trim(digits, "0123456789_.") == "" && strings.Contains(digits, "_") {
		return Unclear
	}
	return Code
}
