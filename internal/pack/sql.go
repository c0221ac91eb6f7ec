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
		p.words = map[string]bool{}
		isSeparator := func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }
		p.EachSQL(func(sql string) {
			for word := range strings.FieldsFuncSeq(strings.ToLower(sql), isSeparator) {
				p.words[word] = true
			}
		})
	}
	return p.words[word] || p.words["_"+word]
}

// ComparedTexts returns the texts that the pack's SQL holds a field equal or unequal to.
func (p *Pack) ComparedTexts(field string) (texts []string) {
	p.EachSQL(func(sql string) {
		if strings.Contains(sql, "'") {
			texts = append(texts, sqltext.Split(sql).ComparedTexts(field)...)
		}
	})
	return texts
}

// EachSQL visits the text of every value that may hold SQL.
func (p *Pack) EachSQL(visit func(string)) {
	eachScalar(reflect.ValueOf(Pack{Tables: p.Tables, Episodes: p.Episodes, Rules: p.Rules, Plot: p.Plot, Figures: p.Figures}), visit)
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
