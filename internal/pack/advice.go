package pack

import (
	"strings"

	"tracecheck/internal/lang"
)

// A pack may keep its texts and examples below its rules, so that those read
// like a table. This file joins them to the rules and checks that they are for.

// Advice is the texts of a rule or of one of its checks.
type Advice struct {
	Hint   Text   `key:"hint" doc:"The likely cause, and what to change."`
	Hints  []When `key:"hints" doc:"Hints for bad lines that meet a condition; the first that fits replaces hint."`
	ToTest Text   `key:"to_test" doc:"For a rule: what to do in the game; shown when untested."`
	Notes  []Note `key:"notes" doc:"For a rule: caveats to show with a verdict."`
}

// ExampleSet is the examples of a rule, or of one of its checks.
type ExampleSet struct {
	Check string
	Examples
}

// ExamplesOf returns a rule's own examples, and those that the pack keeps for it and for its checks.
func (p *Pack) ExamplesOf(r *Rule) []ExampleSet {
	sets := []ExampleSet{{Examples: r.Examples}}
	for _, entry := range p.Examples {
		if id, check, _ := strings.Cut(entry.Key.Text, "/"); id == r.ID.Text {
			sets = append(sets, ExampleSet{check, entry.Value})
		}
	}
	return sets
}

// gather moves the pack's advice and reasons into its rules, and checks the keys of its examples.
func (v *validator) gather() {
	for _, entry := range v.Advice {
		if rule, check := v.find(entry.Key); rule != nil {
			v.advise(entry.Key, entry.Value, rule, check)
		}
	}
	for _, entry := range v.Examples {
		v.find(entry.Key)
	}
	for i := range v.Rules {
		v.giveReasons(&v.Rules[i].Check)
		for k := range v.Rules[i].Checks {
			v.giveReasons(&v.Rules[i].Checks[k])
		}
	}
}

// find returns what RULE or RULE/CHECK names, or nil after noting a problem.
func (v *validator) find(key Scalar) (*Rule, *Check) {
	var known []string
	for i := range v.Rules {
		rule := &v.Rules[i]
		if known = append(known, rule.ID.Text); key.Text == rule.ID.Text {
			return rule, &rule.Check
		}
		for k, check := range rule.Checks {
			if !check.Name.Given() {
				continue
			}
			if known = append(known, rule.ID.Text+"/"+check.Name.Text); key.Text == known[len(known)-1] {
				return rule, &rule.Checks[k]
			}
		}
	}
	v.problems.Addf(key.At, "no rule or check is called %q; %s", key.Text, lang.Choices(key.Text, known))
	return nil, nil
}

func (v *validator) advise(key Scalar, advice Advice, rule *Rule, check *Check) {
	if check != &rule.Check && (advice.ToTest.Given() || advice.Notes != nil) {
		v.problems.Addf(key.At, "to_test: and notes: belong to a whole rule; put them under %s", rule.ID.Text)
	}
	give := func(to *Text, text Text) {
		if text.Given() && to.Given() {
			v.problems.Addf(text.At, "this text is already given on line %d; remove one", to.At.Line)
		} else if text.Given() {
			*to = text
		}
	}
	give(&check.Hint, advice.Hint)
	give(&rule.ToTest, advice.ToTest)
	check.Hints, rule.Notes = append(check.Hints, advice.Hints...), append(rule.Notes, advice.Notes...)
}

// giveReasons fills in the text of each excuse and doubt that has none, from the reason that is named like its condition.
func (v *validator) giveReasons(c *Check) {
	give := func(when Scalar, text *Text) {
		switch reason := v.Reasons.Get(when.Text); {
		case text.Given():
		case reason != nil:
			*text = *reason
		case when.At == text.At: // it was written by name alone
			v.problems.Addf(when.At, "%q has no text; write {when: …, en: …}, or give it one under reasons:", when.Text)
		}
	}
	for i := range c.Excuses {
		give(c.Excuses[i].When, &c.Excuses[i].Text)
	}
	for i := range c.Doubts {
		give(c.Doubts[i].When, &c.Doubts[i].Text)
	}
	for i := range c.Hints {
		give(c.Hints[i].When, &c.Hints[i].Text)
	}
}
