package store

import (
	"context"
	"slices"

	"tracecheck/grammar"
	"tracecheck/internal/duck"
)

// scratch is the in-memory schema for tables that are derived for one call.
const scratch = "__derived"

// Needs are the names of the views that a call will read. The others exist, but may be empty.
type Needs []string

func (n Needs) include(views ...string) bool {
	return slices.ContainsFunc(views, func(view string) bool { return slices.Contains(n, view) })
}

// NeedsText reports whether making the views over the file takes its logs' text.
func (f *File) NeedsText(n Needs) bool {
	return n.include("fields") || f.stale && n.include("sessions", "cvars", "lines")
}

// MakeViews defines the fixed views in db. They show file, which must be
// attached to db, or if it is nil the snapshots. With a file, the snapshots
// are needed only if NeedsText says so.
func MakeViews(ctx context.Context, db *duck.DB, file *File, snapshots []*Snapshot, n Needs, watch Watcher) error {
	logs, derived := scratch, scratch
	if file != nil {
		if logs = catalog; !file.stale {
			derived = catalog
		}
	}
	w, err := db.NewWriter(ctx)
	if err != nil {
		return err
	}
	defer w.Close()
	err = w.Exec(ctx, "CREATE SCHEMA "+scratch+";"+in(scratch, lastingTables+derivedTables+fieldsTable)+viewsSQL(logs, derived, scratch))
	d := derivation{w: w, schema: scratch, lines: n.include("lines"), parser: &grammar.Parser{}}
	for _, snap := range snapshots {
		if err == nil && logs == scratch {
			err = w.Exec(ctx, insertSQL(scratch, snap.Record))
		}
		if err == nil && derived == scratch && n.include("sessions", "cvars", "lines") {
			err = d.add(ctx, snap.Record, watch.of(snap.Log()))
		}
		if err == nil && n.include("fields") {
			err = d.addFields(ctx, snap.Record, watch.of(snap.Log()))
		}
	}
	return err
}
