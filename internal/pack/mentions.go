package pack

import (
	"reflect"
	"strings"
	"unicode"
)

// Mentions reports whether any SQL of the pack has a word, given in lower case.
func (p *Pack) Mentions(word string) bool {
	if p.words == nil {
		p.words = map[string]bool{}
		p.collectWords(reflect.ValueOf(Pack{Tables: p.Tables, Episodes: p.Episodes, Rules: p.Rules, Plot: p.Plot, Figures: p.Figures}))
	}
	return p.words[word] || p.words["_"+word]
}

func (p *Pack) collectWords(v reflect.Value) {
	switch {
	case v.Type() == reflect.TypeFor[Examples]():
	case v.Type() == reflect.TypeFor[Scalar]():
		isSeparator := func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }
		for word := range strings.FieldsFuncSeq(strings.ToLower(v.FieldByName("Text").String()), isSeparator) {
			p.words[word] = true
		}
	case v.Kind() == reflect.Pointer && !v.IsNil():
		p.collectWords(v.Elem())
	case v.Kind() == reflect.Slice:
		for i := range v.Len() {
			p.collectWords(v.Index(i))
		}
	case v.Kind() == reflect.Struct:
		for i := range v.NumField() {
			p.collectWords(v.Field(i))
		}
	}
}
