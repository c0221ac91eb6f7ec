package judge

import (
	"cmp"
	"context"
	"database/sql"
	"maps"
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
	rules.Result
	*evaluation
	part    *play.Part
	tally   *tally
	covered covered
	// deciding is the status of the lines that decided the verdict, and that it shows.
	deciding compile.Status
	// inDoubt is set if doubts are what keeps the rule from passing.
	inDoubt bool
}

// addResults makes a result for each rule in each part.
func (r *Run) addResults(ctx context.Context, x *execution, evaluations []*evaluation) error {
	var outcomes []*outcome
	for _, part := range r.parts() {
		for _, e := range evaluations {
			o := r.decide(e, part)
			r.word(o)
			r.withhold(o)
			outcomes = append(outcomes, o)
		}
	}
	r.holdBackPasses(outcomes)
	r.noteStandingDoubts(outcomes)
	r.referToOtherSide(outcomes)
	if err := r.addNotes(ctx, x, evaluations, outcomes); err != nil {
		return err
	}
	r.Report.Results = slices.Grow(r.Report.Results, len(outcomes))
	for _, o := range outcomes {
		r.Report.Results = append(r.Report.Results, o.Result)
	}
	return nil
}

var noFindings = newTally()

// decide gives a rule its verdict in a part. Only [Run.withhold] changes it, and only to untested.
func (r *Run) decide(e *evaluation, part *play.Part) *outcome {
	t, spec := cmp.Or(e.tallies[part], noFindings), e.rule.Spec
	o := &outcome{evaluation: e, part: part, tally: t, deciding: compile.OK, Result: rules.Result{
		Log: part.File.Name, LogID: part.File.ID, Session: part.Session, Part: part.Letter,
		Rule: e.Pack.RuleID(spec), Verdict: rules.Untested, Unit: spec.Unit,
		Doubts: t.only(compile.Doubt).count(), Bad: t.lines[compile.Bad].count(),
	}}
	o.Judged = t.only(compile.OK).count() + o.Doubts + o.Bad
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
	switch {
	case o.Bad > 0 && spec.IsWarning():
		o.Verdict, o.deciding = rules.Warn, compile.Bad
	case o.Bad > 0:
		o.Verdict, o.deciding = rules.Fail, compile.Bad
	case share > e.rule.Strays+1e-9, o.hasStandingDoubt():
		o.inDoubt, o.deciding = true, compile.Doubt
	case tested:
		o.Verdict = rules.Pass
		r.notePassedUnder(o)
	}
	o.KnownSites = groups(t.known)
	worst := t.worst[o.deciding]
	o.Lines, o.Worst, o.Limit, o.Margin = t.lines[compile.Bad].first(maxBadLines), finite(worst.value), finite(worst.bound), finite(worst.margin)
	return o
}

// countCovered fills o.covered, and reports whether the part exercised the rule.
func (o *outcome) countCovered() bool {
	if o.rule.Coverage == nil {
		o.covered = covered{lines: o.Judged, marks: map[string]float64{}, pieces: map[int]float64{}}
		for mark := range o.tally.marks {
			o.covered.marks[mark] = 0
		}
		for piece := range o.tally.pieces {
			o.covered.pieces[piece] = 0
		}
		return o.Judged > o.Doubts
	}
	if o.coverage[o.part] == nil {
		return false
	}
	o.covered = *o.coverage[o.part]
	return !o.isBlind() && o.covered.span >= o.needsSpan()
}

// isBlind reports whether the rule's only lines could not be judged. They may hide a failure, whatever else was played.
func (o *outcome) isBlind() bool {
	for why := range o.tally.excused {
		if o.rule.Blind[why] && o.Judged == 0 {
			return true
		}
	}
	return false
}

func (e *evaluation) needsSpan() float64 {
	if e.rule.Coverage == nil {
		return 0
	}
	return e.rule.Coverage.Spans
}

// notePassedUnder lists the marks, and those of the required conditions, under which a pass had lines enough.
func (r *Run) notePassedUnder(o *outcome) {
	for _, mark := range slices.Sorted(maps.Keys(o.covered.marks)) {
		if mark != "" && o.covered.marks[mark] >= o.needsSpan() {
			o.Marks = append(o.Marks, mark)
		}
	}
	for _, c := range r.plan.required[o.Rule].conditions {
		met := slices.Contains(o.Marks, strings.ToLower(c.String())) // a player may type `mark lag=150`
		for piece, span := range o.covered.pieces {
			met = met || span >= o.needsSpan() && r.pieces.holds(c, o.part, piece, o.rule.Spec)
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
