// Package cpp reads as much of a game's C++ as a log can speak of: its functions, and the statements that print.
// It is no compiler. It follows no #include, and reads every branch of an #if but one that is plainly false.
package cpp

import (
	"strings"

	"tracecheck/internal/lang"
)

type tokenKind uint8

const (
	word      tokenKind = iota // a name, a keyword or a number
	quoted                     // a string literal; its text is what stands between the quotes
	rawQuoted                  // the same for R"(...)", which has no escapes
	mark                       // punctuation
	other                      // a character literal, or a whole directive
)

type token struct {
	text   string
	line   int32
	kind   tokenKind
	spaced bool // something stands between it and the token before
}

func (t token) is(text string) bool { return t.kind == mark && t.text == text }

// optionalComment marks a statement that a play need not print.
const optionalComment = "tracecheck: optional"

// lexer turns one file into tokens. Directives are acted on as they end.
type lexer struct {
	text   string
	at     int
	line   int32
	spaced bool

	tokens   []token
	defines  []Define
	optional map[int32]bool // the lines that optionalComment applies to

	directive  int // the index of the open directive's #, or -1
	conditions []condition
	depth      int // of braces
}

// condition is an open #if.
type condition struct {
	first, depth int  // the number of tokens and of open braces where its current branch began
	dead         bool // the branch is under #if 0
	// uneven is set once a branch has opened or closed a block. The later branches do the same, which must count only once.
	uneven bool
}

var wordBytes = func() (table [256]bool) {
	for c := range table {
		table[c] = c == '_' || c == '$' || c >= 0x80 || c >= '0' && c <= '9' || c|0x20 >= 'a' && c|0x20 <= 'z'
	}
	return table
}()

// lex reads text. It reuses the memory of buffer.
func lex(text string, buffer []token) (*lexer, error) {
	l := &lexer{text: text, line: 1, tokens: buffer[:0], directive: -1}
	for l.at < len(text) {
		switch c := text[l.at]; {
		case c == '\n':
			l.endDirective()
			l.at, l.line, l.spaced = l.at+1, l.line+1, true
		case c <= ' ':
			l.at, l.spaced = l.at+1, true
		case wordBytes[c]:
			if err := l.readWord(); err != nil {
				return l, err
			}
		case c == '"' || c == '\'':
			l.readQuoted(c)
		case c == '/' && (l.has("//") || l.has("/*")):
			if err := l.readComment(); err != nil {
				return l, err
			}
		case c == '\\' && l.skipSplice():
		default:
			l.readMark(c)
		}
	}
	l.endDirective()
	return l, nil
}

func (l *lexer) has(prefix string) bool { return strings.HasPrefix(l.text[l.at:], prefix) }

// emit adds a token, and moves to end.
func (l *lexer) emit(kind tokenKind, text string, end int) {
	l.tokens = append(l.tokens, token{text, l.line, kind, l.spaced})
	l.at, l.spaced = end, false
}

// skipSplice passes a backslash that ends its line.
func (l *lexer) skipSplice() bool {
	rest := strings.TrimLeft(l.text[l.at+1:], " \t\r")
	if !strings.HasPrefix(rest, "\n") {
		return false
	}
	l.at, l.line = len(l.text)-len(rest)+1, l.line+1
	return true
}

func (l *lexer) readWord() error {
	text, end := l.text, l.at
	isNumber := text[end]-'0' < 10
	for end < len(text) && (wordBytes[text[end]] || isNumber && text[end] == '\'' && end+1 < len(text) && wordBytes[text[end+1]]) {
		end++
	}
	if end < len(text) && text[end] == '"' {
		switch text[l.at:end] {
		case "R", "LR", "uR", "UR", "u8R":
			return l.readRaw(end + 1)
		case "L", "u", "U", "u8":
			l.at = end
			return nil
		}
	}
	l.emit(word, text[l.at:end], end)
	return nil
}

func (l *lexer) readRaw(from int) error {
	delimiter, rest, opened := strings.Cut(l.text[from:], "(")
	inside, after, closed := strings.Cut(rest, ")"+delimiter+`"`)
	if !opened || !closed {
		return lang.Errorf("line %d: a raw string is never closed", l.line)
	}
	l.emit(rawQuoted, strings.ReplaceAll(inside, "\r", ""), len(l.text)-len(after))
	l.line += int32(strings.Count(inside, "\n"))
	return nil
}

// readQuoted lets a line end close a literal, since the text under an #if 0 or after an #error may hold a lone quote.
func (l *lexer) readQuoted(quote byte) {
	text, end := l.text, l.at+1
	for ; end < len(text) && text[end] != quote && text[end] != '\n'; end++ {
		if text[end] == '\\' && strings.HasPrefix(text[end+1:], "\r\n") {
			end += 2
		} else if text[end] == '\\' && end+1 < len(text) {
			end++
		}
	}
	kind, inside := quoted, text[l.at+1:end]
	if quote == '\'' {
		kind = other
	}
	if end < len(text) && text[end] == quote {
		end++
	}
	l.emit(kind, inside, end)
	l.line += int32(strings.Count(inside, "\n"))
}

