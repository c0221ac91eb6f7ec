package pack

import (
	"reflect"
	"strings"
	"unicode"

	"tracecheck/internal/sqltext"
)

// Mentions reports whether any SQL of the pack has a word, given in lower case.
func (p *Pack) Mentions(word string) bool {
	if p.words == nil {
		p.words = wordsOf(p.EachSQL)
	}
	return p.words[word] || p.words["_"+word]
}

// Reads reports whether the pack reads a line column of one of its signals.
func (p *Pack) Reads(s *Signal, column string) bool {
	return p.Mentions(column) || column == "objects" && s.BelongsTo != nil
}

// Words returns the words of a rule's SQL, in lower case.
func (r Rule) Words() map[string]bool {
	r.ID = Scalar{}
	return wordsOf(func(visit func(string)) { eachScalar(reflect.ValueOf(r), visit) })
}

func wordsOf(eachSQL func(visit func(string))) map[string]bool {
	words := map[string]bool{}
	isSeparator := func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	eachSQL(func(sql string) {
		for word := range strings.FieldsFuncSeq(strings.ToLower(sql), isSeparator) {
			words[word] = true
		}
	})
	return words
}

// ComparedTexts returns, for each comparison in the pack's SQL, the texts that it holds a field
// equal or unequal to. A parameter counts as its present value.
func (p *Pack) ComparedTexts(field string) (comparisons [][]string) {
	p.EachSQL(func(sql string) {
		if !strings.ContainsAny(sql, "'$") || !strings.Contains(strings.ToLower(sql), strings.ToLower(field)) {
			return
		}
		var tokens sqltext.Tokens
		for _, t := range sqltext.Split(sql) {
			if t.Kind != sqltext.Param {
				tokens = append(tokens, t)
			} else if value, err := p.ParamSQL(t.Text); err == nil { // the compiler reports an unknown one
				tokens = append(tokens, sqltext.Split(value)...)
			}
		}
		comparisons = append(comparisons, tokens.ComparedTexts(field)...)
	})
	return comparisons
}

// EachSQL visits the text of every value that may hold SQL.
func (p *Pack) EachSQL(visit func(string)) {
	eachScalar(reflect.ValueOf(Pack{Values: p.Values, Tables: p.Tables, Episodes: p.Episodes, Rules: p.Rules, Plot: p.Plot, Figures: p.Figures}), visit)
}

func eachScalar(v reflect.Value, visit func(string)) {
	switch {
	case v.Type() == reflect.TypeFor[Examples]():
	case v.Type() == reflect.TypeFor[Scalar]():
		visit(v.FieldByName("Text").String())
	case v.Kind() == reflect.Pointer && !v.IsNil():
		eachScalar(v.Elem(), visit)
	case v.Kind() == reflect.Slice:
		for i := range v.Len() {
			eachScalar(v.Index(i), visit)
		}
	case v.Kind() == reflect.Struct:
		for i := range v.NumField() {
			eachScalar(v.Field(i), visit)
		}
	}
}
