package main

import (
	"errors"
	"os"
	"strings"

	"tracecheck/ingest"
	"tracecheck/internal/compare"
	"tracecheck/internal/lang"
	"tracecheck/internal/mask"
	"tracecheck/internal/report"
)

type compareCommand struct {
	Log     string `arg:"" name:"log" help:"One log, or - for standard input. Game.log#3 is its third session."`
	Against string `placeholder:"LOG" help:"A recording to compare with, instead of the golden traces."`
	Format  string `enum:"text,json" default:"text" help:"One of: ${enum}."`
}

func (c *compareCommand) Run(a *app) error {
	result, err := c.compare(a)
	a.progress.clear()
	switch {
	case err != nil && c.Format == "json" && a.ctx.Err() == nil:
		return errors.Join(err, report.JSON(a.stdout, compare.Failed(a.settings.Lang, err)))
	case err != nil:
		return err
	}
	if result = mask.Copy(mask.For(c.Format), result, "Side.Name"); c.Format == "json" {
		err = report.JSON(a.stdout, result)
	} else {
		err = a.print(result.Text(a.settings.Lang))
	}
	if err != nil {
		return err
	}
	return exitCode(result.Verdict.ExitCode())
}

func (c *compareCommand) compare(a *app) (*compare.Result, error) {
	if err := a.configure(); err != nil {
		return nil, err
	}
	logs := foundLogs{}
	defer logs.close()
	log, err := logs.source(a, c.Log)
	if err != nil {
		return nil, err
	}
	if c.Against == "" {
		return compare.Run(a.ctx, a.settings, log, nil)
	}
	other, err := logs.source(a, c.Against)
	if err != nil {
		return nil, err
	}
	return compare.Run(a.ctx, a.settings, log, &other)
}

// foundLogs finds each path once, so that two sessions can come from one pipe.
type foundLogs map[string]*ingest.Found

func (f foundLogs) find(a *app, path string) ([]ingest.Log, error) {
	if f[path] == nil {
		f[path] = a.find([]string{path})
	}
	return f[path].Logs, errors.Join(f[path].Errors...)
}

func (f foundLogs) source(a *app, arg string) (compare.Source, error) {
	path, session := cutSession(arg)
	logs, err := f.find(a, path)
	if err != nil {
		return compare.Source{}, err
	}
	if len(logs) != 1 {
		return compare.Source{}, lang.Errorf("%s holds %d logs, and compare takes one; name it", path, len(logs))
	}
	return compare.Source{Log: logs[0], Label: logs[0].Name + arg[len(path):], Session: session}, nil
}

func (f foundLogs) close() {
	for _, found := range f {
		found.Close()
	}
}

// cutSession splits Game.log#3, unless a file has that very name.
func cutSession(arg string) (path, session string) {
	i := strings.LastIndexByte(arg, '#')
	if _, err := os.Stat(arg); err == nil || i <= 0 || strings.ContainsAny(arg[i:], `/\.`) {
		return arg, ""
	}
	return arg[:i], arg[i+1:]
}
