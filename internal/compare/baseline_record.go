package compare

import (
	"context"
	"maps"
	"slices"
	"strings"
	"sync"

	"tracecheck/ingest"
	"tracecheck/internal/judge"
	"tracecheck/internal/kind"
	"tracecheck/internal/lang"
	"tracecheck/internal/play"
	"tracecheck/internal/term"
	"tracecheck/rules"
)

// Update is what recording some logs did to a baseline.
type Update struct {
	// Warnings say what the logs could not give.
	Warnings []string

	added, unseen           []fault
	pruned                  bool
	errors, warnings, sites int
}

// Record adds the faults of some logs to the baseline. With prune, it also drops those that the logs do not have.
func (b *Baseline) Record(ctx context.Context, s judge.Settings, logs []ingest.Log, prune bool) (*Update, error) {
	found, u, err := findFaults(ctx, s, logs)
	if err != nil {
		return nil, err
	}
	if prune && u.Warnings != nil {
		return nil, lang.Errorf("--prune needs the whole log of a good run, and the baseline is unchanged: %s", strings.Join(u.Warnings, "; "))
	}
	known := b.matcher()
	for _, e := range b.entries {
		if !found[e.fault] && !slices.ContainsFunc(slices.Collect(maps.Keys(found)), (&Baseline{entries: []entry{e}}).matcher()) {
			u.unseen = append(u.unseen, e.fault)
		}
	}
	if u.pruned = prune; prune {
		b.entries = slices.DeleteFunc(b.entries, func(e entry) bool { return slices.Contains(u.unseen, e.fault) })
	}
	for _, f := range slices.SortedFunc(maps.Keys(found), compareFaults) {
		if !known(f) {
			b.entries, u.added = append(b.entries, entry{fault: f}), append(u.added, f)
		}
	}
	for _, e := range b.entries {
		switch e.rule {
		case errorRule:
			u.errors++
		case warningRule:
			u.warnings++
		default:
			u.sites++
		}
	}
	return u, nil
}

// findFaults judges the logs for the engine pack's sites, and reads them once more for their kinds, less those of a crash.
func findFaults(ctx context.Context, s judge.Settings, logs []ingest.Log) (map[fault]bool, *Update, error) {
	sites := map[fault]string{} // as the pack gave them
	var mutex sync.Mutex        // rules are judged side by side
	s = judge.Settings{Rules: []string{"engine"}, Session: s.Session, Lang: s.Lang, Timeout: s.Timeout}
	err := addRules(&s, func(f fault, site string) bool {
		if f.rule != errorRule && f.rule != warningRule {
			mutex.Lock()
			defer mutex.Unlock()
			sites[f] = site
		}
		return true
	})
	if err != nil {
		return nil, nil, err
	}
	plan, err := judge.Prepare(ctx, s)
	if err != nil {
		return nil, nil, err
	}
	run, err := plan.Judge(ctx, judge.Inputs(logs))
	if err != nil {
		return nil, nil, err
	}
	defer run.Close()
	if err := run.Err(); err != nil {
		return nil, nil, err
	}
	var kinds kind.Cache
	v, err := takeInventory(ctx, Selection{Logs: logs, Play: run.Play}, &kinds, true)
	if err != nil {
		return nil, nil, err
	}
	found := map[fault]bool{}
	for f, site := range sites {
		f.text, _ = siteKind(&kinds, f.rule, v.names.Mask(site))
		found[f] = true
	}
	for _, k := range v.kinds {
		if rule := map[kind.Level]string{kind.Warning: warningRule, kind.Error: errorRule}[k.level]; rule != "" {
			found[fault{rule, withCategory(k.category, k.withoutNames(v).text)}] = true
		}
	}
	return found, &Update{Warnings: shortfalls(run, v, s.Lang)}, nil
}

// shortfalls says why the logs may lack faults that the project has.
func shortfalls(run *judge.Run, v *inventory, l lang.Lang) (reasons []string) {
	for _, k := range v.kinds {
		if k.level == kind.Crash {
			reasons = append(reasons, l.Sprintf("%s:%d: a crash is never recorded, so check still fails on it: %s", k.log, k.line, k.example))
		}
	}
	for _, f := range v.files {
		reasons = append(reasons, f.lost(l)...)
		if note := play.ReadTrimNote(f.Summary); !note.Covers(run.Packs[0]) {
			reasons = append(reasons, l.Sprintf("%s was trimmed without --baseline, so most of its errors and warnings are missing", f.name))
		}
	}
	ran := slices.ContainsFunc(run.Report.Rules, func(r rules.Rule) bool { return r.ID == errorRule && r.Verdict != rules.Untested })
	if !ran && reasons == nil {
		reasons = append(reasons, l.Sprintf("nothing was played or tested in these logs"))
	}
	return reasons
}

// shownChanges is how many added or dropped entries are listed.
const shownChanges = 20

// Text says what changed in the file at a path.
func (u *Update) Text(l lang.Lang, path string) string {
	var table term.Table
	list := func(sign string, faults []fault) {
		for _, f := range faults[:min(len(faults), shownChanges)] {
			what := map[string]string{errorRule: l.Sprintf("error"), warningRule: l.Sprintf("warning")}[f.rule]
			if what == "" {
				what = f.rule
			}
			table.Add(sign+" "+term.Safe(what), clipMiddle(term.Safe(f.text)))
		}
		if len(faults) > shownChanges {
			table.Add(sign + " " + l.Sprintf("and %d more", len(faults)-shownChanges))
		}
	}
	list("+", u.added)
	summary := l.Sprintf("%s: errors %d, warnings %d, engine sites %d; added %d", term.Safe(path), u.errors, u.warnings, u.sites, len(u.added))
	switch {
	case u.pruned:
		list("-", u.unseen)
		summary += l.Sprintf(", dropped %d", len(u.unseen))
	case u.unseen != nil:
		summary += l.Sprintf("; not in these logs: %d, which --prune drops", len(u.unseen))
	}
	return table.String() + summary + "\n"
}
