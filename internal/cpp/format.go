package cpp

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// PieceKind says what a piece of a printed line can be.
type PieceKind uint8

// The kinds of piece.
const (
	Literal      PieceKind = iota
	AnyText                // %s, or a field of UE_LOGFMT
	Integer                // %d and its like
	Real                   // %f, %g or %e
	FunctionName           // __FUNCTION__
	LineNumber             // __LINE__
)

// Piece is a stretch of what a statement prints.
type Piece struct {
	Kind PieceKind
	// Text is the text of a Literal, or else the verb as it is written, such as %.1f.
	Text string
	// Argument is the C++ that fills it, or the name of a field of UE_LOGFMT.
	Argument string
	// Decimals is how many a Real has, or -1 if that varies.
	Decimals int
}

type pieces []Piece

// add appends pieces, and joins literals that meet.
func (p pieces) add(more ...Piece) pieces {
	for _, piece := range more {
		switch last := len(p) - 1; {
		case piece.Kind == Literal && piece.Text == "":
		case piece.Kind == Literal && last >= 0 && p[last].Kind == Literal:
			p[last].Text += piece.Text
		default:
			p = append(p, piece)
		}
	}
	return p
}

// passThrough are the calls that give the text of their one argument.
var passThrough = []string{"TEXT", "TEXTVIEW", "UTF8TEXT", "FString", "ANSI_TO_TCHAR", "UTF8_TO_TCHAR", "TCHAR_TO_ANSI", "TCHAR_TO_UTF8", "FString::FromInt"}

// evaluate works out as much of an expression's text as the source shows.
func evaluate(tokens []token, depth int) (text pieces) {
	for len(tokens) > 0 && tokens[0].is("*") {
		tokens = tokens[1:]
	}
	unknown := func() pieces { return pieces{{Kind: AnyText, Text: "%s", Argument: spell(tokens, true)}} }
	hasOutside := func(sign string) bool {
		return slices.ContainsFunc(tokens, func(t token) bool { return t.is(sign) }) && len(split(tokens, sign)) > 1
	}
	if len(tokens) == 0 || depth > maxNesting || hasOutside("?") {
		return unknown()
	}
	if hasOutside("+") {
		for _, term := range split(tokens, "+") {
			text = text.add(evaluate(term, depth+1)...)
		}
		return text
	}
	if literal, ok := constant(tokens); ok {
		return text.add(Piece{Text: literal})
	}
	open := slices.IndexFunc(tokens, func(t token) bool { return t.is("(") })
	switch name := tokens[0].text; {
	case len(tokens) == 1 && (name == "__FUNCTION__" || name == "__func__" || name == "__FUNCTIONW__"):
		return pieces{{Kind: FunctionName, Text: "%s", Argument: name}}
	case len(tokens) == 1 && name == "__LINE__":
		return pieces{{Kind: LineNumber, Text: "%d", Argument: name}}
	case open < 0 || closing(tokens, open, len(tokens)) != len(tokens)-1:
		return unknown()
	}
	switch name, args := spell(tokens[:open], true), split(tokens[open+1:len(tokens)-1], ","); {
	case len(args) == 1 && (name == "" || slices.Contains(passThrough, name)):
		return evaluate(args[0], depth+1)
	case name == "FString::Printf":
		if format, ok := constant(args[0]); ok {
			return fillVerbs(format, args[1:], depth+1)
		}
	}
	return unknown()
}

// constant returns the text of an expression that is only string literals, each perhaps inside TEXT().
func constant(tokens []token) (text string, ok bool) {
	var whole strings.Builder
	for _, t := range tokens {
		switch {
		case t.kind == quoted:
			whole.WriteString(unescape(t.text))
		case t.kind == rawQuoted:
			whole.WriteString(t.text)
		case t.text == "LINE_TERMINATOR":
			whole.WriteByte('\n')
		case t.is("("), t.is(")"), t.text == "TEXT", t.text == "UTF8TEXT":
			continue
		case t.kind == word && engineVerbs[t.text] != "":
			whole.WriteString(engineVerbs[t.text])
		default:
			return "", false
		}
		ok = true
	}
	return whole.String(), ok
}

