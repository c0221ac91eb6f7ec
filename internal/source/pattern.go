package source

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"tracecheck/grammar"
	"tracecheck/internal/cpp"
)

// garbled is a piece that stands for text in a code page, as it reaches the log from a compiler that took it for another.
const garbled = cpp.LineNumber + 1

// pattern is one line that a statement may print.
type pattern struct {
	*Statement
	verbosity string
	pieces    []cpp.Piece
	anchors   []string // texts that each of its lines has
	weight    int      // how much of a line it spells out
}

// firstLine returns the first line of a form that is not blank, as the reader of a log gives it.
// below is set if it is not the first of all, so that it has no prefix of its own.
func firstLine(form cpp.Form) (pieces []cpp.Piece, below bool) {
	for _, p := range form.Pieces {
		ends := false
		if p.Kind == cpp.Literal && pieces == nil {
			text := strings.TrimLeftFunc(p.Text, unicode.IsSpace)
			below = strings.Contains(p.Text[:len(p.Text)-len(text)], "\n")
			if p.Text = text; form.Verbosity == "Log" && !below && strings.Contains(text, ":") { // "Error: ..." then reads as a verbosity
				p.Text = grammar.ReadPrefix("LogTemp: " + text).Message
			}
		}
		if p.Kind == cpp.Literal {
			p.Text, _, ends = strings.Cut(p.Text, "\n")
		}
		if p.Text != "" {
			pieces = append(pieces, p)
		}
		if ends {
			break
		}
	}
	if last := len(pieces) - 1; last >= 0 && pieces[last].Kind == cpp.Literal {
		if pieces[last].Text = strings.TrimRightFunc(pieces[last].Text, unicode.IsSpace); pieces[last].Text == "" {
			pieces = pieces[:last]
		}
	}
	return pieces, below
}

// isTelling is false of a format such as "%s: %s", which fits lines of any origin.
func isTelling(pieces []cpp.Piece) bool {
	isOpen := false
	for _, p := range pieces {
		if p.Kind == cpp.FunctionName || p.Kind == cpp.Literal && strings.ContainsFunc(p.Text, unicode.IsLetter) {
			return true
		}
		isOpen = isOpen || p.Kind == cpp.AnyText || p.Kind == garbled
	}
	return len(pieces) > 0 && !isOpen
}

var nonASCII = regexp.MustCompile(`[^\x00-\x7f]+`)

// garble replaces the text that is not ASCII. It returns nil if there is none.
func garble(pieces []cpp.Piece) (out []cpp.Piece) {
	found := false
	for _, p := range pieces {
		if p.Kind != cpp.Literal {
			out = append(out, p)
			continue
		}
		for i, text := range nonASCII.Split(p.Text, -1) {
			if i > 0 {
				found, out = true, append(out, cpp.Piece{Kind: garbled})
			}
			if text != "" {
				out = append(out, cpp.Piece{Text: text})
			}
		}
	}
	if !found {
		return nil
	}
	return out
}

func newPattern(s *Statement, verbosity string, pieces []cpp.Piece) *pattern {
	p := &pattern{Statement: s, verbosity: verbosity, pieces: pieces}
	for _, piece := range pieces {
		switch piece.Kind {
		case cpp.Literal:
			p.anchors, p.weight = append(p.anchors, piece.Text), p.weight+len(piece.Text)
		case cpp.FunctionName:
			name := s.Function[strings.LastIndexByte(s.Function, ':')+1:]
			p.anchors, p.weight = append(p.anchors, name), p.weight+len(name)
		}
	}
	return p
}

// fit is how well a line fits a pattern.
type fit struct {
	rightLine, wrongLine bool // of the __LINE__ that it prints
	wrongDecimals        bool
}

// maxSteps, with the length of a line, bounds the ways of dividing it that are tried.
const maxSteps = 2000

// attempt is one line against one pattern.
type attempt struct {
	*pattern
	fit
	steps  int      // left, so that no format and line can take long
	values []string // by piece, if they are wanted
}

// fits takes a message with no space at its ends.
func (p *pattern) fits(message string) (fit, bool) {
	a := attempt{pattern: p, steps: maxSteps + len(message)}
	ok := a.from(0, message)
	return a.fit, ok
}

// Filled is a line of a statement, in pieces.
type Filled struct {
	Category string
	Pieces   []cpp.Piece
	Values   []string // the text of each piece that is no literal
}

// Blank returns the first line that a statement can print, with no values yet.
func (s *Statement) Blank() Filled {
	pieces, _ := firstLine(s.Forms[0])
	return Filled{s.Forms[0].Category, pieces, make([]string, len(pieces))}
}

// Fill takes one of the statement's lines apart. It is false for any other, and for one that is garbled.
func (s *Statement) Fill(category, message string) (Filled, bool) {
	for _, form := range s.Forms {
		pieces, _ := firstLine(form)
		a := attempt{pattern: newPattern(s, "", pieces), steps: maxSteps + len(message), values: make([]string, len(pieces))}
		if form.Category == category && a.from(0, strings.TrimSpace(message)) {
			return Filled{form.Category, pieces, a.values}, true
		}
	}
	return Filled{}, false
}

