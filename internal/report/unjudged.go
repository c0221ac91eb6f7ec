package report

import (
	"cmp"
	"slices"

	"tracecheck/rules"
)

// Every format tells of each crash and each failed test, whatever the packs. This file finds those that no broken rule shows.

// unjudged returns them, each once with its count.
func (x *Index) unjudged() (crashes, tests []finding) {
	sites, paths, lines := map[string]bool{}, map[string]bool{}, map[lineOfLog]bool{}
	for _, r := range x.Results {
		if !r.Verdict.Broken() || x.rules[r.Rule].Verdict != r.Verdict {
			continue
		}
		for _, site := range r.Sites {
			sites[site.Name], lines[lineOfLog{r.LogID, site.FirstLine}] = true, true
			if f := x.findingAt(r, site); f.test != nil {
				paths[f.test.Path] = true
			}
		}
	}
	for _, log := range slices.Backward(x.byRecency) {
		for i, c := range log.Crashes {
			if !sites[c.Site] && !lines[lineOfLog{log.ID, c.Line}] {
				crashes = append(crashes, finding{
					log: log.Path, logID: log.ID, line: c.Line, name: cmp.Or(c.Site, c.Message), text: x.Quote(rules.Evidence{Text: c.Message}),
					source: c.Source, stack: c.Stack, crash: &log.Crashes[i],
				})
			}
		}
		for i, t := range log.Tests {
			if t.Result == testFailed && !log.Stale && !paths[t.Path] {
				tests = append(tests, finding{log: log.Path, logID: log.ID, line: t.Line, name: t.Path, text: t.Path, test: &log.Tests[i]})
			}
		}
	}
	return countEach(crashes), countEach(tests)
}

// The results of a [rules.Test].
const testFailed, testUnfinished, testPassed, testSkipped = "failed", "unfinished", "passed", "skipped"

// countEach keeps the first finding of each name.
func countEach(all []finding) (distinct []finding) {
	at := map[string]int{}
	for _, f := range all {
		if _, seen := at[f.name]; !seen {
			at[f.name], distinct = len(distinct), append(distinct, f)
		}
		distinct[at[f.name]].count++
	}
	return distinct
}

// escapedThePacks reports whether a crash lies in a session that was judged, and no rule there looked at it.
func (x *Index) escapedThePacks(f finding) bool {
	isTheCrash := func(g rules.Group) bool { return g.FirstLine == f.line || g.Name == f.name }
	judged := false
	for _, r := range x.Results {
		if r.LogID == f.logID && r.Session == f.crash.Session {
			if judged = true; slices.ContainsFunc(slices.Concat(r.KnownSites, r.Excuses), isTheCrash) {
				return false
			}
		}
	}
	return judged && !x.logs[f.logID].Stale
}

// failedTestPaths names each failed test once.
func (x *Index) failedTestPaths() (paths []string) {
	for _, tests := range x.failedTests {
		for _, t := range tests {
			paths = append(paths, t.Path)
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}
