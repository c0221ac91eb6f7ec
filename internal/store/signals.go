package store

import (
	"context"
	"errors"

	"tracecheck/internal/duck"
	"tracecheck/internal/pack"
	"tracecheck/internal/signals"
)

func (s ViewSource) loadSignals(ctx context.Context, db *duck.DB, packs []*pack.Pack, snapshots []*Snapshot) (err error) {
	if len(packs) == 0 {
		return nil
	}
	loader := signals.NewLoader(db, packs, func(*pack.Pack, string) bool { return true })
	defer func() { err = errors.Join(err, loader.Close()) }()
	for _, snap := range snapshots {
		r, err := snap.Log().Open()
		if err != nil {
			return err
		}
		_, _, err = loader.Load(ctx, snap.ID, r, snap.Mark)
		if err = errors.Join(err, r.Close()); err != nil {
			return err
		}
	}
	for _, p := range packs {
		if _, err := loader.Finish(ctx, p); err != nil {
			return err
		}
	}
	return nil
}
