package store

import (
	"cmp"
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
	"tracecheck/internal/safefile"
	"tracecheck/internal/sqltext"
)

const (
	walSuffix   = ".wal"
	longestWait = 10 * time.Minute
	// streamingMB is DuckDB's share of memory while logs go in or out. It is small because an ingest judges the logs meanwhile.
	streamingMB = 200
)

// ErrMissing is the error for reading a database that does not exist yet.
var ErrMissing = lang.Errorf("no database yet; run `tracecheck ingest LOG` first")

// Location is a database file, which need not exist.
type Location struct {
	Path string
	// Waiting, if set, is called once when another process is found to hold the file.
	Waiting func()
	Watch   Watcher
}

// Files returns the names of the database and of the write-ahead log that DuckDB keeps beside it.
func (l Location) Files() []string {
	target, _ := filepath.EvalSymlinks(l.Path) // "" if there is no file yet
	return []string{l.Path, l.Path + walSuffix, cmp.Or(target, l.Path) + walSuffix}
}

// file is an open database. DuckDB lets in one writer or many readers, so
// hold it only for one operation.
type file struct {
	Location
	db     *duck.DB
	parser grammar.Parser

	otherParser bool // another version made its derived tables
	strayLines  bool // a killed commit left rows behind
	format      int
}

// outdated reports whether the derived tables are wrong. A writer mends them, and a reader derives its own.
func (f *file) outdated() bool { return f.otherParser || f.strayLines }

// read opens the file for reading, for the length of use.
func (l Location) read(ctx context.Context, use func(*file) error) error {
	db, err := duck.Open(fmt.Sprint(streamingMB, "MB"))
	if err != nil {
		return err
	}
	defer db.Close()
	f, err := l.attachTo(ctx, db)
	if err != nil {
		return err
	}
	return use(f)
}

// write opens the file for writing, and makes it if it is absent.
func (l Location) write(ctx context.Context, use func(*file) error) error {
	if err := l.create(ctx); err != nil {
		return err
	}
	// Reading first proves that the file is ours, before anything could touch it.
	return l.read(ctx, func(f *file) error {
		err := f.db.Exec(ctx, "DETACH "+catalog)
		if err == nil {
			err = f.attach(ctx, "")
		}
		if err == nil {
			err = f.mend(ctx)
		}
		if err != nil {
			return err
		}
		return use(f)
	})
}

// attachTo opens the file for reading inside db, until db is closed.
func (l Location) attachTo(ctx context.Context, db *duck.DB) (*file, error) {
	f := &file{Location: l, db: db}
	return f, f.attach(ctx, ", READ_ONLY")
}

func (f *file) attach(ctx context.Context, options string) error {
	path, err := filepath.Abs(f.Path) // so that DuckDB takes no name for a URL or :memory:
	if err != nil {
		return err
	}
	for start, announced := time.Now(), false; ; announced = true {
		if err = checkMagic(path); err == nil {
			err = f.db.Exec(ctx, fmt.Sprintf("ATTACH %s AS %s (TYPE duckdb%s)", sqltext.String(path), catalog, options))
			err = whyUnopened(err, path, options == "")
		}
		switch {
		case err == nil:
			return f.named(f.inspect(ctx))
		case !isBusy(err):
			return f.named(err)
		case time.Since(start) > longestWait:
			return f.named(lang.Errorf("another program has held the database for ten minutes; close it, or use another --db"))
		case !announced && f.Waiting != nil:
			f.Waiting()
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(20*time.Millisecond + time.Duration(time.Now().UnixMicro()%80)*time.Millisecond): // so that waiters do not keep colliding
		}
	}
}

