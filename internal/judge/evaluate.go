package judge

import (
	"context"
	"sync"

	"golang.org/x/sync/errgroup"

	"tracecheck/internal/compile"
	"tracecheck/internal/duck"
	"tracecheck/internal/lang"
	"tracecheck/internal/pack"
)

// smallRun is the number of lines below which one query cannot keep several
// cores busy. The rules then run side by side, on a thread each; above it they
// take turns, which also bounds memory.
const smallRun = 250_000

// evaluation is one rule's rows, summed up for each session.
type evaluation struct {
	pack     *pack.Pack
	rule     *compile.Rule
	tallies  map[place]*tally
	coverage *map[place]*covered // shared by rules that are tested alike; nil if any judged line will do
}

// packRun judges one pack.
type packRun struct {
	*compile.Compiler
	mutex     sync.Mutex
	coverages map[string]*map[place]*covered
}

func (r *Run) judgePack(ctx context.Context, p *pack.Pack, lines int) error {
	run := &packRun{Compiler: r.compilers[p], coverages: map[string]*map[place]*covered{}}
	var rules errgroup.Group
	if rules.SetLimit(16); lines >= smallRun {
		rules.SetLimit(1)
	}
	evaluations := make([]*evaluation, len(p.Rules))
	for i := range p.Rules {
		evaluations[i] = &evaluation{pack: p}
		rules.Go(func() error { return run.evaluate(ctx, evaluations[i], &p.Rules[i]) })
	}
	if err := rules.Wait(); err != nil {
		return err
	}
	for _, e := range evaluations {
		r.compiled[p.RuleID(e.rule.Spec)] = e.rule
	}
	return r.addResults(ctx, run.Schema(), evaluations)
}

func (run *packRun) evaluate(ctx context.Context, e *evaluation, spec *pack.Rule) (err error) {
	if e.rule, err = run.Rule(ctx, spec); err != nil {
		return err
	}
	if run.claimCoverage(e) {
		*e.coverage, err = tallyCoverage(ctx, run.Schema(), e.rule.Coverage)
	}
	if err == nil {
		e.tallies, err = tallyFindings(ctx, run.Schema(), e.rule)
	}
	if err != nil {
		return lang.Errorf("%s: rule %s: %s", spec.At, spec.ID.Text, duck.Explain(err))
	}
	return nil
}

// claimCoverage reports whether this rule is the first with its coverage, and must compute it.
func (run *packRun) claimCoverage(e *evaluation) bool {
	run.mutex.Lock()
	defer run.mutex.Unlock()
	if e.coverage = run.coverages[e.rule.Coverage]; e.coverage != nil || e.rule.Coverage == "" {
		return false
	}
	e.coverage = new(map[place]*covered)
	run.coverages[e.rule.Coverage] = e.coverage
	return true
}
