package store

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"strings"
	"time"

	"github.com/klauspost/compress/zstd"

	"tracecheck/ingest"
	"tracecheck/internal/safefile"
)

const blockBytes = 1 << 20

// Record is a row of logs.
type Record struct {
	ID         int       `json:"log_id"`
	Path       string    `json:"path"`
	SHA256     string    `json:"sha256"`
	Lines      int       `json:"lines"`
	Sessions   int       `json:"sessions"`
	Encoding   string    `json:"encoding"`
	Engine     string    `json:"engine"`
	Label      string    `json:"label"`
	IngestedAt time.Time `json:"ingested_at"`
	Bytes      int64     `json:"bytes"`
	Mark       string    `json:"mark"`
}

// Shelf holds private, compressed copies of logs, so that neither a log that
// the editor is writing nor the database need stay open. Its zero value is ready to use.
type Shelf struct{ data safefile.Spool }

// Close frees the copies.
func (s *Shelf) Close() { s.data.Close() }

// Snapshot is a log's bytes at one moment.
type Snapshot struct {
	Record
	Name string // as the user called it

	shelf   *Shelf
	offsets []int64 // where each block starts, and where the last ends
}

// Capture copies a log, and refuses what ingest.Scan refuses.
func (s *Shelf) Capture(ctx context.Context, log ingest.Log, mark string) (*Snapshot, error) {
	source, err := log.Open()
	if err != nil {
		return nil, err
	}
	snap := &Snapshot{Name: log.Name, shelf: s, offsets: []int64{s.data.Size()}}
	blocks, hash := newPacker(snap), sha256.New()
	summary, err := ingest.Scan(ctx, io.TeeReader(source, io.MultiWriter(hash, blocks)), mark, nil)
	if closing := errors.Join(blocks.Close(), source.Close()); err == nil {
		err = closing
	}
	if err != nil {
		return nil, err
	}
	snap.Path, snap.SHA256, snap.Mark = strings.ToValidUTF8(log.Path, "\uFFFD"), hex.EncodeToString(hash.Sum(nil)), mark
	snap.Lines, snap.Sessions, snap.Encoding, snap.Engine = summary.Lines, len(summary.Sessions)-1, summary.Encoding, summary.Engine
	return snap, nil
}

func (snap *Snapshot) addBlock(frame []byte) error {
	_, err := snap.shelf.data.Write(frame)
	snap.offsets = append(snap.offsets, snap.shelf.data.Size())
	return err
}

// Log gives the copy back as a log.
func (snap *Snapshot) Log() ingest.Log {
	return ingest.Log{Name: snap.Name, Path: snap.Path, Size: snap.Bytes, Open: func() (io.ReadCloser, error) {
		start, end := snap.offsets[0], snap.offsets[len(snap.offsets)-1]
		decoder, err := zstd.NewReader(io.NewSectionReader(&snap.shelf.data, start, end-start), zstd.WithDecoderConcurrency(1))
		if err != nil {
			return nil, err
		}
		return decoder.IOReadCloser(), nil
	}}
}

// beginsWith reports whether the snapshot starts with all of another log's bytes.
func (snap *Snapshot) beginsWith(other Record) (bool, error) {
	r, err := snap.Log().Open()
	if err != nil {
		return false, err
	}
	hash := sha256.New()
	_, err = io.Copy(hash, io.LimitReader(r, other.Bytes))
	return hex.EncodeToString(hash.Sum(nil)) == other.SHA256, errors.Join(err, r.Close())
}
