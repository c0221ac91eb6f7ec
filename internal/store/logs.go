package store

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"strings"
	"time"

	"tracecheck/internal/duck"
	"tracecheck/internal/sqltext"
)

// List returns the stored logs, oldest first.
func (f *File) List(ctx context.Context) ([]Record, error) { return f.records(ctx, "true") }

func (f *File) records(ctx context.Context, where string) ([]Record, error) {
	records := []Record{}
	var r Record
	err := f.db.Each(ctx, in(catalog, `
		SELECT log_id, path, sha256, lines, encoding, coalesce(engine, ''), coalesce(label, ''), ingested_at, bytes, coalesce(mark, ''), sessions
		FROM @.logs l, (SELECT count(*) AS sessions FROM @.sessions s WHERE s.log_id = l.log_id) WHERE `)+where+" ORDER BY log_id",
		func() error { records = append(records, r); return nil },
		&r.ID, &r.Path, &r.SHA256, &r.Lines, &r.Encoding, &r.Engine, &r.Label, &r.IngestedAt, &r.Bytes, &r.Mark, &r.Sessions)
	return records, f.fault(err)
}

// Copy puts a stored log on the shelf.
func (f *File) Copy(ctx context.Context, r Record, shelf *Shelf) (*Snapshot, error) {
	snap := &Snapshot{Record: r, Name: r.Path, shelf: shelf, offsets: []int64{shelf.data.Size()}}
	const step = 64 // blocks in memory at once
	var frame []byte
	for first := int64(0); first*blockBytes < r.Bytes; first += step {
		query := fmt.Sprintf("SELECT zstd FROM %s.blocks WHERE log_id = %d AND block >= %d AND block < %d ORDER BY block", catalog, r.ID, first, first+step)
		if err := f.db.Each(ctx, query, func() error { return snap.addBlock(frame) }, &frame); err != nil {
			return nil, f.fault(err)
		}
	}
	return snap, nil
}

// CopyAll puts every stored log on the shelf, oldest first.
func (f *File) CopyAll(ctx context.Context, shelf *Shelf) ([]*Snapshot, error) {
	records, err := f.List(ctx)
	snapshots := make([]*Snapshot, len(records))
	for i := 0; i < len(records) && err == nil; i++ {
		snapshots[i], err = f.Copy(ctx, records[i], shelf)
	}
	return snapshots, err
}

// Status says what adding a log did.
type Status string

// The statuses.
const (
	Added   Status = "added"
	Grown   Status = "grown"   // it replaced its shorter self
	Same    Status = "same"    // its content was already stored
	Shorter Status = "shorter" // a longer copy is stored
)

// Add stores a snapshot under its label, in one transaction, and returns its
// id. A log that is already there takes a new label or mark, if one is given.
// watch may wrap the reading of the snapshot, to show progress.
func (f *File) Add(ctx context.Context, snap *Snapshot, now time.Time, watch Watcher) (int, Status, error) {
	old, status, err := f.earlierSelf(ctx, snap)
	if err != nil || status == Shorter {
		return old.ID, status, err
	}
	record := snap.Record
	record.ID, record.IngestedAt = old.ID, now
	if status == Same {
		record.Path, record.IngestedAt = old.Path, old.IngestedAt
	}
	record.Path, record.Label, record.Mark = cmp.Or(record.Path, "-"), cmp.Or(record.Label, old.Label), cmp.Or(record.Mark, old.Mark)
	if status == Same && record.Label == old.Label && record.Mark == old.Mark {
		return old.ID, status, nil
	}
	if status == Added {
		if err := f.db.Each(ctx, in(catalog, "SELECT last_log_id + 1 FROM @.tracecheck"), nil, &record.ID); err != nil {
			return 0, status, f.fault(err)
		}
	}
	if err := f.makeRoom(ctx, snap); err != nil {
		return 0, status, err
	}
	return record.ID, status, f.transact(ctx, func(w *duck.Writer) error {
		statements := in(catalog, fmt.Sprintf("UPDATE @.tracecheck SET last_log_id = greatest(last_log_id, %d);", record.ID))
		if status != Added {
			statements += deleteSQL(record.ID)
		}
		if err := w.Exec(ctx, statements+insertSQL(catalog, record)); err != nil {
			return err
		}
		if err := writeBlocks(w, record.ID, snap); err != nil {
			return err
		}
		return derivation{w: w, catalog: catalog, lines: true, parser: &f.parser}.add(ctx, record, watch.of(snap.Log()))
	})
}

