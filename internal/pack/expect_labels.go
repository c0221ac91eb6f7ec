package pack

import (
	"slices"
	"strings"

	"tracecheck/internal/sqltext"
	"tracecheck/internal/yamlmap"
)

// labels collects the fields that an expectation reads.
type labels struct{ fields yamlmap.Map[Field] }

func (l *labels) names() (names []string) {
	for _, f := range l.fields {
		names = append(names, f.Value.Labels[0].Text)
	}
	return names
}

// textColumns are the built-in columns that an expectation may compare with text.
var textColumns = []string{"side", "actor", "mark", "message", "verbosity", "category", "tag"}

// replace turns each label, which may be several words or stand in [brackets], into a column's name.
func (l *labels) replace(all sqltext.Tokens) sqltext.Tokens {
	var out sqltext.Tokens
	for i := 0; i < len(all); {
		label, end := labelAt(all, i)
		before := previous(out)
		switch {
		case label == "" && all[i].Is("||"):
			out, end = append(out, sqltext.Split(" OR ")...), i+1
		case label == "":
			out, end = append(out, all[i]), i+1
		case before.Kind == sqltext.Digits && all[i].Kind == sqltext.Word: // a unit, as in 80 cm/s
			if end+1 < len(all) && all[end].Is("/") && all[end+1].Is("s") {
				end += 2
			}
			l.noteUnit(out, all[i:end].String())
		default:
			out = append(out, l.column(label, typeOf(out, all[end:])))
		}
		i = end
	}
	return out
}

// noteUnit gives a unit to the label of "label <= 80".
func (l *labels) noteUnit(before sqltext.Tokens, unit string) {
	before = slices.DeleteFunc(solid(before), func(t sqltext.Token) bool { return t.Is("-") || t.Is("+") })
	if n := len(before); n >= 3 && strings.ContainsAny(before[n-2].Text, "<=>") {
		if f := l.fields.Get(before[n-3].Identifier()); f != nil {
			f.Unit = unit
		}
	}
}

func labelAt(tokens sqltext.Tokens, start int) (label string, end int) {
	isWord := func(i int) bool {
		return i < len(tokens) && tokens[i].Kind == sqltext.Word && !sqltext.IsOperatorWord(tokens[i].Text) && !tokens.IsCall(i)
	}
	switch first := tokens[start]; {
	case first.Kind == sqltext.Quoted:
		return strings.Trim(first.Text, `"`), start + 1
	case first.Is("["):
		end = tokens.Closing(start)
		return tokens[start+1 : end].String(), end + 1
	case !isWord(start):
		return "", start
	}
	for end = start + 1; end < len(tokens); {
		switch t := tokens[end]; {
		case t.Kind == sqltext.Space && (isWord(end+1) || endsLabel(tokens, end+1)), t.Is(".") && end+1 < len(tokens) && tokens[end+1].Kind == sqltext.Word:
			end += 2
		case t.Kind == sqltext.Digits && t.Text[0] == '.': // HP.2
			end++
		default:
			return tokens[start:end].String(), end
		}
	}
	return tokens[start:].String(), end
}

// endsLabel recognises the last word of "Health is >= 0".
func endsLabel(tokens sqltext.Tokens, i int) bool {
	next := solid(tokens[min(i, len(tokens)):])
	return len(next) > 1 && next[0].Is("is") && next[1].Kind == sqltext.Symbol && strings.ContainsAny(next[1].Text, "<=>")
}

func solid(tokens sqltext.Tokens) sqltext.Tokens {
	return slices.DeleteFunc(slices.Clone(tokens), func(t sqltext.Token) bool { return t.Kind == sqltext.Space })
}

func previous(tokens sqltext.Tokens) sqltext.Token {
	if tokens = solid(tokens); len(tokens) > 0 {
		return tokens[len(tokens)-1]
	}
	return sqltext.Token{}
}

// typeOf guesses a label's type from what it is compared with. A label that
// stands alone as a condition asks whether the line has that word.
func typeOf(before, after sqltext.Tokens) string {
	isLogic := func(t sqltext.Token) bool {
		return t == sqltext.Token{} || t.Is("and") || t.Is("or") || t.Is("not") || t.Is("where")
	}
	before, after = append(sqltext.Tokens{{}, {}}, solid(before)...), append(solid(after), sqltext.Token{}, sqltext.Token{})
	others := sqltext.Tokens{before[len(before)-2]}
	if isLogic(before[len(before)-1]) {
		others = nil
		if isLogic(after[0]) && !after[0].Is("not") && !endsBetween(before) {
			return TypeFlag
		}
	}
	if !isLogic(after[0]) || after[0].Is("not") {
		rest := slices.DeleteFunc(after[1:], func(t sqltext.Token) bool { return t.Is("(") || t.Is("in") || t.Is("like") || t.Is("not") })
		others = append(others, rest[0])
	}
	for _, other := range others {
		if other.Kind == sqltext.Literal {
			return TypeText
		} else if other.Is("true") || other.Is("false") {
			return TypeBool
		}
	}
	return TypeNumber
}

// endsBetween reports whether the last token is the AND of a BETWEEN.
func endsBetween(tokens sqltext.Tokens) bool {
	for _, t := range slices.Backward(tokens[:len(tokens)-1]) {
		if t.Is("between") || t.Is("and") {
			return t.Is("between")
		}
	}
	return false
}

func (l *labels) column(label, kind string) sqltext.Token {
	name := strings.ToLower(label)
	if kind == TypeText && name == "side" {
		return sqltext.Token{Kind: sqltext.Quoted, Text: "coalesce(side, 'server')"}
	} else if kind == TypeText && slices.Contains(textColumns, name) {
		return sqltext.Token{Kind: sqltext.Quoted, Text: sqltext.Name(name)}
	}
	name = "[" + name + "]" // so that it hides no built-in column
	if l.fields.Get(name) == nil {
		l.fields = append(l.fields, yamlmap.Entry[Field]{Key: Scalar{Text: name}, Value: Field{Labels: []Scalar{{Text: label}}, Type: kind}})
	}
	return sqltext.Token{Kind: sqltext.Quoted, Text: sqltext.Name(name)}
}
