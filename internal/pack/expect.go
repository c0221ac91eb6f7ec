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

// NoCategory is the source of an expectation about lines with no tag and no category.
const NoCategory = "(no category)"

var errForm = lang.Errorf(`write TAG: CONDITION, as in "Dash: speed <= 600" or "LogTemp: HP >= 0 where Type = 2"`)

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
	source, sql := cutSource(text)
	tokens := sqltext.Split(symbols.Replace(quoteShownLabels(sql)))
	if source == "" || tokens.String() == "" {
		return errForm
	}
	if err := tokens.Check(); err != nil {
		return err
	}
	found := labels{signal: "expectation_" + id}
	condition, where := splitWhere(found.replace(tokens))
	if found.err != nil {
		return found.err
	}
	if where != nil && where.String() == "" || condition.String() == "" {
		return errForm
	}
	if !slices.ContainsFunc(condition, func(t sqltext.Token) bool { return t.Kind == sqltext.Quoted }) {
		return lang.Errorf("the condition reads no label of the line; %w", errForm)
	}
	scalar := func(text string) Scalar { return Scalar{Text: text, At: at} }
	name := scalar(found.signal)
	category := strings.TrimPrefix(source, NoCategory)
	p.Signals = append(p.Signals, NamedSignal{Key: name, Value: Signal{
		At: at, Tags: []Scalar{scalar(source)}, Category: []Scalar{scalar(category)}, Fields: found.fields, Loose: true,
	}})
	rule := Rule{ID: scalar(ruleID(p, found.names(), id)), Title: Text{En: strings.TrimSpace(text)}, ToTest: toTest(source, found.names())}
	rule.Check = Check{At: at, Selection: Selection{Of: name}, Always: scalar(condition.String())}
	if where != nil {
		rule.Where = scalar(where.String())
	}
	p.Rules = append(p.Rules, rule)
	return nil
}

// cutSource takes the tag or category off an expectation. A tag in brackets may hold a colon.
func cutSource(text string) (source, sql string) {
	text = strings.TrimSpace(strings.Replace(text, "：", ":", 1))
	if tag, rest, ok := strings.Cut(text, "]:"); ok && strings.LastIndexByte(tag, '[') == 0 {
		return strings.TrimSpace(tag[1:]), rest
	}
	source, sql, _ = strings.Cut(text, ":")
	return strings.Trim(source, " []"), sql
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
