package rules

import (
	"slices"
	"strings"
)

// Verdict is the outcome of a rule or a report.
type Verdict string

// The verdicts. Only a rule warns, and only a report errs.
const (
	Untested Verdict = "untested"
	Pass     Verdict = "pass"
	Warn     Verdict = "warn"
	Fail     Verdict = "fail"
	Error    Verdict = "error"
)

var byWeight = []Verdict{Untested, Pass, Warn, Fail, Error}

// Pool joins one rule's verdicts from two sessions: a failure anywhere counts,
// and otherwise a pass anywhere does.
func (v Verdict) Pool(other Verdict) Verdict {
	if slices.Index(byWeight, other) > slices.Index(byWeight, v) {
		return other
	}
	return v
}

// ExitCode returns the exit code that goes with a report's verdict.
func (v Verdict) ExitCode() int {
	switch v {
	case Pass:
		return 0
	case Fail:
		return 1
	case Error:
		return 2
	}
	return 3
}

// Pack returns the name of the rule's pack.
func (r Rule) Pack() string {
	name, _, _ := strings.Cut(r.ID, "/")
	return name
}

// Unmet reports whether the rule is required and has not been shown to hold or to fail.
func (r Rule) Unmet() bool {
	return r.Required && r.Verdict != Fail && (r.Verdict != Pass || len(r.MissingMarks)+len(r.MissingConditions) > 0)
}

// Broken reports whether the verdict comes with bad lines: it is Fail or Warn.
func (v Verdict) Broken() bool { return v == Fail || v == Warn }

// InDoubt reports whether doubts leave the result untested. Its Evidence then shows them.
func (r Result) InDoubt() bool { return r.Verdict == Untested && len(r.Evidence) > 0 }