// String puts the line together again.
func (f Filled) String() string {
	text := f.Category + ": "
	for i, piece := range f.Pieces {
		if text += f.Values[i]; piece.Kind == cpp.Literal {
			text += piece.Text
		}
	}
	return text
}

// from reports whether the pieces from i on are the rest of the line.
func (a *attempt) from(i int, rest string) bool {
	if i == len(a.pieces) {
		return rest == ""
	}
	p := &a.pieces[i]
	if p.Kind == cpp.Literal {
		if after, ok := strings.CutPrefix(rest, p.Text); ok {
			return a.from(i+1, after)
		}
		return len(rest) < len(p.Text) && rest == strings.TrimRight(p.Text, " \t") && a.from(i+1, "") // an empty value ends the line
	}
	for end, most := 0, longest(p.Kind, rest); a.steps > 0; end++ {
		if end = a.nextEnd(i, rest, end); end > most {
			break
		}
		if a.steps--; a.accepts(p, rest[:end]) && a.from(i+1, rest[end:]) {
			if a.note(p, strings.TrimSpace(rest[:end])); a.values != nil {
				a.values[i] = strings.Clone(rest[:end])
			}
			return true
		}
	}
	if p.Kind == cpp.AnyText { // it failed from every later place too, so no other choice for an earlier piece can help
		a.steps = 0
	}
	return false
}

// nextEnd returns the first place, from one on, at which the piece i could end. It is past the line if there is none.
func (a *attempt) nextEnd(i int, rest string, from int) int {
	switch {
	case from > len(rest):
		return from
	case i+1 == len(a.pieces):
		return len(rest)
	case a.pieces[i+1].Kind != cpp.Literal:
		return from
	}
	if at := strings.Index(rest[from:], strings.TrimRight(a.pieces[i+1].Text, " \t")); at >= 0 {
		return from + at
	}
	return len(rest) + 1
}

// longest bounds the text of a piece.
func longest(kind cpp.PieceKind, rest string) int {
	if kind == cpp.AnyText {
		return len(rest)
	}
	return min(len(rest), 400)
}

func (a *attempt) accepts(p *cpp.Piece, text string) bool {
	switch p.Kind {
	case cpp.Integer, cpp.LineNumber:
		return isDigits(unsigned(text))
	case cpp.Real:
		return isReal(unsigned(text))
	case cpp.FunctionName:
		return isNameOf(text, a.Function)
	case garbled:
		return strings.ContainsFunc(text, func(r rune) bool { return r == '?' || r == unicode.ReplacementChar || r >= 0x80 && r <= 0xFF })
	}
	return true
}

func (a *attempt) note(p *cpp.Piece, text string) {
	if p.Kind == cpp.LineNumber { // compilers differ on which line of a long call they give
		line, _ := strconv.Atoi(text) // too many digits give a wrong line
		a.rightLine = a.Line <= line && line <= a.LastLine
		a.wrongLine = !a.rightLine
	} else if _, decimals, _ := strings.Cut(text, "."); p.Kind == cpp.Real && p.Decimals >= 0 && len(decimals) != p.Decimals {
		a.wrongDecimals = a.wrongDecimals || text[len(text)-1]-'0' < 10
	}
}

func unsigned(text string) string {
	if text = strings.TrimSpace(text); text != "" && (text[0] == '-' || text[0] == '+') {
		return text[1:]
	}
	return text
}

func isDigits(text string) bool {
	for i := range len(text) {
		if text[i]-'0' >= 10 {
			return false
		}
	}
	return text != ""
}

var otherReal = regexp.MustCompile(`^(?i:\d+(?:\.\d*)?e[-+]\d+|inf(?:inity)?|nan(?:\(\w+\))?|1\.#\w+)$`)

func isReal(text string) bool {
	whole, decimals, _ := strings.Cut(text, ".")
	return isDigits(whole) && (decimals == "" || isDigits(decimals)) || strings.ContainsAny(text, "eEnN#") && otherReal.MatchString(text)
}

// isNameOf reports whether a compiler may print a function's name so. Microsoft's gives its namespaces and classes, and
// names a lambda after it. Clang gives only the last word.
func isNameOf(printed, function string) bool {
	printed, lambda, isLambda := strings.Cut(printed, "::<lambda")
	if isLambda && !strings.HasSuffix(lambda, "()") && !strings.HasSuffix(lambda, "operator") || function == "" {
		return false
	}
	if strings.ContainsAny(printed, "<`'") {
		printed = decoration.ReplaceAllString(printed, "")
	}
	if outer, ok := strings.CutSuffix(printed, function); ok { // a namespace that the file only uses
		return outer == "" || strings.HasSuffix(outer, "::") && !slices.ContainsFunc([]byte(outer), func(c byte) bool { return c <= ' ' || c == '[' })
	}
	return printed != "" && strings.HasSuffix(function, "::"+printed)
}

var decoration = regexp.MustCompile("`anonymous[- ]namespace'::|<.*>|'::`\\d+'")
