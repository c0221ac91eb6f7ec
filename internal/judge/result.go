package judge

import (
	"cmp"
	"context"
	"database/sql"
	"math"
	"slices"
	"strings"

	"tracecheck/internal/compile"
	"tracecheck/internal/play"
	"tracecheck/rules"
)

const (
	maxBadLines = 10_000
	maxEvidence = 5
)

// outcome is a result while it is being decided and worded.
type outcome struct {
	*rules.Result
	*evaluation
	part    *play.Part
	tally   *tally // nil once the result is worded
	covered covered
	// line is that of the worst finding, or 0.
	line int
	// hasFindings is set if the rule looked at any line, and blind if its only lines could not be judged.
	// Those may hide a failure, whatever else was played. So may a standing doubt, such as a client that fell silent.
	hasFindings, blind, hasStandingDoubt bool
	// deciding is the status of the lines that decided the verdict, and that it shows.
	deciding compile.Status
	// inDoubt is set if doubts are what keeps the rule from passing.
	inDoubt bool
}

// addResults makes a result for each rule in each part.
func (r *Run) addResults(ctx context.Context, x *execution, evaluations []*evaluation) error {
	parts, earlier := r.parts(), len(r.Report.Results)
	outcomes := make([]*outcome, 0, len(parts)*len(evaluations))
	r.Report.Results = append(r.Report.Results, make([]rules.Result, cap(outcomes))...)
	for _, part := range parts {
		for _, e := range evaluations {
			o := decide(e, part, &r.Report.Results[earlier+len(outcomes)])
			if o.Verdict == rules.Pass {
				r.notePassedUnder(o)
			}
			r.word(o)
			r.withhold(o)
			o.tally, outcomes = nil, append(outcomes, o)
			delete(e.rows, part)
		}
	}
	r.holdBackPasses(outcomes)
	r.noteStandingDoubts(outcomes)
	r.referToOtherSide(outcomes)
	return r.addNotes(ctx, x, evaluations, outcomes)
}

// decide gives a rule its verdict in a part. Later steps change it only to untested.
func decide(e *evaluation, part *play.Part, result *rules.Result) *outcome {
	t, spec := tallyOf(e.rows[part]), e.rule.Spec
	*result = rules.Result{
		Log: part.File.Name, LogID: part.File.ID, Session: part.Session, Part: part.Letter,
		Rule: e.id, Verdict: rules.Untested, Unit: spec.Unit,
		Doubts: t.only(compile.Doubt).count(), Bad: t.lines[compile.Bad].count(),
	}
	o := &outcome{Result: result, evaluation: e, part: part, tally: t, deciding: compile.OK, hasFindings: e.rows[part] != nil}
	o.Judged = t.only(compile.OK).count() + o.Doubts + o.Bad
	for why := range t.excused {
		o.blind = o.blind || e.rule.Blind[why] && o.Judged == 0
	}
	tested := o.countCovered()
	// Doubts count against the lines that exercise the rule. The small term keeps 1 of 6 within 1/6.
	share := 0.0
	if o.Doubts > 0 {
		share = float64(o.Doubts) / float64(max(o.covered.lines+e.coveredElsewhere(part), o.Doubts))
	}
	if o.Doubts > 1 && share+1e-9 >= e.rule.Often {
		t.failDoubts()
		o.Bad, o.Doubts, e.often = o.Bad+o.Doubts, 0, append(e.often, part)
	}
	for why := range t.doubtAdvice {
		o.hasStandingDoubt = o.hasStandingDoubt || o.Doubts > 0 && e.rule.Stands(why)
	}
	switch {
	case o.Bad > 0 && spec.IsWarning():
		o.Verdict, o.deciding = rules.Warn, compile.Bad
	case o.Bad > 0:
		o.Verdict, o.deciding = rules.Fail, compile.Bad
	case share > e.rule.Strays+1e-9, o.hasStandingDoubt:
		o.inDoubt, o.deciding = true, compile.Doubt
	case tested:
		o.Verdict = rules.Pass
	}
	for why := range t.hints {
		hint, _ := e.rule.Reasons[why].(compile.Hint) // another kind of reason names no check
		e.failed = with(e.failed, checkInLog{hint.Check, part.File.ID}, true)
	}
	worst := t.worst[o.deciding]
	o.KnownSites, o.line = groups(t.known), worst.line
	o.Lines, o.Worst, o.Limit, o.Margin = t.lines[compile.Bad].first(maxBadLines), finite(worst.value), finite(worst.bound), finite(worst.margin)
	return o
}

// countCovered fills o.covered, and reports whether the part exercised the rule.
func (o *outcome) countCovered() bool {
	if o.rule.Coverage == nil {
		o.covered = covered{lines: o.Judged, stretches: o.tally.sure}
		return o.Judged > o.Doubts
	}
	if o.coverage[o.part] == nil {
		return false
	}
	o.covered = *o.coverage[o.part]
	return !o.blind && o.covered.span >= o.needsSpan()
}

func (e *evaluation) needsSpan() float64 {
	if e.rule.Coverage == nil {
		return 0
	}
	return e.rule.Coverage.Spans
}

// notePassedUnder lists the marks, and those of the required conditions, under which a pass had lines enough.
func (r *Run) notePassedUnder(o *outcome) {
	for _, s := range o.covered.stretches {
		if s.mark != "" && s.markedSpan >= o.needsSpan() {
			o.Marks = append(o.Marks, s.mark)
		}
	}
	slices.Sort(o.Marks)
	o.Marks = slices.Compact(o.Marks)
	for _, c := range r.plan.required[o.Rule].conditions {
		met := slices.Contains(o.Marks, strings.ToLower(c.String())) // a player may type `mark lag=150`
		for _, s := range o.covered.stretches {
			met = met || s.pieceSpan >= o.needsSpan() && r.pieces.holds(c, o.part, s.piece, o.rule.Spec)
		}
		if met {
			o.Conditions = append(o.Conditions, c.String())
		}
	}
}

func finite(x sql.NullFloat64) *float64 {
	if !x.Valid || math.IsNaN(x.Float64) || math.IsInf(x.Float64, 0) {
		return nil
	}
	x.Float64 += 0 // turns -0 into 0
	return &x.Float64
}

// groups lists sites in the order of their first lines.
func groups(sites map[string]lineSet) (all []rules.Group) {
	for site, lines := range sites {
		all = append(all, rules.Group{Name: site, Count: lines.count(), FirstLine: lines.first(1)[0]})
	}
	slices.SortFunc(all, func(a, b rules.Group) int {
		return cmp.Or(cmp.Compare(a.FirstLine, b.FirstLine), cmp.Compare(a.Name, b.Name))
	})
	return all
}
