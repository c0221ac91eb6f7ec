package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"tracecheck/internal/lang"
	"tracecheck/internal/report"
	"tracecheck/internal/store"
	"tracecheck/internal/term"
)

type logsCommand struct {
	List logsListCommand `cmd:"" default:"withargs" hidden:"" help:"List the stored logs."`
	Rm   logsRmCommand   `cmd:"" help:"Remove stored logs."`

	Format string `enum:"text,json" default:"text" help:"One of: ${enum}."`
}

type logsListCommand struct{}

func (logsListCommand) Run(a *app, parent *logsCommand) error {
	records, err := a.storedLogs()
	if errors.Is(err, store.ErrMissing) {
		records, err = []store.Record{}, nil
	}
	switch {
	case err != nil:
		return err
	case parent.Format == "json":
		return report.JSON(a.stdout, records)
	case len(records) == 0:
		return a.print(term.Safe(a.database.Path) + " holds no logs; run `tracecheck ingest LOG`\n")
	}
	table := term.Table{}
	table.Add("id", "ingested", "lines", "sessions", "engine", "label", "path")
	for _, r := range records {
		table.Add(strconv.Itoa(r.ID), r.IngestedAt.Local().Format("2006-01-02 15:04"), strconv.Itoa(r.Lines), strconv.Itoa(r.Sessions),
			term.Safe(r.Engine), term.Safe(r.Label), term.Safe(r.Path))
	}
	return a.print(table.String())
}

func (a *app) storedLogs() (records []store.Record, err error) {
	if err := a.configure(); err != nil {
		return nil, err
	}
	err = a.database.Read(a.ctx, func(file *store.File) error {
		records, err = file.List(a.ctx)
		return err
	})
	return records, err
}

type logsRmCommand struct {
	Logs []string `arg:"" name:"id" help:"A log's id, or its path if only one log has it."`
}

func (c *logsRmCommand) Run(a *app, parent *logsCommand) error {
	records, err := a.storedLogs()
	if err != nil {
		return err
	}
	ids, removed := make([]int, len(c.Logs)), make([]store.Record, len(c.Logs))
	for i, name := range c.Logs {
		if removed[i], err = pickLog(records, name); err != nil {
			return lang.Errorf("%w; nothing was removed", err)
		}
		ids[i] = removed[i].ID
	}
	if err := a.database.Write(a.ctx, func(file *store.File) error { return file.Remove(a.ctx, ids) }); err != nil {
		return err
	}
	if parent.Format == "json" {
		return report.JSON(a.stdout, removed)
	}
	var text strings.Builder
	for _, r := range removed {
		fmt.Fprintf(&text, "removed log %d, %s\n", r.ID, term.Safe(r.Path))
	}
	return a.print(text.String())
}

func pickLog(records []store.Record, name string) (store.Record, error) {
	path, _ := filepath.Abs(name) // on failure it matches nothing
	var matching []string
	var match store.Record
	for _, r := range records {
		id := strconv.Itoa(r.ID)
		if id == name {
			return r, nil
		} else if r.Path == path || filepath.Base(r.Path) == name {
			match, matching = r, append(matching, id)
		}
	}
	switch len(matching) {
	case 0:
		return match, lang.Errorf("no stored log is %q (`tracecheck logs` lists them)", name)
	case 1:
		return match, nil
	}
	return match, lang.Errorf("%s is logs %s; give an id", name, strings.Join(matching, ", "))
}
