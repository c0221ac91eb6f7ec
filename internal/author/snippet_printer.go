package author

import (
	"fmt"
	"strings"

	"tracecheck/internal/pack"
)

// A printer is the C++ function for one signal.
type printer struct {
	key, name  string // the signal's name in the pack, and in C++
	signal     *pack.Signal
	parameters []parameter
	taken      names
	// format and values are for UE_LOG; sample shows the line to a reader.
	format, sample *strings.Builder
	values         []string
}

type parameter struct{ cppType, name, field string }

func printersOf(p *pack.Pack) []printer {
	var all []printer
	taken := names{}
	for i := range p.Signals {
		signal := &p.Signals[i].Value
		if signal.Stock {
			continue
		}
		pr := printer{
			key: p.Signals[i].Key.Text, name: taken.unique(pascal(p.Signals[i].Key.Text), "Line"), signal: signal,
			taken: names{}, format: &strings.Builder{}, sample: &strings.Builder{},
		}
		pr.parameter("const AActor*", "Actor")
		pr.writeLine()
		all = append(all, pr)
	}
	return all
}

func (p *printer) parameter(cppType, field string) string {
	name := pascal(field)
	if name == "" || !identifier.MatchString(name) {
		name = "Value"
	}
	if cppType == "bool" {
		name = "b" + name
	}
	name = p.taken.unique(name, "Value")
	p.parameters = append(p.parameters, parameter{cppType, name, field})
	return name
}

// text adds fixed text to the line.
func (p *printer) text(s string) {
	p.format.WriteString(strings.ReplaceAll(s, "%", "%%"))
	p.sample.WriteString(s)
}

// value adds the value of a C++ expression to the line.
func (p *printer) value(verb, expression, sample string) {
	p.format.WriteString(verb)
	p.sample.WriteString(sample)
	p.values = append(p.values, expression)
}

// Seven digits are all that a float holds, and %g keeps a tiny value apart from 0.
func (p *printer) number(field string) { p.value("%.7g", p.parameter("double", field), "1.5") }

func (p *printer) word(field, sample string) {
	p.value("%s", "*"+p.parameter("const FString&", field), sample)
}

func (p *printer) either(field, yes, no string) {
	p.value("%s", p.parameter("bool", field)+" ? "+literal(yes)+" : "+literal(no), yes)
}

func (p *printer) argumentNames() []string {
	out := make([]string, len(p.parameters))
	for i, parameter := range p.parameters {
		out[i] = parameter.name
	}
	return out
}

func (p *printer) category() string {
	for _, c := range p.signal.Category {
		if identifier.MatchString(c.Text) {
			return c.Text
		}
	}
	return "LogTemp"
}

// function logs at Display, which -stdout keeps.
func (p *printer) function() string {
	declared := make([]string, len(p.parameters))
	for i, parameter := range p.parameters {
		declared[i] = parameter.cppType + " " + parameter.name
	}
	return fmt.Sprintf("inline void Print%s(%s)\n{\n\tUE_LOG(%s, Display, %s,\n\t\t%s);\n}",
		p.name, strings.Join(declared, ", "), p.category(), literal(p.format.String()), strings.Join(p.values, ", "))
}
