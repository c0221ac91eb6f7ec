package judge

import (
	"context"
	"fmt"

	"golang.org/x/sync/errgroup"

	"tracecheck/internal/compile"
	"tracecheck/internal/duck"
	"tracecheck/internal/pack"
)

// smallRun is the number of lines below which planning a query takes longer
// than running it, so that queries are worth running side by side.
const smallRun = 200_000

// evaluation is one rule's rows, summed up for each session.
type evaluation struct {
	pack     *pack.Pack
	rule     *compile.Rule
	tallies  map[place]*tally
	coverage *map[place]*covered // shared by rules that are tested alike; nil if any judged line will do
}

func (r *Run) judgePack(ctx context.Context, p *pack.Pack, lines int) error {
	compiler := r.compilers[p]
	var queries errgroup.Group
	queries.SetLimit(4)
	coverages := map[string]*map[place]*covered{}
	evaluations := make([]*evaluation, len(p.Rules))
	for i := range p.Rules {
		rule, err := compiler.Rule(ctx, &p.Rules[i])
		if err != nil {
			_ = queries.Wait() // the first mistake is the one to mend
			return err
		}
		e := &evaluation{pack: p, rule: rule, coverage: coverages[rule.Coverage]}
		isNew := e.coverage == nil && rule.Coverage != ""
		if isNew {
			e.coverage = new(map[place]*covered)
			coverages[rule.Coverage] = e.coverage
		}
		evaluations[i], r.compiled[p.RuleID(rule.Spec)] = e, rule
		queries.Go(func() error { return e.run(ctx, compiler.Schema(), isNew) })
		if lines >= smallRun {
			_ = queries.Wait() // gives the same error below
		}
	}
	if err := queries.Wait(); err != nil {
		return err
	}
	return r.addResults(ctx, compiler.Schema(), evaluations)
}

func (e *evaluation) run(ctx context.Context, schema duck.Schema, withCoverage bool) (err error) {
	e.tallies, err = tallyFindings(ctx, schema, e.rule)
	if err == nil && withCoverage {
		*e.coverage, err = tallyCoverage(ctx, schema, e.rule.Coverage)
	}
	if err != nil {
		return fmt.Errorf("%s: rule %s: %s", e.rule.Spec.At, e.rule.Spec.ID.Text, duck.Explain(err))
	}
	return nil
}