// named puts the file's name before an error, and says what a full disk or memory means for the stored logs.
func (l Location) named(err error) error {
	if err == nil {
		return nil
	}
	err = duck.Plain(err)
	switch cause := err.Error(); {
	case errors.Is(err, duck.ErrOutOfMemory):
		return lang.Errorf("%s: %w: what was stored before is safe", l.Path, err)
	case strings.Contains(cause, "space"), strings.Contains(cause, "too large"):
		return lang.Errorf("%s: %w; free some disk space and run it again: what was stored before is safe", l.Path, err)
	}
	return lang.Errorf("%s: %w", l.Path, err)
}

var (
	errForeign = lang.Errorf("not a tracecheck database, and left as it is; give --db another name")
	errNoLocks = lang.Errorf("this disk cannot lock files, which the database needs; give --db a file on a local disk")
)

func checkMagic(path string) error {
	r, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return ErrMissing
	} else if err != nil {
		return err
	}
	defer func() { _ = r.Close() }()
	var head [12]byte
	n, err := io.ReadFull(r, head[:])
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

// inspect refuses a file that is not ours to read, and notes what needs mending in one that is.
func (f *file) inspect(ctx context.Context) error {
	if err := f.db.Each(ctx, "SELECT format FROM "+catalog+".main.tracecheck", nil, &f.format); err != nil || f.format < 1 {
		return cmp.Or(ctx.Err(), errForeign)
	}
	if f.format > Format {
		return lang.Errorf("database format %d is newer than this tracecheck reads (%d), and is left as it is; upgrade tracecheck", f.format, Format)
	}
	query := fmt.Sprintf("SELECT parser <> %d, %s FROM @.tracecheck", parserVersion, hasStrayLinesSQL)
	return f.db.Each(ctx, in(catalog, query), nil, &f.otherParser, &f.strayLines)
}

// create makes an empty database if there is none. It is built under another
// name and then put into place, so that a kill leaves no half-made file and
// a race has one winner.
func (l Location) create(ctx context.Context) error {
	if !errors.Is(checkMagic(l.Path), ErrMissing) {
		return nil
	}
	draft, err := filepath.Abs(l.Path + ".new-" + rand.Text()[:8])
	if err == nil {
		err = os.MkdirAll(filepath.Dir(draft), 0o777)
	}
	if err != nil {
		return l.named(err)
	}
	defer func() { _, _ = os.Remove(draft), os.Remove(draft+walSuffix) }()
	if err := writeEmpty(ctx, draft); err != nil {
		return l.named(whyUnopened(err, draft, true))
	}
	if err := l.dropLeftoverWAL(); err != nil {
		return l.named(err)
	}
	if placeNew(draft, l.Path) != nil && errors.Is(checkMagic(l.Path), ErrMissing) {
		return l.named(safefile.Rename(draft, l.Path)) // over an empty file, or on a disk without links
	}
	return nil
}

// dropLeftoverWAL removes the write-ahead log of a database that was deleted. DuckDB would replay it into the new one.
func (l Location) dropLeftoverWAL() error {
	// The database is looked for last, since another process may just have made it and begun a log of its own.
	if _, err := os.Lstat(l.Path + walSuffix); err == nil && errors.Is(checkMagic(l.Path), ErrMissing) {
		if err := os.Remove(l.Path + walSuffix); !errors.Is(err, fs.ErrNotExist) {
			return err
		}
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
		in(catalog, lastingTables+format2Tables+derivedTables)+
		fmt.Sprintf("INSERT INTO %s.tracecheck VALUES (%d, %d, 0); COMMIT; CHECKPOINT %[1]s; DETACH %[1]s", catalog, Format, parserVersion))
}

// transact makes all of change's writes, or none.
func (f *file) transact(ctx context.Context, change func(*duck.Writer) error) error {
	w, err := f.db.NewWriter(ctx)
	if err != nil {
		return f.named(err)
	}
	defer w.Close()
	if err = w.Exec(ctx, "BEGIN"); err == nil {
		err = change(w)
	}
	if err == nil {
		err = w.Exec(ctx, "COMMIT")
	}
	return f.named(err)
}
