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
	"tracecheck/internal/play"
	"tracecheck/internal/store"
)

// Source says where logs come from. Only Progress may be called beside another method.
type Source struct {
	Args     []string // LOG arguments; with none, the Database
	Database string
	Follow   bool
	Encoding string // of the logs in Args; "" lets their bytes decide
	Settings judge.Settings

	plan     *judge.Plan // checked, and not yet used
	followed play.Copies // of the tails
	tails    []*play.Tail
	progress atomic.Pointer[string]
}

// Check finds the mistakes that show without reading a log.
func (s *Source) Check(ctx context.Context) (err error) {
	if s.plan, err = judge.Prepare(ctx, s.Settings); err != nil || !s.Follow {
		return err
	}
	if len(s.Args) == 0 {
		return lang.Errorf("--follow needs the log that the editor writes, as in `tracecheck tui --follow Saved/Logs/Game.log`")
	}
	found := s.find()
	defer found.Close()
	for _, log := range found.Logs {
		s.tails = append(s.tails, s.followed.Follow(log))
	}
	_, err = s.Poll()
	return errors.Join(append(found.Errors, err)...)
}

// Close frees the copies of the followed logs.
func (s *Source) Close() { s.followed.Close() }

func (s *Source) find() *ingest.Found {
	found := ingest.Find(s.Args, strings.NewReader(""))
	for i := range found.Logs {
		found.Logs[i].Encoding = s.Encoding
	}
	return found
}

// Poll reads what the followed logs have gained, and reports whether a Load would differ.
func (s *Source) Poll() (changed bool, err error) {
	for _, t := range s.tails {
		grew, failure := t.Poll()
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
	logs, err := s.copy(ctx, &c.copies)
	if err == nil {
		err = c.judge(ctx, plan, logs)
	}
	if err != nil {
		c.Close()
		return nil, err
	}
	return c, nil
}

func (s *Source) copy(ctx context.Context, copies *play.Copies) (logs []*Log, err error) {
	switch {
	case s.Follow:
		for i, t := range s.tails {
			logs = append(logs, &Log{Restarts: t.Restarts, input: judge.Input{Log: t.Log(), ID: i + 1}})
		}
		return logs, nil
	case len(s.Args) == 0:
		return s.copyStored(ctx, copies)
	}
	found := s.find()
	defer found.Close()
	if err := errors.Join(found.Errors...); err != nil {
		return nil, err
	}
	for i, log := range found.Logs {
		copied, err := copies.Add(ctx, s.watch(s.Settings.Lang.Sprintf("reading"), log))
		if err != nil {
			return nil, lang.Errorf("%s: %w", log.Name, err)
		}
		logs = append(logs, &Log{input: judge.Input{Log: copied.Log(), ID: i + 1}})
	}
	return logs, nil
}

func (s *Source) copyStored(ctx context.Context, copies *play.Copies) (logs []*Log, err error) {
	waiting := s.Settings.Lang.Sprintf("waiting for another process to finish with %s", s.Database)
	snapshots, err := store.Location{Path: s.Database, Waiting: func() { s.progress.Store(&waiting) }}.CopyAll(ctx, copies)
	if errors.Is(err, store.ErrMissing) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	for _, snap := range snapshots {
		logs = append(logs, &Log{Label: snap.Label, newest: snap.IngestedAt, input: snap.Input()})
	}
	return logs, nil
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
