package store

import (
	"context"

	"tracecheck/internal/compile"
	"tracecheck/internal/duck"
	"tracecheck/internal/pack"
	"tracecheck/internal/play"
	"tracecheck/internal/signals"
)

// loadSignals makes the views of some packs' signals, with every column.
func (s ViewSource) loadSignals(ctx context.Context, db *duck.DB, packs []*pack.Pack, snapshots []*Snapshot, chosen *play.Play) error {
	if len(packs) == 0 {
		return nil
	}
	reader := signals.NewReader(packs, func(*pack.Pack, *pack.Signal, string) bool { return true }, s.Plan.Settings.Lang)
	defer reader.Close()
	for _, snap := range snapshots {
		if err := reader.Read(ctx, snap.ID, snap.Log(), snap.Mark, nil); err != nil {
			return err
		}
	}
	for _, file := range reader.Play.Files {
		choice := play.Choice{}
		if s.Session != "" {
			choice = play.Like(chosen.File(file.ID))
		}
		file.Choose(choice, packs)
	}
	schemas := make([]signals.Schema, len(packs))
	for i, p := range packs {
		schemas[i] = signals.Schema{Pack: p, Signals: compile.WholeSignalTables(p)}
	}
	_, err := reader.Load(ctx, db, schemas)
	return err
}
