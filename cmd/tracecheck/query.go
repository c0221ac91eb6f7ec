package main

import (
	"tracecheck/internal/store"
)

type queryCommand struct {
	SQL    string   `arg:"" help:"One SELECT over logs, sessions, cvars, lines, fields, or PACK.SIGNAL such as stairs.clamp."`
	Logs   []string `arg:"" name:"log" optional:"" help:"Logs to read instead of the database."`
	Format string   `enum:"text,csv,json" default:"text" help:"One of: ${enum}."`
}

func (c *queryCommand) Run(a *app) error {
	plan, err := a.plan()
	if err == nil && len(c.Logs) == 0 {
		err = a.refuseEncoding()
	}
	if err != nil {
		return err
	}
	found, err := a.findAll(c.Logs)
	if err != nil {
		return err
	}
	defer found.Close()
	return store.ViewSource{Logs: found.Logs, Database: a.database, Plan: plan}.Query(a.ctx, c.SQL, func(rows store.Rows) error {
		a.progress.clear()
		return rows.Write(a.ctx, a.stdout, c.Format)
	})
}
