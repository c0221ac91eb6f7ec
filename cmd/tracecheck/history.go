package main

import (
	"errors"
	"slices"
	"strings"

	"tracecheck/internal/history"
	"tracecheck/internal/judge"
	"tracecheck/internal/lang"
	"tracecheck/internal/logcopy"
	"tracecheck/internal/report"
	"tracecheck/internal/store"
)

type historyCommand struct {
	Rule   string `arg:"" optional:"" help:"A rule or a pack (default all that apply)."`
	Format string `enum:"text,json" default:"text" help:"One of: ${enum}."`
}

func (c *historyCommand) Run(a *app) error {
	plan, only, err := c.plan(a)
	if err = errors.Join(err, a.refuseEncoding()); err != nil {
		return err
	}
	var copies logcopy.Copies
	defer copies.Close()
	snapshots, run, err := a.database.JudgeAll(a.ctx, plan, &copies)
	if err != nil {
		return err
	}
	records := make([]store.Record, len(snapshots))
	for i, snap := range snapshots {
		records[i] = snap.Record
	}
	rows := history.Verdicts(report.NewIndex(run.Report, a.settings.Lang), records, only)
	switch {
	case c.Format == "json":
		return report.JSON(a.stdout, rows)
	case len(rows) == 0:
		return a.print(a.sprintf("no built-in pack applies to the stored logs; name a pack with --rules") + "\n")
	}
	return a.print(history.VerdictText(rows, only != nil, a.settings.Lang))
}

// plan makes sure that the rule's pack is used, whether or not a log selects it.
func (c *historyCommand) plan(a *app) (*judge.Plan, []string, error) {
	plan, err := a.plan()
	if err != nil || c.Rule == "" {
		return plan, nil, err
	}
	ids, err := plan.FindRules(c.Rule)
	if err != nil {
		return nil, nil, lang.Errorf("%s: %w", c.Rule, err)
	}
	name, _, _ := strings.Cut(ids[0], "/")
	if owner, err := plan.Pack(name); err == nil && owner.Builtin && !slices.Contains(a.settings.Rules, name) {
		a.settings.Rules = append(a.settings.Rules, name)
		plan, err = a.plan()
		return plan, ids, err
	}
	return plan, ids, nil
}