// engineVerbs are the macros that finish a % verb.
var engineVerbs = map[string]string{"INT64_FMT": "lld", "UINT64_FMT": "llu", "SIZE_T_FMT": "zu", "SSIZE_T_FMT": "zd", "PRId64": "lld", "PRIu64": "llu"}

var escape = regexp.MustCompile(`(?s)\\(?:x[[:xdigit:]]{1,4}|u[[:xdigit:]]{4}|U[[:xdigit:]]{8}|[0-7]{1,3}|\r?\n|.)`)

func unescape(text string) string {
	if !strings.Contains(text, `\`) {
		return text
	}
	return escape.ReplaceAllStringFunc(text, func(e string) string {
		digits, base := e[2:], 16
		switch c := e[1]; {
		case c == '\r' || c == '\n':
			return ""
		case strings.IndexByte("abfnrtv", c) >= 0:
			return string("\a\b\f\n\r\t\v"[strings.IndexByte("abfnrtv", c)])
		case c >= '0' && c <= '7':
			digits, base = e[1:], 8
		case len(e) == 2 || c >= 0x80:
			return e[1:]
		}
		code, _ := strconv.ParseInt(digits, base, 32) // one that is too large is no character either way
		return string(rune(code))
	})
}

var verb = regexp.MustCompile(`^%[-+ #0']*(\*|\d*)(?:\.(\*|\d*))?(?:hh|h|ll|l|L|z|j|t|I64|I32|I)?([a-zA-Z%])`)

// fillVerbs reads a format of C's.
func fillVerbs(format string, args [][]token, depth int) (text pieces) {
	for {
		at := strings.IndexByte(format, '%')
		if at < 0 {
			return text.add(Piece{Text: format})
		}
		text, format = text.add(Piece{Text: format[:at]}), format[at:]
		m := []string{"%s", "", "", "s"} // the commonest, without the pattern
		if !strings.HasPrefix(format, "%s") {
			m = verb.FindStringSubmatch(format)
		}
		if m == nil {
			text, format = text.add(Piece{Text: "%"}), format[1:]
			continue
		}
		if format = format[len(m[0]):]; m[3] == "%" {
			text = text.add(Piece{Text: "%"})
			continue
		}
		var arg []token
		if args = args[min(len(args), strings.Count(m[0], "*")):]; len(args) > 0 {
			arg, args = args[0], args[1:]
		}
		text = text.add(fillVerb(m[0], m[1], m[2], m[3], arg, depth)...)
	}
}

func fillVerb(whole, width, precision, letter string, arg []token, depth int) pieces {
	if (letter == "s" || letter == "S") && width == "" && precision == "" {
		return evaluate(arg, depth)
	}
	p := Piece{Kind: AnyText, Text: whole, Argument: strings.TrimPrefix(spell(arg, true), "*"), Decimals: -1}
	switch {
	case p.Argument == "__LINE__":
		p.Kind = LineNumber
	case strings.ContainsAny(letter, "diu"):
		p.Kind = Integer
	case strings.ContainsAny(letter, "gGeE"), strings.ContainsAny(letter, "fF") && precision == "*":
		p.Kind = Real
	case strings.ContainsAny(letter, "fF"):
		if p.Kind, p.Decimals = Real, 6; strings.Contains(whole, ".") {
			p.Decimals, _ = strconv.Atoi(precision) // none stands for 0
		}
	}
	return pieces{p}
}

var braceField = regexp.MustCompile(`\{\{|\}\}|\{[^{}]*\}|[^{}]+|[{}]`)

// fillFields reads a format of UE_LOGFMT, whose arguments are in order, or are ("Name", value) pairs.
func fillFields(format string, args [][]token) (text pieces) {
	for _, part := range braceField.FindAllString(format, -1) {
		switch {
		case part == "{{" || part == "}}":
			text = text.add(Piece{Text: part[:1]})
		case len(part) > 1 && part[0] == '{':
			value := pieces{{Kind: AnyText}}
			if len(args) > 0 {
				value, args = evaluate(args[0], 0), args[1:]
			}
			if len(value) == 1 && value[0].Kind == AnyText {
				value[0].Text, value[0].Argument = part, part[1:len(part)-1]
			}
			text = text.add(value...)
		default:
			text = text.add(Piece{Text: part})
		}
	}
	return text
}
