package judge

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"tracecheck/internal/compile"
	"tracecheck/internal/pack"
	"tracecheck/internal/sqltext"
	"tracecheck/rules"
)

// addNotes asks DuckDB which notes apply to which results.
func (r *Run) addNotes(ctx context.Context, x *execution, evaluations []*evaluation, outcomes []*outcome) error {
	var selects []string
	for _, e := range evaluations {
		for n, note := range e.rule.Spec.Notes {
			if rows := noteRows(e, note, e.rule.Notes[n], outcomes); rows != "" {
				selects = append(selects, fmt.Sprintf("SELECT __i, %d FROM (%s) WHERE %s", n, rows, e.rule.Notes[n].SQL))
				if err := x.prepare(ctx, e.rule.Notes[n]); err != nil {
					return err
				}
			}
		}
	}
	if selects == nil {
		return nil
	}
	var i, n int
	return x.schema.Each(ctx, strings.Join(selects, " UNION ALL ")+" ORDER BY 1, 2", func() error {
		o := outcomes[i]
		if note := o.rule.Spec.Notes[n]; note.InHint {
			o.Hint = strings.TrimSpace(o.Hint + " " + r.fill(o, note.Text))
		} else {
			o.Notes = append(o.Notes, r.fill(o, note.Text))
		}
		return nil
	}, &i, &n)
}

// noteRows selects the facts of the results that a note may apply to, or is "".
// Each column is one text, since DuckDB is slow to bind thousands of constants.
func noteRows(e *evaluation, note pack.Note, condition compile.Query, outcomes []*outcome) string {
	var indexes []string
	names := compile.NoteFacts(e.Pack)
	facts := make([][]string, len(names))
	for i, o := range outcomes {
		if o.evaluation != e || o.Verdict == rules.Untested || (o.Verdict == rules.Pass) != (note.On == "pass") {
			continue
		}
		indexes = append(indexes, strconv.Itoa(i))
		for k, name := range names {
			value := "NULL"
			if x, ok := o.fact(name); ok {
				value = strings.TrimPrefix(strconv.FormatFloat(x, 'g', -1, 64), "+")
			}
			facts[k] = append(facts[k], value)
		}
	}
	if indexes == nil {
		return ""
	}
	query := fmt.Sprintf("SELECT unnest('[%s]'::INTEGER[]) AS __i", strings.Join(indexes, ","))
	for k, name := range names {
		if strings.Contains(strings.ToLower(condition.SQL), strings.ToLower(name)) {
			query += fmt.Sprintf(", unnest('[%s]'::DOUBLE[]) AS %s", strings.Join(facts[k], ","), sqltext.Name(name))
		}
	}
	return query
}