func (l *lexer) readComment() error {
	rest := l.text[l.at:]
	var comment string
	if rest[1] == '*' {
		end := strings.Index(rest[2:], "*/")
		if end < 0 {
			return lang.Errorf("line %d: a comment is never closed", l.line)
		}
		comment = rest[:end+4]
	} else {
		length := 0
		for line := range strings.Lines(rest) {
			if length += len(line); !strings.HasSuffix(strings.TrimRight(line, "\r\n"), `\`) {
				break
			}
		}
		comment = strings.TrimSuffix(rest[:length], "\n")
	}
	last := l.line + int32(strings.Count(comment, "\n"))
	if strings.Contains(comment, "tracecheck:") && strings.Contains(strings.ReplaceAll(comment, " ", ""), strings.ReplaceAll(optionalComment, " ", "")) {
		if l.optional == nil {
			l.optional = map[int32]bool{}
		}
		if n := len(l.tokens); n > 0 && l.tokens[n-1].line == l.line {
			l.optional[l.line] = true
		} else if after, _, _ := strings.Cut(rest[len(comment):], "\n"); strings.TrimSpace(after) != "" {
			l.optional[last] = true
		} else { // it has a line to itself, and speaks of the next
			l.optional[last+1] = true
		}
	}
	l.at, l.line, l.spaced = l.at+len(comment), last, true
	return nil
}

func (l *lexer) readMark(c byte) {
	size := 1
	switch {
	case c == ':' && l.has("::"), c == '-' && l.has("->"), c == '#' && l.has("##"):
		size = 2
	case l.directive >= 0:
	case c == '#':
		l.directive = len(l.tokens)
	case c == '{':
		l.depth++
	case c == '}':
		l.depth--
	}
	l.emit(mark, l.text[l.at:l.at+size], l.at+size)
}

// endDirective acts on the open directive, and leaves one token in its place.
func (l *lexer) endDirective() {
	if l.directive < 0 {
		return
	}
	line, words := l.tokens[l.directive].line, l.tokens[l.directive+1:]
	l.tokens, l.directive = l.tokens[:l.directive], -1
	if len(words) == 0 || words[0].text == "include" || words[0].text == "pragma" {
		return
	}
	whole := token{text: "#" + spell(words, false), line: line, kind: other}
	isFalse := len(words) == 2 && (words[1].text == "0" || words[1].text == "false")
	switch name, open := words[0].text, len(l.conditions); {
	case name == "define" && len(words) > 1 && (open == 0 || !l.conditions[open-1].dead):
		l.defines = append(l.defines, newDefine(words[1:]))
	case strings.HasPrefix(name, "if"):
		l.conditions = append(l.conditions, condition{first: len(l.tokens), depth: l.depth, dead: isFalse || open > 0 && l.conditions[open-1].dead})
	case open > 0 && strings.HasPrefix(name, "el"):
		l.endBranch(&l.conditions[open-1])
		l.conditions[open-1].dead = isFalse || open > 1 && l.conditions[open-2].dead
	case open > 0 && name == "endif":
		l.endBranch(&l.conditions[open-1])
		l.conditions = l.conditions[:open-1]
	}
	l.tokens = append(l.tokens, whole)
}

func (l *lexer) endBranch(c *condition) {
	switch {
	case c.dead:
		l.tokens, l.depth = l.tokens[:c.first], c.depth
	case c.uneven && l.depth != c.depth:
		for i := c.first; i < len(l.tokens); i++ {
			if t := &l.tokens[i]; t.is("{") || t.is("}") {
				t.kind = other
			}
		}
		l.depth = c.depth
	case l.depth != c.depth:
		c.uneven = true
	}
	c.first, c.depth = len(l.tokens), l.depth
}

// spell writes tokens out again: spaced as they were written, or else with a space between any two.
func spell(tokens []token, asWritten bool) string {
	if len(tokens) == 1 && tokens[0].kind == word {
		return tokens[0].text
	}
	var text strings.Builder
	text.Grow(6 * len(tokens))
	for i, t := range tokens {
		if i > 0 && (t.spaced || !asWritten) {
			text.WriteByte(' ')
		}
		if t.kind == quoted || t.kind == rawQuoted {
			text.WriteString(`"` + t.text + `"`)
		} else {
			text.WriteString(t.text)
		}
	}
	return text.String()
}

// closing returns the index of the bracket that closes the one at open, or -1. It gives up after most tokens.
func closing(tokens []token, open, most int) int {
	opener, depth := tokens[open].text[0], 0
	closer := ")]}"[strings.IndexByte("([{", opener)]
	for i := open; i < len(tokens) && i-open <= most; i++ {
		if t := &tokens[i]; t.kind != mark {
			continue
		} else if t.text[0] == opener {
			depth++
		} else if t.text[0] == closer {
			if depth--; depth == 0 {
				return i
			}
		}
	}
	return -1
}

// split cuts tokens at each separator that stands outside all brackets.
func split(tokens []token, separator string) (parts [][]token) {
	from, depth := 0, 0
	for i, t := range tokens {
		switch {
		case t.kind != mark:
		case t.text == "(", t.text == "[", t.text == "{":
			depth++
		case t.text == ")", t.text == "]", t.text == "}":
			depth--
		case depth == 0 && t.text == separator:
			parts, from = append(parts, tokens[from:i]), i+1
		}
	}
	return append(parts, tokens[from:])
}

// arguments returns those of the call whose name is at i, and the index of its closing bracket, which is -1 if it is no call.
func arguments(tokens []token, i int) (args [][]token, end int) {
	if i+1 >= len(tokens) || !tokens[i+1].is("(") {
		return nil, -1
	} else if end = closing(tokens, i+1, maxCallTokens); end < 0 {
		return nil, -1
	}
	return split(tokens[i+2:end], ","), end
}
