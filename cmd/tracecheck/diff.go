package main

import (
	"cmp"
	"errors"
	"io"
	"slices"

	"tracecheck/internal/diff"
	"tracecheck/internal/judge"
	"tracecheck/internal/lang"
	"tracecheck/internal/report"
)

// diffCommands are the commands that set a log beside an earlier one.
type diffCommands struct {
	Diff     diffCommand     `cmd:"" takes:"rules session encoding source" help:"Show what is new, gone, more frequent or shifted since an earlier log. Exits 1 if an error or a warning is new, and 3 if the new log cannot tell."`
	Baseline baselineCommand `cmd:"" takes:"baseline session encoding" help:"Record the errors and warnings of some logs, so that check --baseline fails only on new ones."`
}

type diffCommand struct {
	Old    string `arg:"" help:"The earlier log or folder. Game.log#3 is its third session."`
	New    string `arg:"" help:"The later log or folder."`
	Top    uint16 `default:"10" placeholder:"N" help:"How many rows of each list to show; 0 is all. JSON always has all."`
	Format string `enum:"text,markdown,html,json" default:"text" help:"One of: ${enum}."`
}

func (c *diffCommand) Run(a *app) error {
	d, err := c.diff(a)
	a.progress.clear()
	switch {
	case err != nil && c.Format == "json" && a.ctx.Err() == nil:
		return errors.Join(err, report.JSON(a.stdout, diff.Failed(a.settings.Lang, err)))
	case err != nil:
		return err
	case c.Format == "json":
		err = report.JSON(a.stdout, d)
	default:
		err = a.show(c.Format, d.View(a.settings.Lang, int(c.Top)))
	}
	return cmp.Or[error](err, exitCode(d.Verdict.ExitCode()))
}

// view is a result that is worded, and can be laid out in each format but JSON.
type view interface {
	Text() string
	Markdown() string
	HTML(io.Writer) error
}

func (a *app) show(format string, v view) (err error) {
	switch a.progress.clear(); format {
	case "markdown":
		_, err = io.WriteString(a.stdout, v.Markdown())
	case "html":
		err = v.HTML(a.stdout)
	default:
		err = a.print(v.Text())
	}
	return err
}

func (c *diffCommand) diff(a *app) (*diff.Diff, error) {
	if err := a.configure(); err != nil {
		return nil, err
	}
	logs := foundLogs{}
	defer logs.close()
	older, oldErr := logs.selection(a, c.Old)
	newer, newErr := logs.selection(a, c.New)
	if err := errors.Join(oldErr, newErr); err != nil {
		return nil, err
	}
	d, err := diff.Run(a.ctx, a.settings.Lang, older, newer)
	if err != nil {
		return nil, err
	}
	return d.Masked(report.PrivacyFor(a.ctx, c.Format, slices.Concat(older.Logs, newer.Logs)).Masker), nil
}

// selection finds the logs of an argument, and the sessions that its #3, or else --session, chooses.
func (f foundLogs) selection(a *app, arg string) (diff.Selection, error) {
	path, session := cutSession(arg)
	logs, err := f.find(a, path)
	s := diff.Selection{Name: arg, Logs: logs, Source: a.settings.Source.For}
	if session = cmp.Or(session, a.flags.Session); err != nil || session == "" {
		return s, err
	}
	plan, err := a.readingPlan()
	if err != nil {
		return s, err
	}
	if s.Play, err = plan.Play(a.ctx, judge.Inputs(logs), session); err != nil {
		return s, lang.Errorf("%s: %w", arg, err)
	}
	return s, nil
}
