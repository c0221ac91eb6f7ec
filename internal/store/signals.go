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
func (s ViewSource) loadSignals(ctx context.Context, db *duck.DB, packs []*pack.Pack, snapshots []*Snapshot, chosen *play.Set) error {
	if len(packs) == 0 {
		return nil
	}
	reader := signals.NewReader(packs, func(*pack.Pack, *pack.Signal, string) bool { return true }, s.Plan.Settings.Lang)
	defer reader.Close()
	for _, snap := range snapshots {
		reading := &play.Reading{ID: snap.ID}
		if s.Session != "" {
			reading.Like = chosen.File(snap.ID)
		}
		if err := reader.Read(ctx, reading, snap.Log(), snap.Mark, nil); err != nil {
			return err
		}
	}
	set, err := play.New(reader.Readings, play.Options{Packs: packs, Apart: true})
	if err != nil {
		return err
	}
	schemas := make([]signals.Schema, len(packs))
	for i, p := range packs {
		schemas[i] = signals.Schema{Pack: p, Signals: compile.WholeSignalTables(p)}
	}
	_, err = reader.Load(ctx, db, set, schemas)
	return err
}
