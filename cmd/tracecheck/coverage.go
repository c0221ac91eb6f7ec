package main

import (
	"tracecheck/internal/judge"
	"tracecheck/internal/report"
)

type coverageCommand struct {
	Logs   []string `arg:"" name:"log" help:"Files, folders, globs, archives, or - for standard input."`
	Format string   `enum:"text,json" default:"text" help:"For standard output. One of: ${enum}."`
	changedFlag
}

func (c *coverageCommand) Run(a *app) error {
	plan, err := a.readingPlan()
	if err != nil {
		return err
	}
	found, err := a.findAll(c.Logs)
	if err != nil {
		return err
	}
	defer found.Close()
	coverage, err := plan.Coverage(a.ctx, judge.Inputs(found.Logs), a.flags.Session)
	if err != nil {
		return err
	}
	for _, warning := range coverage.Warnings {
		a.say(a.sprintf("warning: %s", warning))
	}
	if len(coverage.Examples) > 0 {
		privacy := report.PrivacyFor(a.ctx, c.Format, found.Logs)
		for i, example := range coverage.Examples {
			coverage.Examples[i] = privacy.Mask(example)
		}
	}
	if c.Format == "text" {
		return a.print(coverage.Text(a.settings.Lang))
	}
	a.progress.clear()
	return report.JSON(a.stdout, coverage)
}
