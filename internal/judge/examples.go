package judge

import (
	"context"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"

	"tracecheck/ingest"
	"tracecheck/internal/pack"
	"tracecheck/internal/yamlmap"
	"tracecheck/rules"
)

// RuleTest is the outcome of one rule's examples.
type RuleTest struct {
	Rule     string
	Examples int
	Problems yamlmap.Problems
}

var exampleTime = regexp.MustCompile(`(?m)^[ \t]*@(\d+(?:\.\d+)?)s?[ \t]+`)

// ExampleLog turns an example into log text: "@1.5 text" gets a stamp.
func ExampleLog(example string) string {
	return exampleTime.ReplaceAllStringFunc(example, func(at string) string {
		seconds, _ := strconv.ParseFloat(exampleTime.FindStringSubmatch(at)[1], 64) // the pattern admits only numbers
		return fmt.Sprintf("[%08.3f][%3d]", seconds, int(seconds*60+0.5)%1000)
	}) + "\n"
}

// TextLog makes a log of some text.
func TextLog(name, text string) ingest.Log {
	return ingest.Log{Name: name, Size: int64(len(text)), Open: func() (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(text)), nil }}
}

type example struct {
	rule int
	text pack.Scalar
	want rules.Verdict
}

// TestExamples judges each example of a verified pack as a log of its own.
func TestExamples(ctx context.Context, p *pack.Pack, s Settings) ([]RuleTest, error) {
	tests, examples := listExamples(p)
	inputs := make([]Input, len(examples))
	for i, e := range examples {
		inputs[i].Log = TextLog(e.text.At.String(), ExampleLog(e.text.Text))
	}
	report, err := onePackPlan(p, s).Report(ctx, inputs)
	if err != nil {
		return nil, err
	}
	got := make([]rules.Result, len(examples))
	for _, result := range report.Results {
		if i := result.LogID - 1; result.Rule == tests[examples[i].rule].Rule && (got[i].Verdict == "" || got[i].Verdict.Pool(result.Verdict) != got[i].Verdict) {
			got[i] = result
		}
	}
	for _, u := range report.Unreadable {
		e := examples[u.LogID-1]
		tests[e.rule].Problems.Addf(e.text.At, "line %d of this example is unreadable as %s: it %s", u.Line, u.Signal, u.Reason)
	}
	for i, e := range examples {
		if got[i].Verdict != e.want {
			tests[e.rule].Problems.Addf(e.text.At, "this example should be %s, but is %s%s", e.want, got[i].Verdict, because(got[i]))
		}
	}
	return tests, nil
}

func listExamples(p *pack.Pack) (tests []RuleTest, examples []example) {
	for i := range p.Rules {
		rule, before, broken := &p.Rules[i], len(examples), rules.Fail
		if rule.IsWarning() {
			broken = rules.Warn
		}
		add := func(texts []pack.Scalar, want rules.Verdict) {
			for _, text := range texts {
				examples = append(examples, example{i, text, want})
			}
		}
		add(rule.Examples.Pass, rules.Pass)
		add(rule.Examples.Fail, broken)
		add(rule.Examples.Untested, rules.Untested)
		test := RuleTest{Rule: p.RuleID(rule), Examples: len(examples) - before}
		if len(rule.Examples.Fail) == 0 {
			test.Problems.Addf(rule.At, "the rule has no failing example, so nothing shows that it can fail; add one under examples: fail:")
		}
		tests = append(tests, test)
	}
	return tests, examples
}

func because(result rules.Result) string {
	switch {
	case result.Bad > 0:
		return fmt.Sprintf(", on its line %d", result.Lines[0])
	case result.Judged == 0 && result.Excused == 0:
		return ": the rule judged none of its lines; check their tag or category (as in `LogTemp: …`) and their labels"
	case len(result.Excuses) > 0:
		return fmt.Sprintf(": line %d is excused (%s)", result.Excuses[0].FirstLine, result.Excuses[0].Name)
	}
	return ""
}
