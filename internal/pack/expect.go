package pack

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"tracecheck/internal/lang"
	"tracecheck/internal/sqltext"
	"tracecheck/internal/yamlmap"
)

const form = `write TAG: CONDITION, as in "Dash: speed <= 600" or "LogTemp: HP >= 0 where Type = 2"`

var symbols = strings.NewReplacer("=<", "<=", "=>", ">=", "≤", "<=", "≥", ">=", "≠", "<>", "×", "*", "−", "-", "&&", " AND ", "‘", "'", "’", "'")

// FromExpectations returns the pack "expect", whose rules are named after their first labels, such as expect/hp.
func FromExpectations(expectations []string) (*Pack, error) {
	p := &Pack{Name: Scalar{Text: "expect", At: yamlmap.Pos{File: "--expect"}}}
	var errs []error
	for i, text := range expectations {
		at := yamlmap.Pos{File: fmt.Sprintf("--expect %q", text)}
		if err := add(p, strconv.Itoa(i+1), norm.NFC.String(text), at); err != nil {
			errs = append(errs, lang.Errorf("%s: %w", at, err))
		}
	}
	return p, errors.Join(errs...)
}

func add(p *Pack, id, text string, at yamlmap.Pos) error {
	source, sql, _ := strings.Cut(strings.Replace(text, "：", ":", 1), ":")
	source = strings.Trim(source, " []")
	tokens := sqltext.Split(symbols.Replace(sql))
	if source == "" || tokens.String() == "" {
		return errors.New(form)
	}
	if err := tokens.Check(); err != nil {
		return err
	}
	var found labels
	condition, where := splitWhere(found.replace(tokens))
	if where != nil && where.String() == "" || condition.String() == "" {
		return errors.New(form)
	}
	if !slices.ContainsFunc(condition, func(t sqltext.Token) bool { return t.Kind == sqltext.Quoted }) {
		return errors.New("the condition reads no label of the line; " + form)
	}
	scalar := func(text string) Scalar { return Scalar{Text: text, At: at} }
	name := scalar("expectation_" + id)
	p.Signals = append(p.Signals, NamedSignal{Key: name, Value: Signal{
		At: at, Tags: []Scalar{scalar(source)}, Category: []Scalar{scalar(source)}, Fields: found.fields, Loose: true,
	}})
	rule := Rule{ID: scalar(ruleID(p, found.names(), id)), Title: Text{En: strings.TrimSpace(text)}, ToTest: toTest(source, found.names())}
	rule.Check = Check{At: at, Selection: Selection{Of: name}, Always: scalar(condition.String())}
	if where != nil {
		rule.Where = scalar(where.String())
	}
	p.Rules = append(p.Rules, rule)
	return nil
}

func ruleID(p *Pack, labels []string, number string) string {
	words := strings.FieldsFunc(strings.ToLower(cmp.Or(labels...)), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	if id := strings.Join(words, "-"); id != "" && !slices.ContainsFunc(p.Rules, func(r Rule) bool { return r.ID.Text == id }) {
		return id
	}
	return strings.Join(append(words, "no"+number), "-")
}

func splitWhere(tokens sqltext.Tokens) (condition, where sqltext.Tokens) {
	if i := slices.IndexFunc(tokens, func(t sqltext.Token) bool { return t.Is("where") }); i >= 0 {
		return tokens[:i], tokens[i+1:]
	}
	return tokens, nil
}

func toTest(source string, names []string) Text {
	return TextOf(lang.Messagef("no line of %s with %s was judged; `tracecheck scan` shows the labels, and text goes in 'single quotes'", source, strings.Join(names, ", ")))
}
