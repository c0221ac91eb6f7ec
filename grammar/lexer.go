package grammar

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	maxTokens       = 4096 // of one line; what follows them is the line's Unread
	lastFieldTokens = 32   // more than a field is likely to have
	maxDepth        = 8    // deeper brackets count as punctuation
)

// lexer cuts a message's body into tokens.
type lexer struct {
	text   string
	at     int
	depth  int
	tokens []token
	// labelUnit is the unit of "Speed(cm/s): 3", until its number comes.
	labelUnit string
}

func (x *lexer) run(text string) []token {
	x.text, x.at, x.depth, x.tokens, x.labelUnit = text, 0, 0, x.tokens[:0], ""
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
	if k != kindBind {
		x.labelUnit = ""
	}
	x.at = end
}

// last returns the kind of the token n places back, 1 being the newest.
func (x *lexer) last(n int) kind {
	if len(x.tokens) < n {
		return 0
	}
	return x.tokens[len(x.tokens)-n].kind
}

// textOf returns the text of the token n places back.
func (x *lexer) textOf(n int) string {
	t := &x.tokens[len(x.tokens)-n]
	return x.text[t.start:t.end]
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
	case (next == '=' || next == ':') && isAxis(word) && x.inVector(end):
		x.emit(kindAxis, end)
		x.at = skipBlanks(x.text, end) + 1
	case (word == "V" || word == "R") && end < len(x.text) && x.text[end] == '(' && x.depth < maxDepth:
		x.depth++
		x.emit(kindCompact, end+1)
	case next != '=' && isActorName(withoutParticle(word)), next == '=' && x.endsLabelWithName(word, end):
		x.emit(kindName, x.at+len(withoutParticle(word)))
		x.at = end
	case (word == "to" || word == "에서") && x.startsChange(end):
		x.emit(kindArrow, end)
	case next != '=' && (x.afterEquals() || isYesOrNo(word) || x.isMissingValue(word, next)):
		x.emit(kindText, end)
	case x.last(1) == kindWords:
		x.tokens[len(x.tokens)-1].end, x.at = end, end
	default:
		x.emit(kindWords, end)
	}
}

// endsLabelWithName is for a word before an =. It tells the object of "Range to Wolf_1 = 300"
// or "Range SM_Rock_3=300" from the label of "Truck Wheel_1=3" or "Applied GE_Damage=5".
func (x *lexer) endsLabelWithName(word string, end int) bool {
	if x.last(1) != kindWords || !strings.Contains(word, "_") {
		return false
	}
	last, _ := lastWords(x.textOf(1), 1)
	isObject := isActorName(withoutParticle(word))
	return isObject && (isSmallWord(last) || strings.Contains(word, "_C_")) ||
		(isObject || x.text[end] == ' ') && isAssetName(word) && x.numbersAt(skipBlanks(x.text, end)+1)
}

// isMissingValue recognises the None of "Bone: None Accel(…)", which is no part of the next label, but not that of "None of them".
func (x *lexer) isMissingValue(word string, next byte) bool {
	return isNothing(word) && (x.last(1) == kindArrow || x.last(1) == kindBind && !isLower(next))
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
	if x.peek(wordEnd) == ':' { // "X: 1, Y: 2"
		return x.last(2) == kindAxis || x.axisAt(end) || x.peek(end) == ',' && x.axisAt(skipBlanks(x.text, end)+1)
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
	end := i
	for end < len(x.text) && isLetter(x.text[end]) {
		end++
	}
	next := x.peek(end)
	return (next == '=' || next == ':') && isAxis(x.text[i:end])
}

func (x *lexer) numberAt(i int) bool {
	i = skipBlanks(x.text, i)
	end, _ := scanNumber(x.text, i)
	return end > i
}

// numbersAt reports whether a number or a vector comes next, with or without brackets.
func (x *lexer) numbersAt(i int) bool {
	i = skipBlanks(x.text, i)
	if rest := x.text[i:]; strings.HasPrefix(rest, "V(") || strings.HasPrefix(rest, "R(") {
		return true
	} else if rest != "" && strings.IndexByte("([{", rest[0]) >= 0 {
		i++
	}
	return x.numberAt(i) || x.axisAt(i)
}

// startsChange reports whether an arrow that ends at i stands between two numbers or vectors.
func (x *lexer) startsChange(i int) bool {
	return (x.last(1) == kindNumber || x.last(1) == kindClose && (x.last(2) == kindNumber || x.last(2) == kindCompact)) && x.numbersAt(i)
}

var arrows = [...]string{"->", "=>", "-->", "==>", ">>", "→", "⇒", "➜", "➔", "⟶"}

func (x *lexer) punctuation() {
	r, size := utf8.DecodeRuneInString(x.text[x.at:])
	end := x.at + size
	if r > unicode.MaxASCII || end < len(x.text) && (x.text[end] == '>' || x.text[end] == byte(r)) {
		for _, arrow := range arrows {
			if strings.HasPrefix(x.text[x.at:], arrow) {
				x.arrow(x.at + len(arrow))
				return
			}
		}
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
	case '/', '~':
		between := x.last(1) == kindNumber && x.numberAt(end)
		if between && r == '~' {
			x.tokens[len(x.tokens)-1].doubt = Size
		}
		x.emitIf(between, kindSlash, end)
	case ',', ';':
		x.comma(end)
	case '-', '–', '—':
		x.dash(end)
	default:
		x.otherSign(r, end)
	}
}

func (x *lexer) otherSign(r rune, end int) {
	switch {
	case unicode.IsSpace(r), unicode.Is(unicode.Cf, r):
		x.at = end
	case unicode.IsDigit(r): // of another script, such as ９５０
		x.emit(kindText, len(x.text)-len(strings.TrimLeftFunc(x.text[end:], unicode.IsDigit)))
		x.tokens[len(x.tokens)-1].doubt = Unclear
	default:
		x.separate(end)
	}
}

func (x *lexer) comma(end int) {
	if x.last(2) == kindAxis && x.axisAt(end) {
		x.at = end
		return
	}
	digitsEnd := skipDigits(x.text, skipBlanks(x.text, end))
	isCount := x.last(2) != kindComma && strings.HasPrefix(x.text[digitsEnd:], " ") && isLower(x.peek(digitsEnd)) && !isUnit(x.wordAt(digitsEnd)) // "side 0, 99 hexes"
	x.emitIf(x.last(1) == kindNumber && x.last(2) != kindAxis && x.numberAt(end) && !isCount, kindComma, end)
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
	case kindName, kindClose, kindNumber:
		isStep := x.last(1) == kindNumber && x.last(2) == kindWords && isCounter(x.textOf(2))
		x.emitIf(x.numbersAt(end) && !isStep, kindLateBind, end)
	default:
		x.separate(end)
	}
}

