package pack

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"tracecheck/internal/lang"
	"tracecheck/internal/sqltext"
	"tracecheck/internal/yamlmap"
)

// NoLimit is the limit of a field that states none.
const NoLimit = "1e308"

var errFieldForm = lang.Errorf(`write TAG: LABEL, as in "LogTemp: Speed" or "Dash: speed <= 600 where side = 'server'"`)

// FromFields returns a pack with one signal and one rule for each value of --field, in order. The rule measures the
// field as an expectation would read it. Its limit is the number that the field is compared with, or [NoLimit].
func FromFields(fields []string) (*Pack, error) {
	p := &Pack{Name: Scalar{Text: "plot", At: yamlmap.Pos{File: "--field"}}}
	var errs []error
	for i, text := range fields {
		at := yamlmap.Pos{File: fmt.Sprintf("--field %q", text)}
		if err := addField(p, strconv.Itoa(i+1), norm.NFC.String(text), at); err != nil {
			errs = append(errs, lang.Errorf("%s: %w", at, err))
		}
	}
	for i := range p.Signals {
		p.Signals[i].Value.settle()
	}
	return p, errors.Join(errs...)
}

func addField(p *Pack, id, text string, at yamlmap.Pos) error {
	source, sql := cutSource(text)
	tokens := splitTyped(sql)
	end := 0
	for end < len(tokens) && !tokens[end].Is("where") && (!tokens[end].Is("among") || !hasComparison(tokens[end:])) {
		end++
	}
	if sql = tokens[:end].String(); strings.TrimSpace(sql) == "" {
		return errFieldForm
	} else if !hasComparison(tokens[:end]) {
		sql += " <= " + NoLimit + " " // a label that stood alone would be read as a yes or a no
	}
	if err := addExpectation(p, id, "["+source+"]: "+sql+tokens[end:].String(), at); errors.Is(err, errForm) {
		return errFieldForm
	} else if err != nil {
		return err
	}
	rule := &p.Rules[len(p.Rules)-1]
	measure, _, right, compares := sqltext.Split(rule.Always.Text).Comparison()
	limit := strings.TrimSpace(right.String())
	if _, err := strconv.ParseFloat(limit, 64); err != nil || !compares {
		return errFieldForm
	}
	rule.Always, rule.Measure, rule.AtMost = Scalar{}, Scalar{Text: measure.String(), At: at}, Scalar{Text: limit, At: at}
	return nil
}

func hasComparison(tokens sqltext.Tokens) bool {
	return slices.ContainsFunc(tokens, func(t sqltext.Token) bool { return t.Kind == sqltext.Symbol && strings.ContainsAny(t.Text, "<=>") })
}
