// Package expect makes a pack of one-line rules such as
// "벽막힘: 위치복원 = 0 where 단차 > 45".
package expect

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"tracecheck/internal/pack"
	"tracecheck/internal/sqltext"
	"tracecheck/internal/yamlmap"
)

const form = `write TAG: CONDITION, as in "Dash: speed <= 600" or "LogTemp: HP >= 0 where Type = 2"`

var symbols = strings.NewReplacer("=<", "<=", "=>", ">=", "≤", "<=", "≥", ">=", "≠", "<>", "×", "*", "−", "-", "&&", " AND ", "‘", "'", "’", "'")

// Pack returns the pack "expect", whose rules are named after their first labels, such as expect/hp.
func Pack(expectations []string) (*pack.Pack, error) {
	p := &pack.Pack{Name: pack.Scalar{Text: "expect", At: yamlmap.Pos{File: "--expect"}}}
	var errs []error
	for i, text := range expectations {
		at := yamlmap.Pos{File: fmt.Sprintf("--expect %q", text)}
		if err := add(p, strconv.Itoa(i+1), norm.NFC.String(text), at); err != nil {
			errs = append(errs, fmt.Errorf("%s: %w", at, err))
		}
	}
	return p, errors.Join(errs...)
}

func add(p *pack.Pack, id, text string, at yamlmap.Pos) error {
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
	scalar := func(text string) pack.Scalar { return pack.Scalar{Text: text, At: at} }
	name := scalar("expectation_" + id)
	p.Signals = append(p.Signals, pack.NamedSignal{Key: name, Value: pack.Signal{
		At: at, Tags: []pack.Scalar{scalar(source)}, Category: []pack.Scalar{scalar(source)}, Fields: found.fields, Loose: true,
	}})
	rule := pack.Rule{ID: scalar(ruleID(p, found.names(), id)), Title: pack.Text{En: strings.TrimSpace(text)}, ToTest: toTest(source, found.names())}
	rule.Check = pack.Check{At: at, Selection: pack.Selection{Of: name}, Always: scalar(condition.String())}
	if where != nil {
		rule.Where = scalar(where.String())
	}
	p.Rules = append(p.Rules, rule)
	return nil
}

func ruleID(p *pack.Pack, labels []string, number string) string {
	words := strings.FieldsFunc(strings.ToLower(cmp.Or(labels...)), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	if id := strings.Join(words, "-"); id != "" && !slices.ContainsFunc(p.Rules, func(r pack.Rule) bool { return r.ID.Text == id }) {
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

func toTest(source string, names []string) pack.Text {
	labels := strings.Join(names, ", ")
	return pack.Text{
		En: fmt.Sprintf("no line of %s with %s was judged; `tracecheck scan` shows the labels, and text goes in 'single quotes'", source, labels),
		Ko: fmt.Sprintf("%s에서 %s이(가) 있는 줄을 판정하지 못했습니다. 라벨은 `tracecheck scan`으로 확인하고, 문자열은 '작은따옴표'로 감싸세요", source, labels),
	}
}
