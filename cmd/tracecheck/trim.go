package main

import (
	"io"

	"github.com/alecthomas/kong"

	"tracecheck/internal/lang"
	"tracecheck/internal/safefile"
	"tracecheck/internal/trim"
)

type trimCommand struct {
	Log    string      `arg:"" help:"One log: a file, an archive, or - for standard input."`
	Output string      `short:"o" placeholder:"FILE" help:"Where to write the copy (default standard output)."`
	Expect []string    `sep:"none" placeholder:"\"TAG: CONDITION\"" help:"Also keep the lines that this rule of check reads; repeatable."`
	Stamp  sourcePaths `placeholder:"PATH..." help:"Record a hash of these source files, folders or globs, for check --stamp."`
}

// sourcePaths is --stamp. It takes every path that follows it, as a shell's glob leaves them, up to a flag or a log.
type sourcePaths []string

// Decode implements kong.MapperValue.
func (p *sourcePaths) Decode(ctx *kong.DecodeContext) error {
	for first := true; first || ctx.Scan.Peek().IsValue() && !trim.NamesLogs(ctx.Scan.Peek().String()); first = false {
		token, err := ctx.Scan.PopValue("path")
		if err != nil {
			return err
		}
		*p = append(*p, token.String())
	}
	return nil
}

func (c *trimCommand) Run(a *app) error {
	plan, err := a.planWith(c.Expect)
	if err != nil {
		return err
	}
	sources, err := trim.StampOf(given(c.Stamp, a.sources))
	if err != nil {
		return err
	}
	found, err := a.findAll([]string{c.Log})
	if err != nil {
		return err
	}
	defer found.Close()
	if len(found.Logs) != 1 {
		return lang.Errorf("%s holds %d logs; trim one at a time", c.Log, len(found.Logs))
	}
	log := found.Logs[0]
	inputs := a.inputs([]string{c.Log}, found.Logs)
	for _, source := range sources.Files {
		inputs.Add(lang.Messagef("one of the stamped sources"), source.Path)
	}
	if err := inputs.Check(c.Output); err != nil {
		return lang.Errorf("-o %s: %w", c.Output, err)
	}
	trimmed, err := trim.Log(a.ctx, plan, log, sources)
	if err != nil {
		return err
	}
	defer trimmed.Close()
	name, err := c.write(a, trimmed)
	if err != nil {
		return err
	}
	l := a.settings.Lang
	for _, warning := range trimmed.Warnings {
		a.say(l.Sprintf("warning: %s: %s", log.Name, warning))
	}
	for _, line := range trimmed.Outline(name, sources) {
		a.say(line.In(l))
	}
	return nil
}

// write returns the name of the file that it wrote, or "" for standard output.
func (c *trimCommand) write(a *app, trimmed *trim.Copy) (string, error) {
	a.progress.clear()
	fill := func(w io.Writer) error {
		_, err := trimmed.WriteTo(w)
		return err
	}
	if c.Output == "" || c.Output == "-" {
		return "", fill(a.stdout)
	}
	return c.Output, safefile.Write(c.Output, fill)
}
