package judge

import (
	"slices"
	"strings"
	"testing"

	"tracecheck/internal/compile"
	"tracecheck/internal/lang"
	"tracecheck/internal/pack"
	"tracecheck/rules"
)

func TestBuiltinPacks(t *testing.T) {
	for _, name := range rules.BuiltinNames() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p, err := pack.Load(name)
			if err != nil {
				t.Fatal(err)
			}
			if _, err := compile.Verify(t.Context(), p); err != nil {
				t.Fatal(err)
			}
			tests, err := TestExamples(t.Context(), p, Settings{})
			if err != nil {
				t.Fatal(err)
			}
			for i, test := range tests {
				if test.Problems != nil {
					t.Errorf("%s: %v", test.Rule, test.Problems)
				}
				checkWording(t, p, &p.Rules[i])
			}
		})
	}
}

func checkWording(t *testing.T, p *pack.Pack, rule *pack.Rule) {
	t.Helper()
	texts := []pack.Text{rule.Title, rule.ToTest}
	for _, check := range rule.AllChecks() {
		if len(check.Excuses) == 0 || check.Excuses[0].When.Text != "true" {
			texts = append(texts, check.Hint)
		}
	}
	for _, text := range texts {
		if text.En == "" || !strings.ContainsFunc(text.In(lang.Korean), func(r rune) bool { return r >= '가' && r <= '힣' }) {
			t.Errorf("%s needs a title, a hint and to_test in both languages; it has %+v", rule.ID.Text, text)
		}
	}
	sets := p.ExamplesOf(rule)
	if !slices.ContainsFunc(sets, func(set pack.ExampleSet) bool { return set.Pass != nil }) {
		t.Errorf("%s has no passing example", rule.ID.Text)
	}
	for _, check := range rule.Checks {
		if name := check.Name.Text; name != "" && !slices.ContainsFunc(sets, func(set pack.ExampleSet) bool { return set.Check == name }) {
			t.Errorf("%s/%s has no examples", rule.ID.Text, name)
		}
	}
}