// earlierSelf finds the stored log that a snapshot is, has grown from, or is a shorter copy of.
func (f *File) earlierSelf(ctx context.Context, snap *Snapshot) (Record, Status, error) {
	samePath := "path = " + sqltext.String(snap.Path)
	if runtime.GOOS == "windows" {
		samePath = "lower(path) = " + sqltext.String(strings.ToLower(snap.Path))
	}
	records, err := f.records(ctx, "sha256 = "+sqltext.String(snap.SHA256)+" OR "+samePath)
	for _, r := range records {
		if r.SHA256 == snap.SHA256 {
			return r, Same, nil
		}
	}
	for i := len(records) - 1; i >= 0 && err == nil; i-- {
		r, related := records[i], false
		if r.Bytes < snap.Bytes {
			if related, err = snap.beginsWith(r); related {
				return r, Grown, err
			}
		} else if related, err = f.beginsWith(ctx, r, snap.Record); related {
			return r, Shorter, err
		}
	}
	return Record{}, Added, err
}

func (f *File) beginsWith(ctx context.Context, stored, start Record) (bool, error) {
	var shelf Shelf
	defer shelf.Close()
	stored.Bytes = start.Bytes
	snap, err := f.Copy(ctx, stored, &shelf)
	if err != nil {
		return false, err
	}
	return snap.beginsWith(start)
}

func insertSQL(place string, r Record) string {
	text := func(s string) string { return "nullif(" + sqltext.String(s) + ", '')" }
	at := "NULL"
	if !r.IngestedAt.IsZero() {
		at = fmt.Sprintf("make_timestamp(%d)", r.IngestedAt.Truncate(time.Millisecond).UnixMicro())
	}
	return fmt.Sprintf("INSERT INTO %s.logs VALUES (%d, %s, %s, %d, %s, %s, %s, %s, %d, %s);",
		place, r.ID, text(r.Path), text(r.SHA256), r.Lines, text(r.Encoding), text(r.Engine), text(r.Label), at, r.Bytes, text(r.Mark))
}

func deleteSQL(id int) string {
	var statements strings.Builder
	for _, table := range []string{"logs", "blocks", "sessions", "cvars", "lines"} {
		fmt.Fprintf(&statements, "DELETE FROM %s.%s WHERE log_id = %d;", catalog, table, id)
	}
	return statements.String()
}

func writeBlocks(w *duck.Writer, id int, snap *Snapshot) error {
	return w.Insert(duck.Table{Catalog: catalog, Name: "blocks"}, func(a *duck.Appender) error {
		for i, start := range snap.offsets[:len(snap.offsets)-1] {
			frame := make([]byte, snap.offsets[i+1]-start)
			if _, err := snap.shelf.data.ReadAt(frame, start); err != nil {
				return err
			}
			a.Int(id)
			a.Int(i)
			a.Text(string(frame))
			if err := a.EndRow(); err != nil {
				return err
			}
		}
		return nil
	})
}

// Remove deletes logs, all or none.
func (f *File) Remove(ctx context.Context, ids []int) error {
	return f.transact(ctx, func(w *duck.Writer) error {
		for _, id := range ids {
			if err := w.Exec(ctx, deleteSQL(id)); err != nil {
				return err
			}
		}
		return nil
	})
}

// refresh rebuilds the derived tables if another parser made them.
func (f *File) refresh(ctx context.Context) error {
	if !f.stale {
		return nil
	}
	var shelf Shelf
	defer shelf.Close()
	snapshots, err := f.CopyAll(ctx, &shelf)
	if err == nil {
		err = f.makeRoom(ctx, snapshots...)
	}
	if err != nil {
		return err
	}
	return f.transact(ctx, func(w *duck.Writer) error {
		err := w.Exec(ctx, in(catalog, derivedTables+fmt.Sprintf("UPDATE @.tracecheck SET parser = %d", parserVersion)))
		for i := 0; i < len(snapshots) && err == nil; i++ {
			err = derivation{w: w, catalog: catalog, lines: true, parser: &f.parser}.add(ctx, snapshots[i].Record, snapshots[i].Log())
		}
		return err
	})
}
