package pack

import (
	"math"
	"strconv"
	"strings"

	"tracecheck/grammar"
	"tracecheck/internal/lang"
	"tracecheck/internal/sqltext"
)

// ParseQuantity reads a finite number, or a time such as 0.5s or 150ms in seconds.
func ParseQuantity(text string) (float64, bool) {
	scale := 1.0
	if number, ok := strings.CutSuffix(text, "ms"); ok {
		text, scale = number, 1000
	} else {
		text = strings.TrimSuffix(text, "s")
	}
	x, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	return x / scale, err == nil && !math.IsNaN(x) && !math.IsInf(x, 0)
}

// parseShare is ParseQuantity that also reads a fraction, such as 1/6.
func parseShare(text string) (float64, bool) {
	above, below, isFraction := strings.Cut(text, "/")
	if !isFraction {
		return ParseQuantity(text)
	}
	x, aboveOK := ParseQuantity(above)
	y, belowOK := ParseQuantity(below)
	return x / y, aboveOK && belowOK && y > 0
}

// param returns the parameter of a name, with or without its $.
func (p *Pack) param(name string) (*Param, error) {
	name = strings.TrimPrefix(name, "$")
	if param := p.Params.Get(name); param != nil {
		return param, nil
	}
	if len(p.Params) == 0 {
		return nil, lang.Errorf("%s has no parameter %q, or any other; add it under params:", p.Name.Text, name)
	}
	return nil, lang.Errorf("%s has no parameter %q; %s", p.Name.Text, name, lang.Choices(name, p.Params.Keys()))
}

// Quantity reads a number, a time or a $parameter that is one.
func (p *Pack) Quantity(text string) (float64, error) {
	value := text
	if strings.HasPrefix(text, "$") {
		param, err := p.param(text)
		if err != nil {
			return 0, err
		}
		value = param.Value.Text
	}
	x, ok := parseShare(value)
	if !ok || x < 0 || x > 1e9 {
		return 0, lang.Errorf("%q is not a time or a count; write 0.5s, 150ms, 3 or a $parameter, and nothing negative", value)
	}
	return x, nil
}

// ParamSQL returns a parameter as an SQL constant.
func (p *Pack) ParamSQL(name string) (string, error) {
	param, err := p.param(name)
	if err != nil {
		return "", err
	}
	if param.List == nil {
		return constant(param.Value.Text), nil
	}
	if len(param.List) == 0 {
		return "([]::VARCHAR[])", nil
	}
	items, numbers := Texts(param.List), true
	for _, item := range items {
		_, ok := ParseQuantity(item)
		numbers = numbers && ok
	}
	for i, item := range items {
		if items[i] = sqltext.String(item); numbers {
			items[i] = constant(item)
		}
	}
	return "[" + strings.Join(items, ", ") + "]", nil
}

func constant(text string) string {
	if digits := grammar.LongDigits(text); digits != "" {
		return "(" + digits + ")"
	} else if x, ok := parseShare(text); ok {
		return sqltext.Number(x)
	}
	if text == "true" || text == "false" {
		return text
	}
	return sqltext.String(text)
}

// ParamText returns a parameter as a message shows it: a time is in seconds, with no unit.
func (p *Pack) ParamText(name string) (string, error) {
	param, err := p.param(name)
	if err != nil {
		return "", err
	}
	if x, ok := ParseQuantity(param.Value.Text); ok {
		return strconv.FormatFloat(x, 'f', -1, 64), nil
	}
	return param.Value.Text + strings.Join(Texts(param.List), ", "), nil
}

// Set changes a parameter to a value of its own kind. A list is given with commas.
func (p *Pack) Set(name, value string) error {
	param, err := p.param(name)
	if err != nil {
		return err
	}
	if param.List != nil {
		param.List = []Scalar{}
		for item := range strings.SplitSeq(value, ",") {
			if item = strings.TrimSpace(item); item != "" {
				param.List = append(param.List, Scalar{Text: item})
			}
		}
		return nil
	}
	_, wasNumber := parseShare(param.Value.Text)
	if _, isNumber := parseShare(value); wasNumber && !isNumber {
		return lang.Errorf("%s.%s is a number such as %s, not %q", p.Name.Text, name, param.Value.Text, value)
	}
	param.Value.Text = value
	return nil
}
