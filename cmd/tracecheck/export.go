package main

import (
	"fmt"
	"strings"

	"tracecheck/internal/store"
	"tracecheck/internal/term"
)

type exportCommand struct {
	Dir string `arg:"" help:"The folder to write to. Other machines may export to it too."`
}

func (c *exportCommand) Run(a *app) error {
	plan, err := a.plan()
	if err != nil {
		return err
	}
	var shelf store.Shelf
	defer shelf.Close()
	snapshots, run, err := a.judgeStored(plan, &shelf)
	if err != nil {
		return err
	}
	folders, err := store.Export(a.ctx, c.Dir, plan, run, snapshots)
	if err != nil {
		return err
	}
	count := fmt.Sprintf("%d logs", len(snapshots))
	if len(snapshots) == 1 {
		count = "1 log"
	}
	return a.print(term.Safe(fmt.Sprintf("exported %s to %s: %s", count, c.Dir, strings.Join(folders, ", "))) + "\n")
}
