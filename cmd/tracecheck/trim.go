package main

import (
	"errors"
	"io"
	"os"
	"time"

	"github.com/alecthomas/kong"

	"tracecheck/ingest"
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
	if safefile.Same(c.Output, log.Path) || safefile.Same(c.Output, c.Log) {
		return lang.Errorf("-o %s is the log itself; give the copy another name", c.Output)
	}
	trimmed, err := trim.Log(a.ctx, plan, log, sources.Hash)
	if err != nil {
		return err
	}
	defer trimmed.Close()
	if err := c.write(a, trimmed); err != nil {
		return err
	}
	for _, warning := range append(trimmed.Warnings, trimWarnings(a, log, trimmed, sources)...) {
		a.say("warning: " + log.Name + ": " + warning)
	}
	c.sumUp(a, trimmed, sources)
	return nil
}

func (c *trimCommand) write(a *app, trimmed *trim.Copy) error {
	a.progress.clear()
	fill := func(w io.Writer) error {
		r, err := trimmed.Open()
		if err != nil {
			return err
		}
		_, err = io.Copy(w, r)
		return errors.Join(err, r.Close())
	}
	if c.Output == "" || c.Output == "-" {
		return fill(a.stdout)
	}
	return safefile.Write(c.Output, fill)
}

func (c *trimCommand) sumUp(a *app, trimmed *trim.Copy, sources trim.Stamp) {
	if c.Output == "" || c.Output == "-" {
		return
	}
	l := a.settings.Lang
	line := l.Sprintf("%s: %s, from %d", c.Output, l.Lines(trimmed.Lines), trimmed.WholeLines)
	if sources.Hash != "" {
		line += l.Sprintf("; stamped %.8s (source files: %d)", sources.Hash, len(sources.Files))
	}
	a.say(line)
}

func trimWarnings(a *app, log ingest.Log, trimmed *trim.Copy, sources trim.Stamp) (warnings []string) {
	l := a.settings.Lang
	if trimmed.Read == 0 {
		warnings = append(warnings, l.Sprintf("no pack reads a line of what is kept; name a pack of your own with --rules"))
	}
	played := playedBy(log, trimmed.Played)
	switch changed := sources.ChangedAfter(played); {
	case sources.Hash == "":
	case played.IsZero():
		warnings = append(warnings, l.Sprintf("it has no dates, so nothing shows that the play is newer than the sources"))
	case changed != nil:
		names := changed[0]
		if len(changed) > 1 {
			names += l.Sprintf(" and %d more", len(changed)-1)
		}
		warnings = append(warnings, l.Sprintf("%s changed after the play of %s; play again, or leave out older plays with --session since-change or last", names, played.Local().Format(time.DateTime)))
	}
	return warnings
}

// playedBy falls back on when the log was last written, which is also a bound for one that is stamped in local time.
func playedBy(log ingest.Log, stamped time.Time) time.Time {
	if info, err := os.Stat(log.Path); err == nil && (stamped.IsZero() || info.ModTime().Before(stamped)) {
		return info.ModTime()
	}
	return stamped
}
