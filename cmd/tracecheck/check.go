package main

import (
	"tracecheck/internal/judge"
	"tracecheck/internal/report"
	"tracecheck/rules"
)

type checkCommand struct {
	Logs   []string `arg:"" name:"log" help:"Files, folders, globs, archives, or - for standard input."`
	Expect []string `sep:"none" placeholder:"\"TAG: CONDITION\"" help:"A one-line rule over a tag's or category's labels, with an optional where; repeatable."`
	Format string   `enum:"text,json" default:"text" help:"One of: ${enum}."`
}

func (c *checkCommand) Run(a *app) error {
	result, err := c.judge(a)
	if a.ctx.Err() != nil {
		return a.ctx.Err()
	} else if err != nil {
		result = judge.NewReport(err)
	}
	if err := a.printReport(result, c.Format); err != nil {
		return err
	}
	return exitCode(result.Verdict.ExitCode())
}

func (c *checkCommand) judge(a *app) (*rules.Report, error) {
	plan, err := a.planWith(c.Expect)
	if err != nil {
		return nil, err
	}
	found := a.find(c.Logs)
	defer found.Close()
	return plan.Report(a.ctx, judge.Inputs(found.Logs), found.Errors...)
}

// printReport writes warnings and errors to standard error, and the report, as text or json, to standard output.
func (a *app) printReport(result *rules.Report, format string) error {
	a.progress.clear()
	if err := report.Diagnostics(a.stderr, result); err != nil {
		return err
	}
	switch {
	case format == "json":
		return report.JSON(a.stdout, result)
	case len(result.Logs) == 0:
		return nil
	}
	return report.Text(a.styled(), report.NewIndex(result, a.settings.Lang))
}
