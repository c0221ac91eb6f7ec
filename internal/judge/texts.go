package judge

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"tracecheck/internal/compile"
	"tracecheck/internal/duck"
	"tracecheck/internal/lang"
	"tracecheck/internal/pack"
	"tracecheck/rules"
)

// fact returns one of compile.NoteColumns.
func (o *outcome) fact(name string) (float64, bool) {
	switch name {
	case "judged":
		return float64(o.Judged), true
	case "bad":
		return float64(o.Bad), true
	case "excused":
		return float64(o.Excused), true
	case "covered":
		return float64(o.covered.lines), true
	case "span":
		return o.covered.span, true
	case "fps":
		fps := o.log.summary.Sessions[o.Session].FPS
		return fps, fps > 0
	}
	if name == "worst" && o.Worst != nil {
		return *o.Worst, true
	}
	return 0, false
}

// fill words a text of a rule for one result.
func (r *Run) fill(o *outcome, text pack.Text) string {
	return compile.Placeholder.ReplaceAllStringFunc(text.In(r.plan.Settings.Lang), func(placeholder string) string {
		name := placeholder[1 : len(placeholder)-1]
		if x, ok := o.fact(name); ok {
			return strconv.FormatFloat(x, 'f', -1, 64)
		}
		if value, tuned := tuningDefault(o.pack, name); tuned {
			for _, c := range o.log.summary.CVars {
				if strings.EqualFold(c.Name, name) && c.Line <= max(o.tally.worst.line, o.log.summary.Sessions[o.Session].FirstLine) {
					value = c.Value
				}
			}
			return value
		}
		return paramOrUnknown(o.pack, name)
	})
}

func paramOrUnknown(p *pack.Pack, name string) string {
	if value, err := p.ParamText(name); err == nil && strings.HasPrefix(name, "$") {
		return value
	}
	return "?"
}

// Word gives a text of a pack, such as an excuse or a title, where there is no result to take figures from.
func Word(p *pack.Pack, text pack.Text, l lang.Lang) string {
	return compile.Placeholder.ReplaceAllStringFunc(text.In(l), func(placeholder string) string {
		return paramOrUnknown(p, placeholder[1:len(placeholder)-1])
	})
}

func (r *Run) toTest(p *pack.Pack, rule *pack.Rule) string {
	if rule.ToTest.Given() {
		return Word(p, rule.ToTest, r.plan.Settings.Lang)
	}
	return r.plan.Settings.Lang.Sprintf("play so that the game prints the lines that this rule reads")
}

func (r *Run) howToTest(o *outcome) string {
	l, hint := r.plan.Settings.Lang, r.toTest(o.pack, o.rule.Spec)
	switch {
	case o.covered.lines > 0 && o.covered.span < o.rule.NeedsSpan:
		return hint + l.Sprintf(" (saw %g s, needs %g s)", o.covered.span, o.rule.NeedsSpan)
	case o.Judged == 0 && len(o.Excuses) > 0:
		return hint + l.Sprintf(" (%s not judged: %s)", l.Lines(o.Excuses[0].Count), o.Excuses[0].Name)
	}
	return hint
}

// addNotes asks DuckDB which notes apply to which results.
func (r *Run) addNotes(ctx context.Context, schema duck.Schema, evaluations []*evaluation, outcomes []*outcome) error {
	var selects []string
	for _, e := range evaluations {
		for n, note := range e.rule.Spec.Notes {
			if rows := noteRows(e, note, outcomes); rows != "" {
				selects = append(selects, fmt.Sprintf("SELECT __i, %d FROM (%s) WHERE %s", n, rows, e.rule.Notes[n]))
			}
		}
	}
	if selects == nil {
		return nil
	}
	var i, n int
	return schema.Each(ctx, strings.Join(selects, " UNION ALL ")+" ORDER BY 1, 2", func() error {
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
func noteRows(e *evaluation, note pack.Note, outcomes []*outcome) string {
	var indexes []string
	facts := make([][]string, len(compile.NoteColumns))
	for i, o := range outcomes {
		if o.evaluation != e || o.Verdict == rules.Untested || (o.Verdict == rules.Pass) != (note.On == "pass") {
			continue
		}
		indexes = append(indexes, strconv.Itoa(i))
		for k, name := range compile.NoteColumns {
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
	for k, name := range compile.NoteColumns {
		query += fmt.Sprintf(", unnest('[%s]'::DOUBLE[]) AS %s", strings.Join(facts[k], ","), name)
	}
	return query
}
