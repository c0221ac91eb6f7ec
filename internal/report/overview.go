package report

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"tracecheck/internal/term"
	"tracecheck/rules"
)

const (
	shownMaps    = 4
	listedPlays  = 5 // of one log; more are summed up in one row
	newestListed = 2 // below that row
)

// Overview is what the text report shows of logs for which the user named no pack.
type Overview struct {
	Health *rules.Report // of the packs that fit any game
	// Errors counts the lines with the verbosity Error, of which those packs judge only a few kinds.
	Errors   int
	Commands []Command
}

// Command is something to try next.
type Command struct{ Line, Purpose string }

func (x *Index) overviewReport(o *Overview) *screen {
	health := x.privacy.index(o.Health, x.Lang)
	crashes, tests := x.unjudged()
	found := x.faultsBlock(health, health.HasLines)
	if len(found.rows)+len(crashes)+len(tests) == 0 && health.Verdict != rules.Fail && health.Verdict != rules.Error {
		found = block{rows: []row{line(firstFaults, x.Lang.Sprintf("No crash, ensure, Blueprint fault or failed connection was found."))}}
	}
	var errors block
	if o.Errors > 0 {
		errors.add(nextSteps, x.Lang.Sprintf("Errors of any kind: %s. `tracecheck baseline` records them, so that only new ones fail.", x.Lang.Lines(o.Errors)))
	}
	next := block{heading: term.Bold(x.Lang.Sprintf("To try next")), indent: "  "}
	for i, c := range o.Commands {
		r := []rank{nextSteps, hints}[min(i, 1)].plus(i)
		next.add(r, term.Faint(safe(c.Purpose)))
		next.add(r, "  "+safe(x.privacy.Mask(c.Line)))
	}
	conclusion := x.Lang.Sprintf("no pack applies to these lines, so nothing was judged")
	if x.Verdict == rules.Error {
		conclusion = x.Conclusion()
	}
	return &screen{
		lang: x.Lang, diagnostics: x.diagnostics(), closing: x.verdictLine(conclusion),
		blocks: slices.Concat(x.logBlocks(x.playRows), x.unjudgedBlocks(crashes, tests), []block{found, errors, next}),
	}
}

// asideBlocks list the faults that the packs which the logs chose do not judge.
func (x *Index) asideBlocks(o *Overview) []block {
	if o == nil {
		return nil
	}
	found := x.faultsBlock(x.privacy.index(o.Health, x.Lang), func(rule rules.Rule) bool { return rule.Verdict.Broken() })
	if found.rows == nil {
		return nil
	}
	advice := line(nextSteps, x.Lang.Sprintf("These were not judged. To judge them: %s", safe(o.Commands[0].Line)))
	return []block{found, {rows: []row{advice}, joins: true}}
}

// playRows say what was played: a row for each play or, of many, one for them all and one for each of the newest.
func (x *Index) playRows(log rules.Log) (rows []row) {
	listed := log.Judged
	if n := len(listed); n > listedPlays {
		name := fmt.Sprintf("#%s-%s", PartFor(listed[0]), PartFor(listed[n-1]))
		rows = []row{{cells: append([]string{name, x.Lang.Sprintf("%d plays", n)}, x.playCells(listed...)...), plays: n - newestListed}}
		listed = listed[n-newestListed:]
	}
	for _, s := range listed {
		rows = append(rows, row{cells: append([]string{"#" + PartFor(s).String(), startOf(s)}, x.playCells(s)...), plays: 1})
	}
	return rows
}

// playCells gives the length, the maps and the most clients of some plays.
func (x *Index) playCells(plays ...rules.Session) []string {
	var maps []string
	seconds, clients, length := 0.0, 0, ""
	for _, s := range plays {
		if seconds, clients = seconds+s.Seconds, max(clients, s.Clients); s.Map != "" && !slices.Contains(maps, s.Map) {
			maps = append(maps, s.Map)
		}
	}
	if len(maps) > shownMaps {
		maps = append(maps[:shownMaps], x.More(len(maps)-shownMaps))
	}
	if seconds >= 10*time.Minute.Seconds() {
		length = x.Lang.Sprintf("%.0f min", seconds/60)
	} else if seconds > 0 {
		length = fmt.Sprintf("%3.0f s", seconds)
	}
	return []string{length, safe(strings.Join(maps, ", ")), x.clients(clients)}
}

// faultsBlock lists each site of some of another report's rules, or one line of a rule in doubt. Crashes and tests have blocks of their own.
func (x *Index) faultsBlock(health *Index, wanted func(rules.Rule) bool) block {
	b := block{heading: term.Bold(x.Lang.Sprintf("The engine's and the connections' faults")), indent: "  "}
	turns, doubts := health.turns(), map[string]bool{}
	for _, rule := range health.Listed() {
		if !wanted(rule) {
			continue
		}
		breaches, _ := health.breaches(rule, 1)
		findings := slices.DeleteFunc(breaches[0].findings, func(f finding) bool { return f.crash != nil || f.test != nil })
		if !rule.Verdict.Broken() { // one gap in the log may leave several rules in doubt
			findings = slices.DeleteFunc(findings[:min(len(findings), 1)], func(f finding) bool { return doubts[f.text] })
			for _, f := range findings {
				doubts[f.text] = true
			}
		}
		for n, f := range findings {
			x.addSite(&b, f, turns[rule.ID], n, safe(rule.ID))
		}
	}
	return b
}
