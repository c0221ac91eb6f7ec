package chart

import (
	"context"
	"fmt"

	"tracecheck/internal/compile"
	"tracecheck/internal/duck"
	"tracecheck/internal/judge"
	"tracecheck/internal/lang"
	"tracecheck/internal/pack"
	"tracecheck/internal/sqltext"
)

// Charts draws the rules of one run. Neither it nor what it returns is safe for concurrent use.
type Charts struct {
	// lifetime bounds the compiler, which does not recover from being stopped. All else may be stopped and tried again.
	lifetime context.Context
	run      *judge.Run
	lang     lang.Lang
	rules    map[string]*rule
	goldens  map[goldenKey]*Charts // nil where there is no trace
	rows     map[rowsKey]rows
	kept     int // of the rows
}

type rowsKey struct {
	pack  *pack.Pack
	query string
}

// rule is a rule whose findings are kept in a table.
type rule struct {
	*compile.Rule
	pack   *pack.Pack
	schema duck.Schema
	table  string
	plot   *compile.Plot // nil if the pack has none for it
}

// New starts drawing a run, which must stay open.
func New(lifetime context.Context, run *judge.Run, l lang.Lang) *Charts {
	return &Charts{lifetime: lifetime, run: run, lang: l, rules: map[string]*rule{}, goldens: map[goldenKey]*Charts{}, rows: map[rowsKey]rows{}}
}

// Close frees the golden traces that were judged. The run stays open.
func (c *Charts) Close() {
	for _, golden := range c.goldens {
		if golden != nil {
			golden.run.Close()
		}
	}
	clear(c.goldens)
}

// findingsSQL keeps the row that counts of each line of each series, and numbers
// them from 0. It is sorted so that a page is found without a scan.
const findingsSQL = `CREATE OR REPLACE TABLE %s AS
SELECT log_id, session, coalesce(series, 0) AS series, line, t, status, why, value, bound, margin,
	(row_number() OVER (PARTITION BY log_id, session, coalesce(series, 0) ORDER BY line) - 1)::INTEGER AS n
FROM (FROM (%s) WHERE line > 0
	QUALIFY row_number() OVER (PARTITION BY log_id, session, series, line ORDER BY [1, 0, 2][status + 1], margin, why) = 1)
ORDER BY log_id, session, series, line`

func (c *Charts) rule(ctx context.Context, id string) (*rule, error) {
	if known := c.rules[id]; known != nil {
		return known, nil
	}
	compiled, p, err := c.run.Rule(id)
	if err != nil {
		return nil, err
	}
	compiler := c.run.Compiler(p)
	r := &rule{Rule: compiled, pack: p, schema: compiler.Schema(), table: sqltext.Name("__findings of " + id)}
	err = c.run.Limit(c.lifetime, func(ctx context.Context) (err error) {
		r.plot, err = compiler.Plot(ctx, compiled.Spec)
		return err
	})
	if err != nil {
		return nil, err
	}
	if err := r.schema.Exec(ctx, fmt.Sprintf(findingsSQL, r.table, compiled.Findings)); err != nil {
		return nil, r.fault(err)
	}
	c.rules[id] = r
	return r, nil
}

func (r *rule) fault(err error) error {
	if err == nil {
		return nil
	}
	return lang.Errorf("%s: cannot draw rule %s: %s", r.Spec.At, r.Spec.ID.Text, duck.Explain(err))
}