// emitIf emits k if the punctuation has that meaning here, and otherwise a break.
func (x *lexer) emitIf(ok bool, k kind, end int) {
	if ok {
		x.emit(k, end)
		return
	}
	x.separate(end)
}

// arrow takes an arrow that ends at end. A change of words, as in "State: Idle -> Run", stays one value.
func (x *lexer) arrow(end int) {
	start := skipBlanks(x.text, end)
	if x.last(2) == kindBind && (x.last(1) == kindWords || x.last(1) == kindText) && wordRune(x.text, start) > 0 && !isDigit(x.text[start]) {
		end := wordEnd(x.text, start)
		if next := x.peek(end); x.last(1) == kindText && next != '=' && next != ':' || strings.IndexByte("\x00|,;.)]", next) >= 0 {
			x.tokens[len(x.tokens)-1].end, x.at = end, end
			return
		}
	}
	if numberEnd, _ := scanNumber(x.text, start); x.last(2) == kindNumber && x.last(1) == kindWords && numberEnd > start {
		after := skipBlanks(x.text, numberEnd)
		if after < len(x.text) && x.text[after:wordEnd(x.text, after)] == x.textOf(1) { // the word of "40 HP -> 30 HP" is a unit
			x.tokens[len(x.tokens)-2].unit = x.textOf(1)
			x.tokens = x.tokens[:len(x.tokens)-1]
		}
	}
	if x.last(1) == kindWords && x.numbersAt(end) { // "Speed -> 1900"
		x.emit(kindBind, end)
		return
	}
	toNothing := x.last(1) == kindNumber && start < len(x.text) && isNothing(x.text[start:wordEnd(x.text, start)])
	x.emitIf(x.startsChange(end) || toNothing, kindArrow, end)
}

func (x *lexer) dash(end int) {
	if x.afterEquals() {
		x.emit(kindText, end)
		return
	}
	x.emitIf(x.last(1) == kindWords && x.numbersAt(end), kindBind, end)
}

func (x *lexer) open(end int) {
	// In "Speed(cm/s): 3" the bracket belongs to the label.
	if unit := x.unitInBrackets(end); unit != "" {
		x.at, x.labelUnit = end+len(unit)+1, unit
		return
	}
	if x.depth == maxDepth {
		x.separate(end)
		return
	}
	x.depth++
	x.emit(kindOpen, end)
}

func (x *lexer) unitInBrackets(start int) string {
	if x.last(1) != kindWords {
		return ""
	}
	ahead := x.text[start:min(len(x.text), start+8)]
	if end := strings.IndexAny(ahead, ")]"); end >= 0 && isUnit(ahead[:end]) {
		return ahead[:end]
	}
	return ""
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
	after := t.end + 1
	if length > 0 && x.last(1) == kindBreak && x.text[x.at-1] == '\\' && x.text[t.end-1] == '\\' { // JSON inside JSON: \"Speed\"
		t.end--
	}
	isKey := x.peek(after) == ':' && (x.last(1) == 0 || x.last(1) == kindOpen || x.last(1) == kindBreak) ||
		strings.HasPrefix(x.text[t.end:], `":`) && !x.afterEquals() && x.last(1) != kindWords
	if end, value := scanNumber(x.text[:t.end], start); end == t.end && end > start {
		t.kind, t.number = kindNumber, value
	} else if end > start && isDigit(x.text[end-1]) && !isKey {
		t.doubt = Code
	} else if key := x.text[start:t.end]; isKey && key != "" && key == strings.TrimSpace(key) { // {"Speed":1900}
		t.kind = kindWords
	}
	x.tokens, x.at = append(x.tokens, t), after
}
