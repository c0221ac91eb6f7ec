package main

import (
	"cmp"
	"context"
	"errors"
	"time"

	"tracecheck/internal/duck"
	"tracecheck/internal/lang"
	"tracecheck/internal/report"
	"tracecheck/internal/sqltext"
	"tracecheck/internal/store"
)

type queryCommand struct {
	SQL    string   `arg:"" help:"One SELECT over logs, sessions, cvars, lines, fields, or PACK.SIGNAL such as stairs.clamp."`
	Logs   []string `arg:"" name:"log" optional:"" help:"Logs to read instead of the database."`
	Format string   `enum:"text,csv,json" default:"text" help:"One of: ${enum}."`
}

// queryMemory is more than judging takes, since not all SQL can spill to disk.
const queryMemory = "2GB"

func (c *queryCommand) Run(a *app) error {
	db, err := duck.Open(queryMemory)
	if err != nil {
		return err
	}
	defer db.Close()
	references, err := db.Guard(a.ctx, c.SQL)
	if err != nil {
		return lang.Errorf("query: %w", err)
	}
	lines, err := a.fillViews(db, c.Logs, references)
	if err == nil {
		err = errors.Join(db.DefineFunctions(a.ctx), db.Seal(a.ctx))
	}
	if err != nil {
		return err
	}
	// The result is computed whole, so that the time limit does not count a slow reader.
	const result = "__result"
	stored := make(chan []duck.Column, 1)
	allowed := cmp.Or(a.settings.Timeout, 20*time.Second+time.Duration(lines)*20*time.Microsecond)
	err = duck.Limit(a.ctx, allowed, func(ctx context.Context) error {
		columns, err := db.In("").Store(ctx, result, "FROM (\n"+sqltext.Split(c.SQL).WithoutEnd().String()+"\n)")
		stored <- columns
		return err
	})
	if err != nil {
		return lang.Errorf("query: %s", duck.Explain(err))
	}
	a.progress.clear()
	return report.Rows(a.ctx, a.stdout, db, result, <-stored, c.Format)
}

func (a *app) fillViews(db *duck.DB, args []string, references []duck.Reference) (lines int, err error) {
	plan, err := a.plan()
	if err != nil {
		return 0, err
	}
	found, err := a.findAll(args)
	if err != nil {
		return 0, err
	}
	defer found.Close()
	return store.FillViews(a.ctx, db, store.ViewSource{Logs: found.Logs, Database: a.database, Plan: plan, Watch: a.watch("parsing")}, references)
}
