package store

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"tracecheck/grammar"
	"tracecheck/internal/duck"
	"tracecheck/internal/lang"
	"tracecheck/internal/sqltext"
)

const (
	longestWait = 10 * time.Minute
	// streamingMB is DuckDB's share of memory while logs go in or out. An ingest is judging beside it.
	streamingMB = 250
)

// ErrMissing is the error for reading a database that does not exist yet.
var ErrMissing = lang.Errorf("no database yet; run `tracecheck ingest LOG` first")

// Location is a database file, which need not exist.
type Location struct {
	Path string
	// Waiting, if set, is called once when another process is found to hold the file.
	Waiting func()
}

// File is an open database. DuckDB lets in one writer or many readers, so
// hold it only for one operation.
type File struct {
	Location
	db     *duck.DB
	stale  bool // its derived tables are from another parser
	parser grammar.Parser
}

// Read opens the file for reading, for the length of use.
func (l Location) Read(ctx context.Context, use func(*File) error) error {
	db, err := duck.Open(fmt.Sprint(streamingMB, "MB"))
	if err != nil {
		return err
	}
	defer db.Close()
	f, err := l.Attach(ctx, db)
	if err != nil {
		return err
	}
	return use(f)
}

// Write opens the file for writing, and makes it if it is absent.
func (l Location) Write(ctx context.Context, use func(*File) error) error {
	if err := l.Create(ctx); err != nil {
		return err
	}
	// Reading first proves that the file is ours, before anything could touch it.
	return l.Read(ctx, func(f *File) error {
		err := f.db.Exec(ctx, "DETACH "+catalog)
		if err == nil {
			err = f.attach(ctx, "")
		}
		if err == nil {
			err = f.refresh(ctx)
		}
		if err != nil {
			return err
		}
		return use(f)
	})
}

// Attach opens the file for reading inside db, until db is closed.
func (l Location) Attach(ctx context.Context, db *duck.DB) (*File, error) {
	f := &File{Location: l, db: db}
	return f, f.attach(ctx, ", READ_ONLY")
}

func (f *File) attach(ctx context.Context, options string) error {
	path, err := filepath.Abs(f.Path) // so that DuckDB takes no name for a URL or :memory:
	if err != nil {
		return err
	}
	for start, told := time.Now(), false; ; told = true {
		if err = checkMagic(path); err == nil {
			err = f.db.Exec(ctx, fmt.Sprintf("ATTACH %s AS %s (TYPE duckdb%s)", sqltext.String(path), catalog, options))
			err = whyUnopened(err, path, options == "")
		}
		switch {
		case err == nil:
			return f.fault(f.checkFormat(ctx))
		case !isBusy(err):
			return f.fault(err)
		case time.Since(start) > longestWait:
			return f.fault(lang.Errorf("another program has held the database for ten minutes; close it, or use another --db"))
		case !told && f.Waiting != nil:
			f.Waiting()
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(20*time.Millisecond + time.Duration(time.Now().UnixMicro()%80)*time.Millisecond):
		}
	}
}

// fault names the file in an error.
func (l Location) fault(err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, ErrMissing), errors.Is(err, context.Canceled):
		return lang.Errorf("%s: %w", l.Path, err)
	}
	message := duck.Explain(err)
	if strings.Contains(message, "TRACECHECK_MEMORY") {
		message += ": what was stored before is safe"
	} else if strings.Contains(message, "space") || strings.Contains(message, "too large") {
		message += "; free some disk space and run it again: what was stored before is safe"
	}
	return lang.Errorf("%s: %s", l.Path, message)
}

var errForeign = lang.Errorf("not a tracecheck database, and left as it is; give --db another name")

func checkMagic(path string) error {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return ErrMissing
	} else if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	var head [12]byte
	n, err := io.ReadFull(file, head[:])
	switch {
	case err != nil && isBusy(err):
		return err
	case n == 0 && errors.Is(err, io.EOF):
		return ErrMissing
	case string(head[8:]) != "DUCK":
		return errForeign
	}
	return nil
}

func (f *File) checkFormat(ctx context.Context) error {
	var format, parser int
	if err := f.db.Each(ctx, "SELECT format FROM "+catalog+".main.tracecheck", nil, &format); err != nil || format < 1 {
		return errors.Join(ctx.Err(), errForeign)
	}
	if format > Format {
		return lang.Errorf("database format %d is newer than this tracecheck reads (%d), and is left as it is; upgrade tracecheck", format, Format)
	}
	err := f.db.Each(ctx, "SELECT parser FROM "+catalog+".main.tracecheck", nil, &parser)
	f.stale = parser != parserVersion
	return err
}

// Create makes an empty database if there is none. It is built under another
// name and then put into place, so that a kill leaves no half-made file and
// a race has one winner.
func (l Location) Create(ctx context.Context) error {
	if !errors.Is(checkMagic(l.Path), ErrMissing) {
		return nil
	}
	draft, err := filepath.Abs(l.Path + ".new-" + rand.Text()[:8])
	if err == nil {
		err = os.MkdirAll(filepath.Dir(draft), 0o777)
	}
	if err != nil {
		return l.fault(err)
	}
	defer func() { _, _ = os.Remove(draft), os.Remove(draft+".wal") }()
	if err := writeEmpty(ctx, draft); err != nil {
		return l.fault(err)
	}
	if placeNew(draft, l.Path) != nil && errors.Is(checkMagic(l.Path), ErrMissing) {
		return l.fault(os.Rename(draft, l.Path)) // over an empty file, or on a disk without links
	}
	return nil
}

func writeEmpty(ctx context.Context, path string) error {
	db, err := duck.Open(duck.DefaultMemory)
	if err != nil {
		return err
	}
	defer db.Close()
	return db.Exec(ctx, fmt.Sprintf("ATTACH %s AS %s (STORAGE_VERSION 'v1.3.0', BLOCK_SIZE 65536); BEGIN;", sqltext.String(path), catalog)+
		in(catalog, lastingTables+derivedTables)+
		fmt.Sprintf("INSERT INTO %s.tracecheck VALUES (%d, %d, 0); COMMIT; CHECKPOINT %[1]s; DETACH %[1]s", catalog, Format, parserVersion))
}

// makeRoom allows for long lines: DuckDB holds a row group's text in memory while it compresses it.
func (f *File) makeRoom(ctx context.Context, logs ...*Snapshot) error {
	const rowGroup = 122_880
	var text int64
	for _, log := range logs {
		text = max(text, log.Bytes/max(int64(log.Lines)/rowGroup, 1))
	}
	return f.fault(f.db.AllowMemory(ctx, streamingMB+3*text/1e6))
}

// transact makes all of change's writes, or none.
func (f *File) transact(ctx context.Context, change func(*duck.Writer) error) error {
	w, err := f.db.NewWriter(ctx)
	if err != nil {
		return f.fault(err)
	}
	defer w.Close()
	if err = w.Exec(ctx, "BEGIN"); err == nil {
		err = change(w)
	}
	if err == nil {
		err = w.Exec(ctx, "COMMIT")
	}
	return f.fault(err)
}
