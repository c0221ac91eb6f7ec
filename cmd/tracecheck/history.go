package main

import (
	"slices"
	"strings"

	"tracecheck/internal/compare"
	"tracecheck/internal/judge"
	"tracecheck/internal/lang"
	"tracecheck/internal/report"
	"tracecheck/internal/store"
)

type historyCommand struct {
	Rule   string `arg:"" optional:"" help:"A rule or a pack (default all that apply)."`
	Format string `enum:"text,json" default:"text" help:"One of: ${enum}."`
}

func (c *historyCommand) Run(a *app) error {
	plan, only, err := c.plan(a)
	if err != nil {
		return err
	}
	var shelf store.Shelf
	defer shelf.Close()
	snapshots, run, err := a.judgeStored(plan, &shelf)
	if err != nil {
		return err
	}
	records := make([]store.Record, len(snapshots))
	for i, snap := range snapshots {
		records[i] = snap.Record
	}
	rows := compare.History(run.Report, records, only)
	switch {
	case c.Format == "json":
		return report.JSON(a.stdout, rows)
	case len(rows) == 0:
		return a.print("no built-in pack applies to the stored logs; name a pack with --rules\n")
	}
	return a.print(compare.HistoryText(rows, only != nil, a.settings.Lang))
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

// judgeStored judges private copies of all the stored logs with today's packs. The run comes back closed.
func (a *app) judgeStored(plan *judge.Plan, shelf *store.Shelf) (snapshots []*store.Snapshot, run *judge.Run, err error) {
	err = a.database.Read(a.ctx, func(file *store.File) error {
		snapshots, err = file.CopyAll(a.ctx, shelf)
		return err
	})
	if err != nil {
		return nil, nil, err
	} else if len(snapshots) == 0 {
		return nil, nil, lang.Errorf("%s holds no logs; run `tracecheck ingest LOG`", a.database.Path)
	}
	inputs := make([]judge.Input, len(snapshots))
	for i, snap := range snapshots {
		inputs[i] = judge.Input{Log: a.watch("judging")(snap.Log()), ID: snap.ID, Mark: snap.Mark}
	}
	if run, err = plan.Judge(a.ctx, inputs); err != nil {
		return nil, nil, err
	}
	run.Close()
	return snapshots, run, run.Err()
}
