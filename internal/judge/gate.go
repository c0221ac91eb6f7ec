package judge

import (
	"cmp"
	"slices"
	"strings"

	"tracecheck/internal/lang"
	"tracecheck/internal/pack"
	"tracecheck/rules"
)

// NewReport returns a report with no logs. With errors it is complete: the call could not run.
func NewReport(l lang.Lang, errs ...error) *rules.Report {
	report := &rules.Report{
		Schema: 1, Verdict: rules.Error, Unproven: []string{}, Logs: []rules.Log{}, Errors: []string{},
		Unreadable: []rules.Unreadable{}, Rules: []rules.Rule{}, Results: []rules.Result{},
	}
	for _, err := range errs {
		if err != nil {
			report.Errors = append(report.Errors, strings.Split(l.Explain(err), "\n")...)
		}
	}
	return report
}

func (r *Run) finishReport() {
	report := r.Report
	slices.SortStableFunc(report.Results, func(a, b rules.Result) int {
		return cmp.Or(cmp.Compare(a.LogID, b.LogID), cmp.Compare(a.Session, b.Session))
	})
	judged := map[int]bool{}
	for _, result := range report.Results {
		judged[result.LogID] = judged[result.LogID] || result.Verdict != rules.Untested
	}
	for _, log := range r.logs {
		report.Logs = append(report.Logs, r.describeLog(log, judged[log.id]))
	}
	for _, p := range r.Packs {
		for i := range p.Rules {
			report.Rules = append(report.Rules, r.pool(p, &p.Rules[i]))
		}
	}
	report.Unproven = r.unproven()
	switch {
	case len(report.Errors) > 0:
		report.Verdict = rules.Error
	case slices.ContainsFunc(report.Rules, func(rule rules.Rule) bool { return rule.Verdict == rules.Fail }):
		report.Verdict = rules.Fail
	case len(report.Unproven) > 0:
		report.Verdict = rules.Untested
	default:
		report.Verdict = rules.Pass
	}
}

func (r *Run) pool(p *pack.Pack, spec *pack.Rule) rules.Rule {
	id := p.RuleID(spec)
	rule := rules.Rule{
		ID: id, Verdict: rules.Untested, Title: cmp.Or(Word(p, spec.Title, r.plan.Settings.Lang), spec.ID.Text), ToTest: r.toTest(p, spec),
		Required: spec.IsRequired() && !r.plan.allowed[id] || len(r.plan.required[id]) > 0,
	}
	for _, mark := range r.plan.required[id] {
		if mark != "" && !slices.Contains(rule.Marks, mark) {
			rule.Marks = append(rule.Marks, mark)
		}
	}
	rule.MissingMarks = slices.Clone(rule.Marks)
	for _, result := range r.Report.Results {
		if result.Rule == id {
			rule.Verdict = rule.Verdict.Pool(result.Verdict)
			rule.MissingMarks = slices.DeleteFunc(rule.MissingMarks, func(mark string) bool { return slices.Contains(result.Marks, mark) })
		}
	}
	return rule
}

func (r *Run) unproven() []string {
	l, reasons := r.plan.Settings.Lang, []string{}
	if len(r.Packs) == 0 {
		reasons = append(reasons, l.Sprintf("no pack applies to these lines"))
	}
	var untested []string
	passed := map[string]bool{}
	for _, rule := range r.Report.Rules {
		passed[rule.Pack()] = passed[rule.Pack()] || rule.Verdict == rules.Pass
		if rule.Unmet() && rule.Verdict != rules.Pass {
			untested = append(untested, rule.ID)
		}
		for _, mark := range rule.MissingMarks {
			reasons = append(reasons, l.Sprintf("%s has no pass under the mark %q: type `mark %[2]s` in the console, then play", rule.ID, mark))
		}
	}
	if untested != nil {
		reasons = append(reasons, l.Sprintf("required but untested: %s", strings.Join(untested, ", ")))
	}
	for _, p := range r.Packs {
		if !passed[p.Name.Text] {
			reasons = append(reasons, l.Sprintf("no rule of %s passed", p.Name.Text))
		}
	}
	unreadable := 0
	for _, log := range r.Report.Logs {
		unreadable += log.Unreadable
	}
	if unreadable > 0 {
		reasons = append(reasons, l.Sprintf("%s could not be read", l.Lines(unreadable)))
	}
	if len(reasons) == 0 {
		return reasons
	}
	return append(r.uncounted(), reasons...)
}

// uncounted names the first few logs that might have proved something, had they counted.
func (r *Run) uncounted() (reasons []string) {
	for _, log := range r.logs {
		if why := r.discounted(log); why != nil && len(reasons) < 3 {
			reasons = append(reasons, log.name+": "+why[0])
		}
	}
	return reasons
}
