package judge

import (
	"cmp"
	"slices"

	"tracecheck/internal/pack"
	"tracecheck/internal/play"
	"tracecheck/internal/signals"
)

// slip is asked about a result that would pass. It says why the rule may be mistyped, and so proves nothing; or "".
func (r *Run) slip(o *outcome) string {
	switch {
	case r.unseenWord(o) != "":
		return r.lang.Sprintf("no line has the word %s, so its absence proves nothing; check its spelling, "+
			"or use --never for text that must not occur", r.unseenWord(o))
	case r.countsNothing(o) && len(o.Pack.Signals.Get(o.rule.Spec.Of.Text).Fields) > 0:
		return r.toTest(o.Pack, o.rule.Spec)
	case r.countsNothing(o):
		o.Notes = append(o.Notes, r.lang.Sprintf("No line at all is of this tag or category. If you expected some, check its spelling with `tracecheck scan`."))
	}
	return ""
}

// countsNothing reports whether a one-line rule counts lines of which no log has any, whatever its where says.
func (r *Run) countsNothing(o *outcome) bool {
	spec := o.rule.Spec
	if signal := o.Pack.Signals.Get(spec.Of.Text); spec.Overall == nil || signal == nil || !signal.Loose {
		return false
	}
	for _, file := range r.Play.Files {
		for s := range cmp.Or(r.reader.Census(file.ID).Packs[o.Pack], &signals.PackCensus{}).Signals {
			if s.Name == spec.Of.Text {
				return false
			}
		}
	}
	return true
}

// unseenWord returns a lone word of an expectation that no line of any log has, or "".
func (r *Run) unseenWord(o *outcome) string {
	signal := o.Pack.Signals.Get(o.rule.Spec.Of.Text)
	if signal == nil || !signal.Loose {
		return ""
	}
	for _, field := range signal.Fields {
		hasIt := func(file *play.File) bool {
			seen := r.reader.Census(file.ID).Packs[o.Pack]
			return seen != nil && seen.Flagged[field.Value.Labels[0].Text]
		}
		if field.Value.Type == pack.TypeFlag && !slices.ContainsFunc(r.Play.Files, hasIt) {
			return field.Value.Labels[0].Text
		}
	}
	return ""
}
