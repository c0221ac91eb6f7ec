package sqltext

import (
	"slices"
	"strings"
)

var comparisons = []string{"<", "<=", ">", ">=", "=", "==", "<>", "!="}

// boundaries end an operand of a comparison.
var boundaries = strings.Fields("and or not when then else case end between is in like ilike glob similar collate filter where select from as , -> : := =>")

func (t Token) isComparison() bool { return t.Kind == Symbol && slices.Contains(comparisons, t.Text) }

func (t Token) isBoundary() bool {
	return t.isComparison() || (t.Kind == Word || t.Kind == Symbol) && slices.Contains(boundaries, strings.ToLower(t.Text))
}

// IsOperatorWord reports whether a word has a meaning of its own inside an
// expression, so that a column of that name must be written in quotes.
func IsOperatorWord(word string) bool {
	word = strings.ToLower(word)
	return slices.Contains(boundaries, word) || word == "null" || word == "true" || word == "false" || word == "distinct"
}

// RoundComparisons rounds to six places each side of a comparison that does
// arithmetic, because 16.1 - 14.1 <= 2 is false in binary floating point.
func (ts Tokens) RoundComparisons() Tokens {
	var out, operand Tokens
	var before Token
	flush := func(after Token) {
		compared := before.isComparison() || after.isComparison() || after.Is("between")
		if compared && !before.Is("end") && !after.Is("case") && operand.isArithmetic() {
			operand = slices.Concat(Split(" round("), operand, Split(", 6) "))
		}
		out, operand, before = append(out, operand...), nil, after
	}
	for i := 0; i < len(ts); i++ {
		switch t := ts[i]; {
		case t.nesting() > 0:
			end := min(ts.Closing(i), len(ts)-1)
			operand = append(operand, t)
			if end > i {
				operand = append(append(operand, ts[i+1:end].RoundComparisons()...), ts[end])
			}
			i = end
		case t.isBoundary():
			flush(t)
			out = append(out, t)
		default:
			operand = append(operand, t)
		}
	}
	flush(Token{})
	return out
}

var numericFunctions = strings.Fields("abs least greatest coalesce sqrt pow power")

// isArithmetic reports whether an operand is surely a number, and a computed one.
func (ts Tokens) isArithmetic() bool {
	found, seenValue := false, false
	for i := 0; i < len(ts); i++ {
		switch t := ts[i]; {
		case ts.IsCall(i) && !slices.Contains(numericFunctions, t.Identifier()):
			i = ts.Closing(ts.After(i))
		case t.Kind == Literal, t.isComparison(), t.Is("||"), t.Is("["), t.Is("::"), t.Is("interval"), t.Is("select"), t.Identifier() == "time":
			return false
		case t.Is("+"), t.Is("-"), t.Is("*"), t.Is("/"), t.Is("%"):
			found = found || seenValue
		}
		seenValue = seenValue || ts[min(i, len(ts)-1)].Kind != Space && !ts[min(i, len(ts)-1)].Is("(")
	}
	return found
}

// Comparison splits an expression that is one comparison and nothing else.
func (ts Tokens) Comparison() (left Tokens, operator string, right Tokens, ok bool) {
	for i := 0; i < len(ts); i++ {
		switch t := ts[i]; {
		case t.nesting() > 0:
			i = ts.Closing(i)
		case t.isComparison() && operator == "":
			left, operator, right = ts[:i], t.Text, ts[i+1:]
		case t.isBoundary():
			return nil, "", nil, false
		}
	}
	return left, operator, right, operator != ""
}

// ComparedTexts returns the literals that a column is held equal or unequal to, as in
// state <> 'Stuck', 'Idle' = previous(state) or state IN ('Walk', 'Run').
func (ts Tokens) ComparedTexts(column string) (texts []string) {
	solid := slices.DeleteFunc(slices.Clone(ts), func(t Token) bool { return t.Kind == Space })
	at := func(i int) Token {
		if i < 0 || i >= len(solid) {
			return Token{}
		}
		return solid[i]
	}
	isEquality := func(t Token) bool { return t.Is("=") || t.Is("==") || t.Is("<>") || t.Is("!=") }
	add := func(t Token) {
		if t.Kind == Literal {
			texts = append(texts, strings.ReplaceAll(t.Text[1:len(t.Text)-1], "''", "'"))
		}
	}
	for i, t := range solid {
		if !strings.EqualFold(t.Identifier(), column) {
			continue
		}
		before, after := i-1, i+1
		if at(before).Is("(") && at(after).Is(")") && (at(i-2).Is("previous") || at(i-2).Is("next")) {
			before, after = i-3, i+2
		}
		if at(after).Is("not") {
			after++
		}
		if isEquality(at(before)) {
			add(at(before - 1))
		}
		if isEquality(at(after)) {
			add(at(after + 1))
		}
		for k := after + 1; at(after).Is("in") && (at(k).Is("(") || at(k).Is(",")); k += 2 {
			add(at(k + 1))
		}
	}
	return texts
}
