package main

import (
	"errors"

	"tracecheck/internal/judge"
	"tracecheck/internal/report"
	"tracecheck/internal/trim"
	"tracecheck/rules"
)

type checkCommand struct {
	Logs    []string    `arg:"" name:"log" help:"Files, folders, globs, archives, or - for standard input."`
	Expect  []string    `sep:"none" placeholder:"\"TAG: CONDITION\"" help:"A one-line rule over a tag's or category's labels, with an optional where; repeatable."`
	Format  string      `enum:"text,json,junit,github,markdown,html" default:"text" help:"For standard output. One of: ${enum}."`
	Report  []string    `sep:"none" placeholder:"FORMAT=FILE" help:"Also write a report to a file, whatever the verdict; repeatable."`
	Stamp   sourcePaths `xor:"stamp" placeholder:"PATH..." help:"Count only logs that trim --stamp marked as plays of these source files, folders or globs."`
	NoStamp bool        `xor:"stamp" help:"Ignore the stamp key of tracecheck.yaml."`
}

func (c *checkCommand) Run(a *app) error {
	found := a.find(c.Logs)
	defer found.Close()
	files, err := parseReports(c.Report, c.Logs, found.Logs)
	out := &outcome{app: a, logs: found.Logs}
	if err = errors.Join(err, a.configure()); err == nil {
		out.run, err = c.judge(a, judge.Inputs(found.Logs), found.Errors)
	}
	if err == nil {
		defer out.run.Close()
		out.report = out.run.Report
	} else {
		out.report = judge.NewReport(a.settings.Lang, err)
	}
	if a.ctx.Err() != nil {
		return a.ctx.Err()
	}
	if err := out.deliver(c.Format, files); err != nil {
		return err
	}
	return exitCode(out.report.Verdict.ExitCode())
}

func (c *checkCommand) judge(a *app, inputs []judge.Input, earlier []error) (*judge.Run, error) {
	if !c.NoStamp {
		sources, err := trim.StampOf(given(c.Stamp, a.sources))
		if err != nil {
			return nil, err
		}
		a.settings.Stamp = sources.Hash
	}
	plan, err := a.planWith(c.Expect)
	if err != nil {
		return nil, err
	}
	return plan.Judge(a.ctx, inputs, earlier...)
}

// printReport writes warnings and errors to standard error, and the report to standard output.
func (a *app) printReport(result *rules.Report, format string) error {
	return (&outcome{app: a, report: result}).print(format)
}

func (o *outcome) print(format string) error {
	o.progress.clear()
	if err := report.Diagnostics(o.stderr, o.report); err != nil {
		return err
	}
	if format != "text" && format != "github" {
		return o.render(o.stdout, format)
	}
	if len(o.report.Logs) > 0 {
		if err := report.Text(o.styled(), o.index()); err != nil {
			return err
		}
	}
	if format == "github" {
		return o.render(o.stdout, format)
	}
	return nil
}
