package main

import (
	"errors"
	"strings"
	"time"

	"tracecheck/internal/judge"
	"tracecheck/internal/lang"
	"tracecheck/internal/store"
	"tracecheck/internal/term"
	"tracecheck/rules"
)

type ingestCommand struct {
	Logs   []string `arg:"" name:"log" help:"Files, folders, globs, archives, or - for standard input."`
	Label  string   `placeholder:"BUILD" help:"A name for the build that was played, shown by logs and history."`
	Format string   `enum:"text,json" default:"text" help:"One of: ${enum}."`
}

func (c *ingestCommand) Run(a *app) error {
	result, err := c.ingest(a)
	if a.ctx.Err() != nil {
		return a.ctx.Err()
	} else if err != nil {
		result = judge.NewReport(a.settings.Lang, err)
	}
	if err := a.printReport(result, c.Format); err != nil {
		return err
	}
	if text := storedText(a, result); c.Format == "text" && text != "" {
		if err := a.print(text); err != nil {
			return err
		}
	}
	if result.Verdict == rules.Error {
		return exitCode(exitError)
	}
	return nil
}

// ingest reads each log once, into a snapshot, so that what is judged is what
// is stored, though the editor goes on writing.
func (c *ingestCommand) ingest(a *app) (*rules.Report, error) {
	plan, err := a.plan()
	if err != nil {
		return nil, err
	}
	var shelf store.Shelf
	defer shelf.Close()
	snapshots, errs := c.capture(a, &shelf)
	if len(snapshots) == 0 {
		return nil, errors.Join(errs...)
	}
	inputs := make([]judge.Input, len(snapshots))
	for i, snap := range snapshots {
		inputs[i].Log = snap.Log()
	}
	stored, storing := make([]*rules.Stored, len(snapshots)), make(chan error)
	go func() { storing <- save(a, snapshots, stored) }()
	result, err := plan.Report(a.ctx, inputs, errs...)
	saveErr := <-storing
	if err != nil {
		return nil, errors.Join(err, saveErr)
	}
	for i, log := range result.Logs {
		result.Logs[i].Stored = stored[log.ID-1]
	}
	if saveErr != nil {
		result.Errors, result.Verdict = append(result.Errors, saveErr.Error()), rules.Error
	}
	return result, nil
}

func (c *ingestCommand) capture(a *app, shelf *store.Shelf) (snapshots []*store.Snapshot, errs []error) {
	found := a.find(c.Logs)
	defer found.Close()
	errs = found.Errors
	for _, log := range found.Logs {
		snap, err := shelf.Capture(a.ctx, log, a.settings.Mark)
		if err != nil {
			errs = append(errs, lang.Errorf("%s: %w", log.Name, err))
			continue
		}
		snap.Label, snapshots = c.Label, append(snapshots, snap)
	}
	return snapshots, errs
}

// save stores each snapshot in a transaction of its own, and notes what became of it.
func save(a *app, snapshots []*store.Snapshot, stored []*rules.Stored) error {
	return a.database.Write(a.ctx, func(file *store.File) error {
		for i, snap := range snapshots {
			id, status, err := file.Add(a.ctx, snap, time.Now(), a.watch("storing"))
			if err != nil {
				return lang.Errorf("%s was not stored: %w", snap.Name, err)
			}
			stored[i] = &rules.Stored{ID: id, Status: string(status)}
		}
		return nil
	})
}

func storedText(a *app, result *rules.Report) string {
	l := a.settings.Lang
	var lines []string
	for _, log := range result.Logs {
		if log.Stored != nil {
			lines = append(lines, term.Safe(log.Path)+" "+storedPhrase(l, log.Stored))
		}
	}
	if len(lines) == 0 {
		return ""
	} else if len(lines) > 5 {
		lines = []string{l.Sprintf("%d logs are stored", len(lines))}
	}
	gate := l.Sprintf("A failed rule does not change ingest's exit code; the gate is `tracecheck check`.")
	return "\n" + strings.Join(lines, "\n") + " (" + term.Safe(a.database.Path) + ")\n" + term.Faint(gate) + "\n"
}

func storedPhrase(l lang.Lang, stored *rules.Stored) string {
	switch store.Status(stored.Status) {
	case store.Grown:
		return l.Sprintf("has grown, and replaces log %d", stored.ID)
	case store.Same:
		return l.Sprintf("was already stored, as log %d", stored.ID)
	case store.Shorter:
		return l.Sprintf("is a shorter copy of log %d, which stays", stored.ID)
	}
	return l.Sprintf("stored as log %d", stored.ID)
}
