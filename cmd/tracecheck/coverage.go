package main

import (
	"encoding/json"

	"tracecheck/internal/judge"
	"tracecheck/internal/term"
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
	if c.Format == "text" {
		return a.print(coverage.Text(a.settings.Lang))
	}
	encoded, err := json.MarshalIndent(coverage, "", "  ")
	if err == nil {
		a.progress.clear()
		_, err = a.stdout.Write(append(term.SafeJSON(encoded), '\n'))
	}
	return err
}
