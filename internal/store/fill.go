package store

import (
	"context"
	"errors"
	"slices"

	"tracecheck/ingest"
	"tracecheck/internal/duck"
	"tracecheck/internal/judge"
	"tracecheck/internal/lang"
	"tracecheck/internal/pack"
)

// ViewSource says what the views show.
type ViewSource struct {
	// The views show the first of these that is given.
	Snapshots []*Snapshot
	Logs      []ingest.Log
	Database  Location
	Plan      *judge.Plan // for its packs and its mark
	Watch     Watcher
}

// FillViews makes, in db, the fixed views and the signals of the packs that the
// references name. The database stays open for reading until db is closed. It
// returns how many lines the views cover.
func FillViews(ctx context.Context, db *duck.DB, source ViewSource, references []duck.Reference) (lines int, err error) {
	needs, packs, err := source.resolve(references)
	if err != nil {
		return 0, err
	}
	var shelf Shelf
	defer shelf.Close()
	var file *File
	snapshots := source.Snapshots
	switch {
	case snapshots != nil:
	case len(source.Logs) > 0:
		snapshots, err = source.capture(ctx, &shelf)
	default:
		if file, err = source.Database.Attach(ctx, db); errors.Is(err, ErrMissing) && len(needs)+len(packs) == 0 {
			file, err = nil, nil
		} else if err == nil && (len(packs) > 0 || file.NeedsText(needs)) {
			snapshots, err = file.CopyAll(ctx, &shelf)
		}
	}
	if err != nil || len(references) == 0 {
		return 0, err
	}
	if err := MakeViews(ctx, db, file, snapshots, needs, source.Watch); err != nil {
		return 0, err
	}
	if err := source.loadSignals(ctx, db, packs, snapshots); err != nil {
		return 0, err
	}
	return lines, db.Each(ctx, "SELECT coalesce(sum(lines), 0)::BIGINT FROM logs", nil, &lines)
}

func (s ViewSource) resolve(references []duck.Reference) (needs Needs, packs []*pack.Pack, err error) {
	for _, r := range references {
		switch {
		case slices.Contains([]string{"", "main", "memory"}, r.Schema):
			if slices.Contains(Views, r.Name) {
				needs = append(needs, r.Name)
			}
		case r.Schema == "information_schema":
		case !slices.ContainsFunc(packs, func(p *pack.Pack) bool { return p.Name.Text == r.Schema }):
			p, err := s.Plan.Pack(r.Schema)
			if err != nil {
				return nil, nil, lang.Errorf("%s.%s: %w; give a pack file with --rules", r.Schema, r.Name, err)
			}
			packs = append(packs, p)
		}
	}
	return needs, packs, nil
}

func (s ViewSource) capture(ctx context.Context, shelf *Shelf) (snapshots []*Snapshot, err error) {
	for i, log := range s.Logs {
		snap, err := shelf.Capture(ctx, log, s.Plan.Settings.Mark)
		if err != nil {
			return nil, lang.Errorf("%s: %w", log.Name, err)
		}
		snap.ID, snap.Path = i+1, log.Name
		snapshots = append(snapshots, snap)
	}
	return snapshots, nil
}
