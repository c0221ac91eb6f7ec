// Package views opens the SQL views over some logs or over the database, and
// fills only those that will be read.
package views

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"tracecheck/ingest"
	"tracecheck/internal/duck"
	"tracecheck/internal/judge"
	"tracecheck/internal/pack"
	"tracecheck/internal/signals"
	"tracecheck/internal/store"
)

// Source says what the views show.
type Source struct {
	// The views show the first of these that is given.
	Snapshots []*store.Snapshot
	Logs      []ingest.Log
	Database  store.Location
	Plan      *judge.Plan // for its packs and its mark
	Watch     store.Watcher
}

// Fill makes, in db, the fixed views and the signals of the packs that the
// references name. The database stays open for reading until db is closed. It
// returns how many lines the views cover.
func Fill(ctx context.Context, db *duck.DB, source Source, references []duck.Reference) (lines int, err error) {
	needs, packs, err := source.resolve(references)
	if err != nil {
		return 0, err
	}
	var shelf store.Shelf
	defer shelf.Close()
	var file *store.File
	snapshots := source.Snapshots
	switch {
	case snapshots != nil:
	case len(source.Logs) > 0:
		snapshots, err = source.capture(ctx, &shelf)
	default:
		if file, err = source.Database.Attach(ctx, db); errors.Is(err, store.ErrMissing) && len(needs)+len(packs) == 0 {
			file, err = nil, nil
		} else if err == nil && (len(packs) > 0 || file.NeedsText(needs)) {
			snapshots, err = file.CopyAll(ctx, &shelf)
		}
	}
	if err != nil || len(references) == 0 {
		return 0, err
	}
	if err := store.MakeViews(ctx, db, file, snapshots, needs, source.Watch); err != nil {
		return 0, err
	}
	if err := source.loadSignals(ctx, db, packs, snapshots); err != nil {
		return 0, err
	}
	return lines, db.Each(ctx, "SELECT coalesce(sum(lines), 0)::BIGINT FROM logs", nil, &lines)
}

func (s Source) resolve(references []duck.Reference) (needs store.Needs, packs []*pack.Pack, err error) {
	for _, r := range references {
		switch {
		case slices.Contains([]string{"", "main", "memory"}, r.Schema):
			if slices.Contains(store.Views, r.Name) {
				needs = append(needs, r.Name)
			}
		case r.Schema == "information_schema":
		case !slices.ContainsFunc(packs, func(p *pack.Pack) bool { return p.Name.Text == r.Schema }):
			p, err := s.Plan.Pack(r.Schema)
			if err != nil {
				return nil, nil, fmt.Errorf("%s.%s: %w; give a pack file with --rules", r.Schema, r.Name, err)
			}
			packs = append(packs, p)
		}
	}
	return needs, packs, nil
}

func (s Source) capture(ctx context.Context, shelf *store.Shelf) (snapshots []*store.Snapshot, err error) {
	for i, log := range s.Logs {
		snap, err := shelf.Capture(ctx, log, s.Plan.Settings.Mark)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", log.Name, err)
		}
		snap.ID, snap.Path = i+1, log.Name
		snapshots = append(snapshots, snap)
	}
	return snapshots, nil
}

func (s Source) loadSignals(ctx context.Context, db *duck.DB, packs []*pack.Pack, snapshots []*store.Snapshot) (err error) {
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
