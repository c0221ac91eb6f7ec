// Package history follows the stored logs from run to run: the verdicts of each rule, and when each fault began.
package history

import (
	"cmp"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"tracecheck/internal/lang"
	"tracecheck/internal/report"
	"tracecheck/internal/store"
	"tracecheck/internal/term"
	"tracecheck/rules"
)

// VerdictRow is one rule in one build of a stored log, pooled over the sessions between two changes.
type VerdictRow struct {
	Rule  string `json:"rule"`
	LogID int    `json:"log_id"`
	Log   string `json:"log"`
	Label string `json:"label"`
	// Sessions are those of the build, such as "2" or "3b". Changes says what was recompiled or set before them.
	Sessions []string      `json:"sessions"`
	Changes  string        `json:"changes,omitempty"`
	Played   time.Time     `json:"played,omitzero"`
	Verdict  rules.Verdict `json:"verdict"`
	Worst    *float64      `json:"worst"`
	Limit    *float64      `json:"limit"`
	Margin   *float64      `json:"margin"`
	Unit     string        `json:"unit,omitempty"`

	alone bool // it is its log's only build
}

// Verdicts lists the rules, or only some, each with its logs in the order in which they were stored.
func Verdicts(x *report.Index, records []store.Record, only []string) []VerdictRow {
	rows := []VerdictRow{}
	builds := make([][][]rules.Session, len(x.Logs))
	for i, log := range x.Logs {
		builds[i] = buildsOf(x, log)
	}
	for place, rule := range x.Rules {
		if only != nil && !slices.Contains(only, rule.ID) || only == nil && !report.Shown(rule, rule.Verdict) {
			continue
		}
		for i, log := range x.Logs {
			label := records[slices.IndexFunc(records, func(record store.Record) bool { return record.ID == log.ID })].Label
			for _, sessions := range builds[i] {
				row := VerdictRow{Rule: rule.ID, LogID: log.ID, Log: log.Path, Label: label, Sessions: []string{}, Verdict: rules.Untested}
				for _, s := range sessions {
					row.add(x, s, x.InSession(log.ID, report.PartFor(s))[place])
				}
				row.alone = len(builds[i]) == 1
				rows = append(rows, row)
			}
		}
	}
	return rows
}

// buildsOf groups a log's sessions by build, and leaves out the builds that tested nothing. It gives at least one group.
func buildsOf(x *report.Index, log rules.Log) (builds [][]rules.Session) {
	for _, s := range slices.SortedStableFunc(slices.Values(log.Judged), func(a, b rules.Session) int { return a.Build - b.Build }) {
		if n := len(builds) - 1; n >= 0 && builds[n][0].Build == s.Build {
			builds[n] = append(builds[n], s)
		} else {
			builds = append(builds, []rules.Session{s})
		}
	}
	builds = slices.DeleteFunc(builds, func(sessions []rules.Session) bool {
		return !slices.ContainsFunc(sessions, func(s rules.Session) bool {
			return slices.ContainsFunc(x.InSession(log.ID, report.PartFor(s)), func(r rules.Result) bool { return r.Verdict != rules.Untested || r.InDoubt() })
		})
	})
	if len(builds) == 0 {
		return [][]rules.Session{log.Judged}
	}
	return builds
}

// add pools one more session into the row, which keeps the tightest result among those with its verdict.
func (row *VerdictRow) add(x *report.Index, s rules.Session, r rules.Result) {
	tighter := r.Verdict == row.Verdict && r.Margin != nil && (row.Margin == nil || *r.Margin < *row.Margin)
	if tighter || row.Verdict.Pool(r.Verdict) != row.Verdict {
		row.Verdict, row.Worst, row.Limit, row.Margin = r.Verdict, r.Worst, r.Limit, r.Margin
	}
	row.Sessions, row.Changes = append(row.Sessions, report.PartFor(s).String()), cmp.Or(row.Changes, x.Changes(s))
	row.Played, row.Unit = s.Played, cmp.Or(r.Unit, row.Unit)
}

// VerdictText shows a table for each rule, under a sparkline of its margin. Unless
// whole is set, a table has only the latest logs that tested the rule.
func VerdictText(rows []VerdictRow, whole bool, l lang.Lang) string {
	var sections []string
	for len(rows) > 0 {
		n := 1
		for n < len(rows) && rows[n].Rule == rows[0].Rule {
			n++
		}
		sections, rows = append(sections, ruleText(rows[:n], whole, l)), rows[n:]
	}
	return strings.Join(sections, "\n")
}

const latest = 8

func ruleText(rows []VerdictRow, whole bool, l lang.Lang) string {
	heading := term.Bold(term.Safe(rows[0].Rule))
	tested := slices.DeleteFunc(slices.Clone(rows), func(r VerdictRow) bool { return r.Verdict == rules.Untested })
	if line := sparkline(tested); line != "" {
		heading += l.Sprintf("  margin ") + line
	}
	shown := rows
	if !whole {
		shown = tested[max(0, len(tested)-latest):]
	}
	table := term.Table{Indent: "  "}
	for _, r := range shown {
		table.Add(r.cells(l)...)
	}
	if len(shown) < len(rows) {
		table.Add(term.Faint(l.Sprintf("%d of %d builds tested it; `tracecheck history %s` lists them all",
			len(tested), len(rows), term.Safe(rows[0].Rule))))
	}
	return heading + "\n" + table.String()
}

func sparkline(rows []VerdictRow) string {
	var margins []float64
	known := 0
	for _, r := range rows[max(0, len(rows)-60):] {
		if margins = append(margins, math.NaN()); r.Margin != nil {
			margins[len(margins)-1], known = *r.Margin, known+1
		}
	}
	if known < 2 {
		return ""
	}
	return term.Sparkline(margins)
}

func (row *VerdictRow) cells(l lang.Lang) []string {
	var played, worst, margin string
	if !row.Played.IsZero() {
		played = row.Played.Format("2006-01-02 15:04")
	}
	if row.Worst != nil && row.Margin != nil && row.Verdict != rules.Untested {
		worst = l.Sprintf("worst ") + term.Safe(report.Worst(rules.Result{Worst: row.Worst, Unit: row.Unit}))
		margin = fmt.Sprint(l.Sprintf("margin "), report.Number(*row.Margin))
	}
	var sessions, changes string
	if !row.alone {
		if sessions, changes = "#"+row.Sessions[0], term.Clip(term.Safe(row.Changes), 40); len(row.Sessions) > 1 {
			sessions += "-" + row.Sessions[len(row.Sessions)-1]
		}
	}
	return []string{
		strconv.Itoa(row.LogID), term.Safe(row.Label), sessions, played, changes,
		term.Coloured(row.Verdict), worst, margin, term.Faint(term.Safe(filepath.Base(row.Log))),
	}
}
