package store

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"io"
	"strings"
	"time"

	"tracecheck/ingest"
	"tracecheck/internal/lang"
	"tracecheck/internal/logcopy"
	"tracecheck/internal/mask"
)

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

	// givenEncoding is the --encoding that the log was stored with, or "" if its bytes decide.
	givenEncoding string
	// crashReport is the one that lay beside the log, masked and as JSON; or "".
	crashReport string
}

// Snapshot is a private copy of a log, with the row that it has or would have in logs.
type Snapshot struct {
	Record
	text *logcopy.Copy
}

// Log returns the copy as a log.
func (s *Snapshot) Log() ingest.Log { return s.text.Log() }

// takeSnapshot copies a log that is not stored yet. Its errors name the log.
func takeSnapshot(ctx context.Context, copies *logcopy.Copies, log ingest.Log, mark string) (*Snapshot, error) {
	text, err := copies.Add(ctx, log)
	if err != nil {
		return nil, lang.Errorf("%s: %w", log.Name, err)
	}
	s := &Snapshot{text: text, Record: Record{
		Path: strings.ToValidUTF8(log.Path, "\uFFFD"), SHA256: text.SHA256, Bytes: text.Log().Size, Mark: mark, givenEncoding: log.Encoding,
	}}
	if log.CrashReport != nil {
		encoded, _ := json.Marshal(log.CrashReport.Masked(mask.Mask)) // it holds only text
		s.crashReport = string(encoded)
	}
	_, err = s.summarise(ctx)
	return s, err
}

// summarise returns the log's summary, and brings the record into line with it.
func (s *Snapshot) summarise(ctx context.Context) (*ingest.Summary, error) {
	summary, err := s.text.Summary(ctx)
	if err == nil {
		s.Lines, s.Sessions, s.Encoding, s.Engine = summary.Lines, len(summary.Sessions)-1, summary.Encoding, summary.Engine
	}
	return summary, err
}

// beginsWith reports whether the snapshot starts with all of another log's bytes.
func (s *Snapshot) beginsWith(other Record) (bool, error) {
	r, err := s.Log().Open()
	if err != nil {
		return false, err
	}
	hash := sha256.New()
	_, err = io.Copy(hash, io.LimitReader(r, other.Bytes))
	return hex.EncodeToString(hash.Sum(nil)) == other.SHA256, errors.Join(err, r.Close())
}
