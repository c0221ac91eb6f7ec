package judge

import (
	"context"
	"slices"

	"tracecheck/ingest"
	"tracecheck/internal/pack"
	"tracecheck/rules"
)

// Part is what is judged of a log.
type Part struct {
	Sessions []int
	Change   ingest.Moment // lines up to here are left out, except those that give context
}

// Reading is what a run learnt of one log.
type Reading struct {
	Part
	All     bool // no choice of sessions left anything out
	Summary *ingest.Summary
	Garbled []int // the first line of each wrongly encoded tag
}

// Read says what the plan judges of a log.
func (p *Plan) Read(ctx context.Context, input ingest.Log) (Reading, error) {
	r, err := p.Judge(ctx, []Input{{Log: input}})
	if err != nil {
		return Reading{}, err
	}
	defer r.Close()
	if err := r.Err(); err != nil {
		return Reading{}, err
	}
	log := r.logs[0]
	reading := Reading{Part: Part{log.sessions, log.change}, All: !log.partial, Summary: log.summary}
	for _, garbled := range log.census.Garbled {
		reading.Garbled = append(reading.Garbled, garbled.Line)
	}
	return reading, nil
}

// Widest returns a plan that uses every pack that a log has any line for, and
// chooses no sessions or mark. Unless --rules was given, that is all built-in packs.
func (p *Plan) Widest() (*Plan, error) {
	wide := *p
	wide.packs, wide.sessions, wide.Settings.Mark, wide.widest = slices.Clone(p.packs), sessionChoice{}, "", true
	for _, name := range rules.BuiltinNames() {
		if len(p.Settings.Rules) == 0 && p.find(name) == nil {
			builtin, err := pack.Load(name)
			if err != nil {
				return nil, err
			}
			wide.packs = append(wide.packs, builtin)
		}
	}
	return &wide, nil
}

// choosePart settles what is judged of a log, and reports whether that is less than all of it.
func (r *Run) choosePart(log *loadedLog) bool {
	choice := r.plan.sessions
	if log.part != nil {
		log.sessions, log.change = log.part.Sessions, log.part.Change
		return true
	}
	log.change = log.note.Start
	choice.choose(log, r.Packs)
	log.sessions = slices.DeleteFunc(log.sessions, func(n int) bool { return slices.Contains(log.note.Skips, n) })
	return choice.ranges != nil || choice.last > 0 || log.change.Line > 0 || log.note.Skips != nil
}

// stale says why nothing in a log counts, or "".
func (r *Run) stale(log *loadedLog) string {
	switch l, want := r.plan.Settings.Lang, r.plan.Settings.Stamp; {
	case want == "", log.note.Stamp == want:
		return ""
	case log.note.Copies > 1:
		return l.Sprintf("it joins several trimmed logs; upload them as separate files")
	case log.note.Stamp == "":
		return l.Sprintf("it has no stamp; upload a copy made with `tracecheck trim --stamp`, or judge the editor's own log with --no-stamp")
	default:
		return l.Sprintf("its stamp is of other sources; play this code, then `tracecheck trim --stamp` the same paths")
	}
}

// incomplete says why a log cannot pass a pack, or "".
func (r *Run) incomplete(log *loadedLog, p *pack.Pack) string {
	switch l := r.plan.Settings.Lang; {
	case log.note.Covers(p):
		return ""
	case log.note.Copies > 1:
		return l.Sprintf("it joins several trimmed logs; upload them as separate files")
	default:
		return l.Sprintf("it was trimmed without all the lines that %s reads; trim the whole log again with the gate's --rules and --expect", p.Name.Text)
	}
}

// discount makes a result untested if its log cannot vouch for it.
func (r *Run) discount(o *outcome) {
	why := r.stale(o.log)
	if why == "" && !o.Verdict.Broken() {
		why = r.incomplete(o.log, o.pack)
	}
	if why != "" {
		o.log.hidFailure = o.log.hidFailure || o.Verdict == rules.Fail
		o.Result = rules.Result{Log: o.Log, LogID: o.LogID, Session: o.Session, Rule: o.Rule, Verdict: rules.Untested, Lines: []int{}, Hint: r.toTest(o.pack, o.rule.Spec)}
	}
}

// discounted lists the reasons for which all or part of a log does not count.
func (r *Run) discounted(log *loadedLog) (reasons []string) {
	l := r.plan.Settings.Lang
	if why := r.stale(log); why != "" && log.hidFailure {
		return []string{l.Sprintf("not counted, though a rule fails in it: ") + why}
	} else if why != "" {
		return []string{l.Sprintf("not counted: ") + why}
	}
	for _, p := range r.Packs {
		if why := r.incomplete(log, p); why != "" {
			reasons = append(reasons, l.Sprintf("no pass is counted: ")+why)
		}
	}
	return slices.Compact(reasons)
}
