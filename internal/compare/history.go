package compare

import (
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

// HistoryRow is one rule in one stored log, pooled over its sessions.
type HistoryRow struct {
	Rule    string        `json:"rule"`
	LogID   int           `json:"log_id"`
	Log     string        `json:"log"`
	Label   string        `json:"label"`
	Played  time.Time     `json:"played,omitzero"`
	Verdict rules.Verdict `json:"verdict"`
	Worst   *float64      `json:"worst"`
	Limit   *float64      `json:"limit"`
	Margin  *float64      `json:"margin"`
	Unit    string        `json:"unit,omitempty"`
}

// History lists the rules, or only some, each with its logs in the order in which they were stored.
func History(result *rules.Report, records []store.Record, only []string) []HistoryRow {
	type key struct {
		rule  string
		logID int
	}
	pooled := map[key]rules.Result{}
	for _, r := range result.Results {
		at := key{r.Rule, r.LogID}
		old, known := pooled[at]
		tighter := r.Verdict == old.Verdict && r.Margin != nil && (old.Margin == nil || *r.Margin < *old.Margin)
		if !known || old.Verdict.Pool(r.Verdict) != old.Verdict || tighter {
			pooled[at] = r
		}
	}
	rows := []HistoryRow{}
	for _, rule := range result.Rules {
		if only != nil && !slices.Contains(only, rule.ID) || only == nil && !report.Shown(rule, rule.Verdict) {
			continue
		}
		for _, log := range result.Logs {
			r := pooled[key{rule.ID, log.ID}]
			row := HistoryRow{Rule: rule.ID, LogID: log.ID, Log: log.Path, Verdict: rules.Untested.Pool(r.Verdict), Worst: r.Worst, Limit: r.Limit, Margin: r.Margin, Unit: r.Unit}
			row.Label = records[slices.IndexFunc(records, func(record store.Record) bool { return record.ID == log.ID })].Label
			if len(log.Judged) > 0 {
				row.Played = log.Judged[len(log.Judged)-1].Played
			}
			rows = append(rows, row)
		}
	}
	return rows
}

// HistoryText shows a table for each rule, under a sparkline of its margin. Unless
// whole is set, a table has only the latest logs that tested the rule.
func HistoryText(rows []HistoryRow, whole bool, l lang.Lang) string {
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

func ruleText(rows []HistoryRow, whole bool, l lang.Lang) string {
	heading := term.Bold(term.Safe(rows[0].Rule))
	tested := slices.DeleteFunc(slices.Clone(rows), func(r HistoryRow) bool { return r.Verdict == rules.Untested })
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
		table.Add(term.Faint(l.Sprintf("%d of %d logs tested it; `tracecheck history %s` lists them all",
			len(tested), len(rows), term.Safe(rows[0].Rule))))
	}
	return heading + "\n" + table.String()
}

func sparkline(rows []HistoryRow) string {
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

func (r HistoryRow) cells(l lang.Lang) []string {
	var played, worst, margin string
	if !r.Played.IsZero() {
		played = r.Played.Format("2006-01-02 15:04")
	}
	if r.Worst != nil && r.Margin != nil && r.Verdict != rules.Untested {
		worst = l.Sprintf("worst ") + term.Safe(report.Worst(rules.Result{Worst: r.Worst, Unit: r.Unit}))
		margin = fmt.Sprint(l.Sprintf("margin "), report.Number(*r.Margin))
	}
	return []string{strconv.Itoa(r.LogID), term.Safe(r.Label), played, term.Coloured(r.Verdict), worst, margin, term.Faint(term.Safe(filepath.Base(r.Log)))}
}
