package grammar

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	maxTokens = 4096 // of one line; fields after them are not read
	maxDepth  = 8    // deeper brackets count as punctuation
)

// lexer cuts a message's body into tokens.
type lexer struct {
	text   string
	at     int
	depth  int
	tokens []token
}

func (x *lexer) run(text string) []token {
	x.text, x.at, x.depth, x.tokens = text, 0, 0, x.tokens[:0]
	for x.at < len(text) && len(x.tokens) < maxTokens {
		c := text[x.at]
		switch {
		case c == ' ' || c == '\t':
			x.at++
		case mayStartNumber(c) && x.number():
		case wordRune(text, x.at) > 0 || (c == '/' && x.startsPath()):
			x.word()
		default:
			x.punctuation()
		}
	}
	x.settleCommas()
	return x.tokens
}

func (x *lexer) emit(k kind, end int) {
	x.tokens = append(x.tokens, token{kind: k, start: x.at, end: end})
	x.at = end
}

// last returns the kind of the token n places back, 1 being the newest.
func (x *lexer) last(n int) kind {
	if len(x.tokens) < n {
		return 0
	}
	return x.tokens[len(x.tokens)-n].kind
}

// peek returns the first byte from i on that is not blank, or 0.
func (x *lexer) peek(i int) byte {
	if i = skipBlanks(x.text, i); i < len(x.text) {
		return x.text[i]
	}
	return 0
}

func (x *lexer) startsPath() bool {
	return x.at+1 < len(x.text) && isUpper(x.text[x.at+1]) && (x.at == 0 || x.text[x.at-1] == ' ' || x.text[x.at-1] == '=')
}

func (x *lexer) word() {
	end := wordEnd(x.text, x.at)
	word := x.text[x.at:end]
	next := x.peek(end)
	switch {
	case next == '=' && isAxis(word) && x.inVector(end):
		x.emit(kindAxis, end)
		x.at = skipBlanks(x.text, end) + 1
	case (word == "V" || word == "R") && end < len(x.text) && x.text[end] == '(' && x.depth < maxDepth:
		x.depth++
		x.emit(kindCompact, end+1)
	case next != '=' && isActorName(word):
		x.emit(kindName, end)
	case next != '=' && (x.afterEquals() || isYesOrNo(word)):
		x.emit(kindText, end)
	case x.last(1) == kindWords:
		x.tokens[len(x.tokens)-1].end, x.at = end, end
	default:
		x.emit(kindWords, end)
	}
}

func (x *lexer) afterEquals() bool {
	return x.last(1) == kindBind && x.text[x.tokens[len(x.tokens)-1].start] == '='
}

// inVector tells the X of "X=1 Y=2" or "(X=1)" from a label that is one letter long.
func (x *lexer) inVector(wordEnd int) bool {
	value := skipBlanks(x.text, skipBlanks(x.text, wordEnd)+1)
	end, _ := scanNumber(x.text, value)
	if end == value {
		return false
	}
	if x.last(1) == kindCompact || (x.last(1) == kindOpen && wordEnd-x.at == 1) || x.last(2) == kindAxis {
		return true
	}
	if end+1 < len(x.text) && x.text[end] == ',' {
		end = skipDigits(x.text, end+1)
	}
	return x.axisAt(end)
}

func (x *lexer) axisAt(i int) bool {
	i = skipBlanks(x.text, i)
	name, _, ok := strings.Cut(x.text[i:min(len(x.text), i+len("Pitch ="))], "=")
	return ok && isAxis(strings.TrimRight(name, " "))
}

func (x *lexer) punctuation() {
	r, size := utf8.DecodeRuneInString(x.text[x.at:])
	end := x.at + size
	if strings.HasPrefix(x.text[x.at:], "->") || strings.HasPrefix(x.text[x.at:], "=>") {
		r, end = '→', x.at+2
	}
	switch r {
	case '=', ':', '：', '＝':
		x.bind(end)
	case '(', '[', '{':
		x.open(end)
	case ')', ']', '}':
		x.close(end)
	case '"', '\'':
		x.quotation(end)
	case '→':
		x.arrow(end)
	case '/', '~':
		x.between(kindNumber, kindSlash, end)
	case '-', '–':
		x.dash(end)
	default:
		if unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) || (r == ',' && x.last(2) == kindAxis && x.axisAt(end)) {
			x.at = end
		} else {
			x.separate(end)
		}
	}
}

func (x *lexer) separate(end int) {
	if x.last(1) == kindBreak {
		x.at = end
		return
	}
	x.emit(kindBreak, end)
}

func (x *lexer) bind(end int) {
	switch x.last(1) {
	case kindWords:
		x.emit(kindBind, end)
	case kindBind: // "==" and ":="
		x.at = end
	default:
		x.separate(end)
	}
}

// between emits k if a token of kind before precedes it and a number follows.
func (x *lexer) between(before, k kind, end int) {
	next := skipBlanks(x.text, end)
	if after, _ := scanNumber(x.text, next); x.last(1) == before && after > next {
		x.emit(k, end)
		return
	}
	x.separate(end)
}

// arrow keeps "State: Idle -> Run" as one value, so that its new half is not lost.
func (x *lexer) arrow(end int) {
	start := skipBlanks(x.text, end)
	if x.last(2) == kindBind && (x.last(1) == kindWords || x.last(1) == kindText) && wordRune(x.text, start) > 0 && !isDigit(x.text[start]) {
		end := wordEnd(x.text, start)
		if next := x.peek(end); x.last(1) == kindText && next != '=' && next != ':' || strings.IndexByte("\x00|,;.)]", next) >= 0 {
			x.tokens[len(x.tokens)-1].end, x.at = end, end
			return
		}
	}
	x.between(kindNumber, kindSlash, end)
}

func (x *lexer) dash(end int) {
	if x.afterEquals() {
		x.emit(kindText, end)
		return
	}
	x.between(kindWords, kindBind, end)
}

func (x *lexer) open(end int) {
	// In "Speed(cm/s): 3" the bracket belongs to the label.
	if unit, _, ok := strings.Cut(x.text[end:min(len(x.text), end+8)], ")"); ok && x.last(1) == kindWords && isUnit(unit) {
		x.at = end + len(unit) + 1
		return
	}
	if x.depth == maxDepth {
		x.separate(end)
		return
	}
	x.depth++
	x.emit(kindOpen, end)
}

func (x *lexer) close(end int) {
	if x.depth == 0 {
		x.separate(end)
		return
	}
	x.depth--
	x.emit(kindClose, end)
}

func (x *lexer) quotation(start int) {
	length := strings.IndexByte(x.text[start:min(len(x.text), start+1024)], x.text[x.at])
	if length < 0 {
		x.separate(start)
		return
	}
	t := token{kind: kindText, start: start, end: start + length}
	if end, value := scanNumber(x.text[:t.end], start); length > 0 && end == t.end {
		t.kind, t.number = kindNumber, value
	}
	x.tokens, x.at = append(x.tokens, t), t.end+1
}
