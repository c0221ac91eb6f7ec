package judge

import (
	"cmp"
	"context"
	"database/sql"
	"maps"
	"math"
	"slices"
	"strings"

	"tracecheck/internal/duck"
	"tracecheck/rules"
)

const (
	maxBadLines = 10_000
	maxEvidence = 5
)

// outcome is a result while it is being worded.
type outcome struct {
	rules.Result
	*evaluation
	log     *loadedLog
	tally   *tally
	covered covered
}

// addResults makes a verdict for each rule in each session. This is the only place that decides one.
func (r *Run) addResults(ctx context.Context, schema duck.Schema, evaluations []*evaluation) error {
	var outcomes []*outcome
	for _, log := range r.logs {
		for _, session := range log.sessions {
			for _, e := range evaluations {
				o := e.outcome(log, session)
				r.word(o)
				r.discount(o)
				outcomes = append(outcomes, o)
			}
		}
	}
	if err := r.addNotes(ctx, schema, evaluations, outcomes); err != nil {
		return err
	}
	r.Report.Results = slices.Grow(r.Report.Results, len(outcomes))
	for _, o := range outcomes {
		r.Report.Results = append(r.Report.Results, o.Result)
	}
	return nil
}

func (e *evaluation) outcome(log *loadedLog, session int) *outcome {
	at := place{log.id, session}
	t := cmp.Or(e.tallies[at], &tally{})
	o := &outcome{evaluation: e, log: log, tally: t, Result: rules.Result{
		Log: log.name, LogID: log.id, Session: session, Rule: e.pack.RuleID(e.rule.Spec), Verdict: rules.Untested,
		Judged: t.judged.count(), Bad: t.bad.count(), Unit: e.rule.Spec.Unit, Lines: t.bad.first(maxBadLines),
		Worst: finite(t.worst.value), Limit: finite(t.worst.bound), Margin: finite(t.worst.margin),
	}}
	tested, marks := o.coverage(at)
	switch {
	case o.Bad > 0 && e.rule.Spec.IsWarning():
		o.Verdict = rules.Warn
	case o.Bad > 0:
		o.Verdict = rules.Fail
	case tested:
		o.Verdict, o.Marks = rules.Pass, slices.DeleteFunc(marks, func(mark string) bool { return mark == "" })
	}
	return o
}

// coverage says whether the session exercised the rule, and under which marks.
func (o *outcome) coverage(at place) (tested bool, marks []string) {
	if o.evaluation.coverage == nil {
		o.covered.lines = o.Judged
		return o.Judged > 0, slices.Sorted(maps.Keys(o.tally.marks))
	}
	c := (*o.evaluation.coverage)[at]
	if c == nil {
		return false, nil
	}
	o.covered = *c
	for _, mark := range slices.Sorted(maps.Keys(c.marks)) {
		if c.marks[mark] >= o.rule.NeedsSpan {
			marks = append(marks, mark)
		}
	}
	// Lines that the rule could not judge may hide a failure, whatever else was played.
	for why, lines := range o.tally.excused {
		if o.rule.Blind[why] && o.Judged == 0 && lines.count() > 0 {
			return false, nil
		}
	}
	return c.span >= o.rule.NeedsSpan, marks
}

func finite(x sql.NullFloat64) *float64 {
	if !x.Valid || math.IsNaN(x.Float64) || math.IsInf(x.Float64, 0) {
		return nil
	}
	x.Float64 += 0 // turns -0 into 0
	return &x.Float64
}

// word adds the texts of a result.
func (r *Run) word(o *outcome) {
	l, t := r.plan.Settings.Lang, o.tally
	seen := maps.Clone(t.judged)
	for _, why := range slices.Sorted(maps.Keys(t.excused)) {
		if lines := t.excused[why].without(seen); len(lines) > 0 {
			o.Excused += lines.count()
			o.Excuses = append(o.Excuses, rules.Group{Name: r.fill(o, o.rule.Reasons[why]), Count: lines.count(), FirstLine: lines.first(1)[0]})
			for at, word := range lines {
				seen[at] |= word
			}
		}
	}
	var hints []string
	for _, why := range slices.Sorted(maps.Keys(t.hints)) {
		if hint := r.fill(o, o.rule.Reasons[why]); hint != "" && !slices.Contains(hints, hint) {
			hints = append(hints, hint)
		}
	}
	if o.Hint = strings.Join(hints, " "); o.Verdict == rules.Untested {
		o.Hint = r.howToTest(o)
	}
	if tally := o.log.census.Packs[o.pack]; o.Verdict != rules.Untested && tally != nil && tally.Sessions[o.Session] != nil && tally.Sessions[o.Session].AssumedTime {
		o.Notes = append(o.Notes, l.Sprintf("The lines have no usable timestamps, so time was assumed from how often they are printed."))
	}
	r.addEvidence(o)
}

func (r *Run) addEvidence(o *outcome) {
	for site, lines := range o.tally.sites {
		o.Sites = append(o.Sites, rules.Group{Name: site, Count: lines.count(), FirstLine: lines.first(1)[0]})
	}
	slices.SortFunc(o.Sites, func(a, b rules.Group) int {
		return cmp.Or(cmp.Compare(a.FirstLine, b.FirstLine), cmp.Compare(a.Name, b.Name))
	})
	if o.Sites != nil {
		o.Lines = o.Lines[:0]
		for _, site := range o.Sites {
			o.Lines = append(o.Lines, site.FirstLine)
		}
	}
	if o.Bad == 0 {
		return
	}
	quoted := []int{o.tally.worst.line}
	for _, line := range o.Lines {
		if len(quoted) < maxEvidence && line != quoted[0] {
			quoted = append(quoted, line)
		}
	}
	for _, line := range quoted {
		o.Evidence = append(o.Evidence, rules.Evidence{Line: line, Text: r.Message(o.LogID, line)})
	}
}
