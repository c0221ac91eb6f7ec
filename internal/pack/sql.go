package pack

import (
	"reflect"
	"slices"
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

func isSeparator(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }

func wordsOf(eachSQL func(visit func(string))) map[string]bool {
	words := map[string]bool{}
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
	p.EachSQL(func(sql string) { comparisons = append(comparisons, p.comparedIn(sql, field)...) })
	return comparisons
}

func (p *Pack) comparedIn(sql, field string) [][]string {
	if !strings.ContainsAny(sql, "'$") || !strings.Contains(strings.ToLower(sql), strings.ToLower(field)) {
		return nil
	}
	var tokens sqltext.Tokens
	for _, t := range sqltext.Split(sql) {
		if t.Kind != sqltext.Param {
			tokens = append(tokens, t)
		} else if value, err := p.ParamSQL(t.Text); err == nil { // the compiler reports an unknown one
			tokens = append(tokens, sqltext.Split(value)...)
		}
	}
	return tokens.ComparedTexts(field)
}

// RuleSQL is the SQL of a rule, and that of every value, table and episode which it names, at any depth.
type RuleSQL struct {
	pack  *Pack
	texts []string
}

// ComparedTexts returns the texts that the SQL holds a field equal or unequal to.
func (r RuleSQL) ComparedTexts(field string) (texts []string) {
	for _, sql := range r.texts {
		texts = append(texts, slices.Concat(r.pack.comparedIn(sql, field)...)...)
	}
	return texts
}

// Signals names the signals that the SQL reads.
func (r RuleSQL) Signals() []string {
	names := r.pack.Signals.Keys()
	words := wordsOf(func(visit func(string)) { visit(strings.Join(r.texts, " ")) })
	return slices.DeleteFunc(names, func(name string) bool { return len(names) > 1 && !words[strings.ToLower(name)] })
}

// SQLOf gathers the SQL that a rule runs.
func (p *Pack) SQLOf(r *Rule) RuleSQL {
	named := map[string]reflect.Value{}
	for _, list := range []reflect.Value{reflect.ValueOf(p.Values), reflect.ValueOf(p.Tables), reflect.ValueOf(p.Episodes)} {
		for i := range list.Len() {
			named[strings.ToLower(list.Index(i).Field(0).FieldByName("Text").String())] = list.Index(i).Field(1)
		}
	}
	var all []string
	add := func(sql string) { all = append(all, sql) }
	eachScalar(reflect.ValueOf(Rule{Check: r.Check, Checks: r.Checks, TestedWhen: r.TestedWhen}), add)
	for i := 0; i < len(all); i++ {
		for word := range strings.FieldsFuncSeq(strings.ToLower(all[i]), isSeparator) {
			if v, ok := named[word]; ok {
				delete(named, word)
				eachScalar(v, add)
			}
		}
	}
	return RuleSQL{p, all}
}

// EachSQL visits the text of every value that may hold SQL.
func (p *Pack) EachSQL(visit func(string)) {
	eachScalar(reflect.ValueOf(Pack{Values: p.Values, Tables: p.Tables, Episodes: p.Episodes, Rules: p.Rules, Plot: p.Plot, Figures: p.Figures}), visit)
}

func eachScalar(v reflect.Value, visit func(string)) {
	switch {
	case v.Type() == reflect.TypeFor[Examples](), v.Type() == reflect.TypeFor[Text]():
	case v.Type() == reflect.TypeFor[Scalar]():
		if text := v.Field(0).String(); text != "" {
			visit(text)
		}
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
