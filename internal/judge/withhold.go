package judge

import (
	"slices"
	"strings"

	"tracecheck/internal/pack"
	"tracecheck/internal/play"
	"tracecheck/rules"
)

// incomplete says why a log cannot pass a pack, or "".
func (r *Run) incomplete(file *play.File, p *pack.Pack) string {
	switch l := r.lang; {
	case file.Trim.Covers(p):
		return ""
	case file.Trim.Copies > 1:
		return l.Sprintf("it joins several trimmed logs; upload them as separate files")
	default:
		return l.Sprintf("it was trimmed without all the lines that %s reads; trim the whole log again with the gate's --rules and --expect", p.Name.Text)
	}
}

// withhold makes a result untested if its log cannot vouch for it.
func (r *Run) withhold(o *outcome) {
	file := o.part.File
	switch {
	case !r.isCurrent(file, o.Pack) && file.Trim.Copies == 0: // playing again would not help
		r.hidFailure[file] = r.hidFailure[file] || o.Verdict == rules.Fail
		o.makeUntested(r.lang.Sprintf("the log has no stamp"))
	case !r.isCurrent(file, o.Pack), (!o.Verdict.Broken() || o.rule.Spec.FailsByAbsence()) && r.incomplete(file, o.Pack) != "":
		r.hidFailure[file] = r.hidFailure[file] || o.Verdict == rules.Fail
		o.makeUntested(r.toTest(o.Pack, o.rule.Spec))
	case o.Verdict != rules.Pass:
	case !file.Trim.CoversRule(o.Pack, o.Rule):
		o.makeUntested(r.lang.Sprintf("an earlier release trimmed the log, and dropped the lines that this rule reads; trim the whole log again"))
	case r.plan.Settings.Untuned && len(o.part.Tuned(r.Packs)) > 0:
		typed := o.part.Tuned(r.Packs)[0]
		o.makeUntested(r.lang.Sprintf("it passed with %s %s, which was typed by hand; put the value in the source and in the pack's tuning, "+
			"and play again", typed.Name, typed.Value))
	case o.readsFrames() && !file.ShowsEveryFrame(o.Session):
		o.makeUntested(r.lang.Sprintf("the log has gaps too long to count the frames in; print a line, of any kind, every few seconds"))
	default:
		if why := r.slip(o); why != "" {
			o.makeUntested(why)
		}
	}
}

func (o *outcome) makeUntested(hint string) {
	*o.Result = rules.Result{Log: o.Log, LogID: o.LogID, Session: o.Session, Part: o.Part, Rule: o.Rule, Verdict: rules.Untested, Lines: []int{}, Hint: hint}
}

// readsFrames reports whether the rule reads a measure that a silence in the log could hide a fault from.
func (e *evaluation) readsFrames() bool {
	isOfFrames := func(label string) bool {
		return strings.EqualFold(label, "fps_low") || strings.EqualFold(label, "frame_ms")
	}
	for _, s := range e.Pack.Signals {
		ofSession := slices.ContainsFunc(s.Value.Category, func(c pack.Scalar) bool { return strings.EqualFold(c.Text, play.SessionCategory) })
		for _, f := range s.Value.Fields {
			if ofSession && slices.ContainsFunc(f.Value.LabelsOr(f.Key.Text), isOfFrames) && slices.Contains(e.signalNames(), e.Pack.Name.Text+"."+s.Key.Text) {
				return true
			}
		}
	}
	return false
}

// discounted lists the reasons for which all or part of a log does not count.
func (r *Run) discounted(file *play.File) (reasons []string) {
	l := r.lang
	if r.isStale(file) && r.hidFailure[file] {
		return []string{l.Sprintf("not counted, though a rule fails in it: ") + r.whyStale(file)}
	} else if r.isStale(file) {
		return []string{l.Sprintf("not counted: ") + r.whyStale(file)}
	}
	for _, p := range r.Packs {
		if seen := r.reader.Census(file).Packs[p]; seen != nil && !r.isCurrent(file, p) {
			reasons = append(reasons, l.Sprintf("not counted for %s: ", p.Name.Text)+r.whyStale(file))
		} else if why := r.incomplete(file, p); why != "" {
			reasons = append(reasons, l.Sprintf("no pass is counted: ")+why)
		}
	}
	return slices.Compact(reasons)
}
