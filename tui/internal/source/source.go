// Package source gives the TUI what it shows: private copies of logs, judged,
// with their lines ready to page. No log or database stays open between calls.
package source

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"sync/atomic"

	"tracecheck/ingest"
	"tracecheck/internal/judge"
	"tracecheck/internal/lang"
	"tracecheck/internal/store"
)

// Source says where logs come from. Only Progress may be called beside another method.
type Source struct {
	Args     []string // LOG arguments; with none, the Database
	Database string
	Follow   bool
	Settings judge.Settings

	plan     *judge.Plan // checked, and not yet used
	tails    []*tail
	progress atomic.Pointer[string]
}

// Check finds the mistakes that show without reading a log.
func (s *Source) Check(ctx context.Context) (err error) {
	if s.plan, err = judge.Prepare(ctx, s.Settings); err != nil || !s.Follow {
		return err
	}
	if s.tails, err = findTails(s.Args); err != nil {
		return err
	}
	_, err = s.Poll()
	return err
}

// Poll reads what the followed logs have gained, and reports whether a Load would differ.
func (s *Source) Poll() (changed bool, err error) {
	for _, t := range s.tails {
		grew, failure := t.poll()
		changed, err = changed || grew, errors.Join(err, failure)
	}
	return changed, err
}

// Load copies and judges the logs. Each catalog has packs of its own, read
// afresh, so that one can be built while another is in use.
func (s *Source) Load(ctx context.Context) (c *Catalog, err error) {
	defer s.progress.Store(nil)
	plan := s.plan
	if s.plan = nil; plan == nil {
		if plan, err = judge.Prepare(ctx, s.Settings); err != nil {
			return nil, err
		}
	}
	c = &Catalog{source: s}
	copies, err := s.copy(ctx, &c.shelf)
	if err == nil {
		err = c.judge(ctx, plan, copies)
	}
	if err != nil {
		c.Close()
		return nil, err
	}
	return c, nil
}

func (s *Source) copy(ctx context.Context, shelf *store.Shelf) (copies []*Log, err error) {
	switch {
	case s.Follow:
		for i, t := range s.tails {
			copies = append(copies, &Log{Restarts: t.restarts, input: judge.Input{Log: t.log(), ID: i + 1}})
		}
		return copies, nil
	case len(s.Args) == 0:
		return s.copyStored(ctx, shelf)
	}
	found := ingest.Find(s.Args, strings.NewReader(""))
	defer found.Close()
	if err := errors.Join(found.Errors...); err != nil {
		return nil, err
	}
	for i, log := range found.Logs {
		snap, err := shelf.Capture(ctx, s.watch(s.Settings.Lang.Sprintf("reading"), log), "")
		if err != nil {
			return nil, lang.Errorf("%s: %w", log.Name, err)
		}
		copies = append(copies, &Log{input: judge.Input{Log: snap.Log(), ID: i + 1}})
	}
	return copies, nil
}

func (s *Source) copyStored(ctx context.Context, shelf *store.Shelf) (copies []*Log, err error) {
	waiting := s.Settings.Lang.Sprintf("waiting for another process to finish with %s", s.Database)
	database := store.Location{Path: s.Database, Waiting: func() { s.progress.Store(&waiting) }}
	err = database.Read(ctx, func(file *store.File) error {
		snapshots, err := file.CopyAll(ctx, shelf)
		if err != nil {
			return err
		}
		for _, snap := range snapshots {
			copies = append(copies, &Log{Label: snap.Label, newest: snap.IngestedAt, input: judge.Input{Log: snap.Log(), ID: snap.ID, Mark: snap.Mark}})
		}
		return nil
	})
	if errors.Is(err, store.ErrMissing) {
		return nil, nil
	}
	return copies, err
}

// Progress says what is being read, as raw text, or "".
func (s *Source) Progress() string {
	if text := s.progress.Load(); text != nil {
		return *text
	}
	return ""
}

func (s *Source) watch(verb string, log ingest.Log) ingest.Log {
	open, label := log.Open, verb+" "+filepath.Base(log.Name)
	log.Open = func() (io.ReadCloser, error) {
		r, err := open()
		return &watched{ReadCloser: r, progress: &s.progress, label: label, size: log.Size}, err
	}
	return log
}

type watched struct {
	io.ReadCloser
	progress   *atomic.Pointer[string]
	label      string
	read, size int64
}

func (w *watched) Read(p []byte) (int, error) {
	n, err := w.ReadCloser.Read(p)
	text := w.label
	if w.read += int64(n); w.read <= w.size && w.size > 0 {
		text += fmt.Sprintf(" %d%%", w.read*100/w.size)
	}
	w.progress.Store(&text)
	return n, err
}
