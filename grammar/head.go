package grammar

import (
	"strings"
	"unicode/utf8"
)

// Side says which end of the connection printed a line.
type Side string

// The sides. Most lines state none.
const (
	NoSide Side = ""
	Server Side = "server"
	Client Side = "client"
)

const (
	printString = "LogBlueprintUserMessages"
	maxTags     = 16
	maxTagBytes = 200
)

// readHead takes the leading brackets and the side off a message.
func (l *Line) readHead(category, message string) {
	s := skipFunctionName(message[skipBlanks(message, 0):])
	if starred, ok := strings.CutPrefix(s, "*** "); ok { // the engine's "*** Client: Error for …"
		if rest, ok := l.cutSide(starred, false); ok {
			s = rest
		}
	}
	for first := true; len(l.Tags) < maxTags; first = false {
		s = s[skipBlanks(s, 0):]
		if inside, rest, ok := cutBracket(s); ok {
			l.addBracket(inside, first && category == printString)
			s = rest
		} else if rest, ok := l.cutSide(s, category == printString); ok {
			s = rest
		} else {
			break
		}
	}
	l.Body = s
}

func (l *Line) addBracket(inside string, isObject bool) {
	side, instance := readSide(inside)
	if side == NoSide && len(inside) <= 3 {
		side = shortSides[strings.ToLower(inside)]
	}
	switch {
	case side != NoSide:
		l.Tags = append(l.Tags, inside)
		if l.Side == NoSide {
			l.Side, l.Instance = side, instance
		}
	case l.Actor == "" && (isObject && isASCIIName(inside) || isActorName(inside)):
		l.Actor = inside
	default:
		l.Tags = append(l.Tags, inside)
		if l.Tag == "" {
			l.Tag = inside
		}
	}
}

// isASCIIName tells Print String's [Object] from a Korean tag in a paste that has lost it.
func isASCIIName(s string) bool { return isNameByte(s[0]) || strings.Contains(s, "_") }

func cutBracket(s string) (inside, rest string, ok bool) {
	if s == "" || s[0] != '[' {
		return "", s, false
	}
	end := strings.IndexByte(s[:min(len(s), maxTagBytes)], ']')
	if end < 0 {
		return "", s, false
	}
	if inside = s[1:end]; inside != "" && (mayBeSpace(inside[0]) || mayEndInSpace(inside)) {
		inside = strings.TrimSpace(inside)
	}
	// [10.0/20.0], [X=1 Y=2] and [{"HP":5}] are values.
	if inside == "" || inside[0] == '{' && strings.Contains(inside, `":`) || strings.IndexByte(inside, '=') >= 0 ||
		inside[0] <= '9' && strings.Trim(inside, "0123456789+-./, ") == "" {
		return "", s, false
	}
	return inside, s[end+1:], true
}

// mayBeSpace reports whether a space can begin with a byte. Hangul cannot, so it need not be decoded.
func mayBeSpace(first byte) bool { return first <= ' ' || first >= 0xC2 && first <= 0xE3 }

func mayEndInSpace(s string) bool {
	last := len(s) - 1
	for last > 0 && !utf8.RuneStart(s[last]) {
		last--
	}
	return mayBeSpace(s[last])
}

// cutSide takes "Server:", "Client 1:" or, after a tag, a bare side word.
// Outside Print String, "Server: 3" is a field.
func (l *Line) cutSide(s string, isPrintString bool) (string, bool) {
	if l.Side != NoSide || !mayStartSide(s) {
		return s, false
	}
	word, rest, ok := strings.Cut(s[:min(len(s), 24)], ":")
	side, instance := readSide(word)
	if (!ok || side == NoSide) && l.Tag != "" {
		word, rest, ok = strings.Cut(s[:min(len(s), 24)], " ")
		side, instance = readSide(word)
		ok = ok && !startsWithValue(rest) && !strings.HasPrefix(rest, "X=")
	}
	if !ok || side == NoSide || (!isPrintString && startsWithValue(rest)) {
		return s, false
	}
	l.Side, l.Instance = side, instance
	return s[len(word)+1:], true
}

func startsWithValue(s string) bool {
	i := skipBlanks(s, 0)
	return i < len(s) && (isDigit(s[i]) || strings.IndexByte("+-=", s[i]) >= 0)
}

// skipFunctionName drops the "AClass::Function(12)" that logging macros put before a tag.
func skipFunctionName(s string) string {
	if s == "" || !isUpper(s[0]) {
		return s
	}
	class := 1
	for class < len(s) && isNameByte(s[class]) {
		class++
	}
	if !strings.HasPrefix(s[class:], "::") {
		return s
	}
	name, rest, _ := strings.Cut(s[:min(len(s), maxTagBytes)], " ")
	if after := strings.TrimLeft(rest, " :-(0123456789)"); strings.HasPrefix(after, "[") {
		return s[len(name)+1+len(rest)-len(after):]
	}
	return s
}

var sideWords = map[string]Side{
	"서버": Server, "호스트": Server, "server": Server, "srv": Server, "authority": Server,
	"listenserver": Server, "listen server": Server, "dedicatedserver": Server,
	"dedicated server": Server, "standalone": Server,
	"클라": Client, "클라이언트": Client, "client": Client,
}

// shortSides count only in brackets.
var shortSides = map[string]Side{"sv": Server, "svr": Server, "cl": Client, "cli": Client}

// mayStartSide is a quick test that is true of every word for a side.
func mayStartSide(s string) bool {
	return s != "" && (s[0] >= 0xEC || strings.IndexByte("sacld", s[0]|0x20) >= 0)
}

// readSide reads 서버, Client, CLIENT1, "Client 2" and the like.
func readSide(word string) (Side, int) {
	if word == "서버" || word == "Server" {
		return Server, 0
	}
	if len(word) > 20 || !mayStartSide(word) {
		return NoSide, 0
	}
	if strings.Contains(word, "(") { // 클라(2)
		word = strings.TrimSuffix(word, ")")
	}
	name := strings.TrimRight(word, "0123456789")
	digits := word[len(name):]
	side := sideWords[strings.ToLower(strings.TrimRight(name, " _-#:("))]
	if side != Client || len(digits) > 4 {
		return side, 0
	}
	return side, atoi(digits)
}

// isActorName recognises an object's name as GetName prints it:
// BP_Chair_C_2, ABCharacter_1.
func isActorName(word string) bool {
	if word == "" || !(isUpper(word[0]) || word[0] >= 0x80) {
		return false
	}
	last := strings.LastIndexByte(word, '_')
	if last < 1 || last == len(word)-1 {
		return false
	}
	for i := range len(word) {
		if c := word[i]; c == '/' || c == ' ' || c == ':' {
			return false
		}
	}
	return skipDigits(word, last+1) == len(word) || word[last:] == "_C" || strings.HasPrefix(word, "BP_")
}
