package store

import (
	"context"
	_ "embed"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/klauspost/compress/zstd"
)

// emptyDatabase is a database with no logs, in zstd. TestWriteEmpty makes it. It need not be made again when the
// tables change, since every write first brings a file up to date.
//
//go:embed empty.duckdb.zst
var emptyDatabase []byte

// unfinished stands in for the first bytes of a new database until all the others are written.
const unfinished = "tracecheck\n\x00"

// create makes an empty database if there is none. It writes the file in place and under a lock, so a race has one
// winner, and a kill leaves at most a file that counts as missing.
func (l Location) create(ctx context.Context) error {
	return l.await(ctx, func() error {
		if err := checkMagic(l.Path); isBusy(err) {
			return err
		} else if !errors.Is(err, ErrMissing) {
			return nil
		}
		if err := os.MkdirAll(filepath.Dir(l.Path), 0o777); err != nil {
			return err
		}
		file, err := openAlone(l.Path)
		if err != nil {
			return err
		}
		if errors.Is(readMagic(file), ErrMissing) { // or else another process has just made it
			err = l.writeEmpty(file)
		}
		return errors.Join(err, file.Close())
	})
}

func (l Location) writeEmpty(file *os.File) error {
	// DuckDB would replay the write-ahead log of a deleted database into the new one.
	if err := os.Remove(l.wal()); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	data, err := zstd.DecodeTo(nil, emptyDatabase)
	if err != nil {
		return err
	}
	head, rest := data[:len(unfinished)], data[len(unfinished):]
	if _, err := file.WriteAt(append([]byte(unfinished), rest...), 0); err != nil {
		return err
	}
	if err := file.Sync(); err != nil {
		return err
	}
	_, err = file.WriteAt(head, 0)
	return err
}
