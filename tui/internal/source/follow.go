package source

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"slices"

	"tracecheck/ingest"
	"tracecheck/internal/judge"
	"tracecheck/internal/lang"
	"tracecheck/internal/logcopy"
	"tracecheck/internal/pack"
	"tracecheck/rules"
)

// followed is a log that the editor is writing.
type followed struct {
	*logcopy.Tail
	// index is of the log as it was at the last load, when the tail was at a position.
	index    *lazyIndex
	position logcopy.Position
}

// Poll looks for the followed logs that are not there yet, and reads what the others have gained. It reports whether a Load would differ.
func (s *Source) Poll() (changed bool, err error) {
	s.awaited = slices.DeleteFunc(s.awaited, func(arg string) bool {
		found := s.find([]string{arg})
		defer found.Close()
		for _, log := range found.Logs {
			if !slices.ContainsFunc(s.followed, func(f *followed) bool { return f.Log().Path == log.Path }) {
				s.followed, changed = append(s.followed, &followed{Tail: s.held.copies.Follow(log)}), true
			}
		}
		// A folder or a glob may have no log yet. Only a file that is there can be wrong.
		if info, missing := os.Stat(arg); missing == nil && !info.IsDir() || errors.Is(missing, fs.ErrPermission) {
			err = errors.Join(append(found.Errors, err)...)
		}
		return len(found.Logs) > 0
	})
	for _, f := range s.followed {
		grew, failure := f.Poll()
		changed, err = changed || grew, errors.Join(err, failure)
	}
	return changed, err
}

// catchUp brings the indexes of the followed logs up to date, and notes if the verdicts no longer are.
func (s *Source) catchUp(ctx context.Context) (logs []*Log, err error) {
	for i, f := range s.followed {
		if f.index == nil || f.position != f.Position() {
			next, err := s.nextIndex(ctx, f)
			if err != nil {
				return nil, err
			}
			f.index = next
		}
		f.position = f.Position()
		logs = append(logs, &Log{Restarts: f.Restarts, input: judge.Input{Log: f.Log(), ID: i + 1}, index: f.index})
	}
	return logs, nil
}

func (s *Source) nextIndex(ctx context.Context, f *followed) (*lazyIndex, error) {
	if gained, goesOn := f.Since(f.position); goesOn && f.index != nil && s.latest != nil && s.latest.concerns != nil {
		old, err := f.index.get(ctx)
		if err != nil {
			return nil, err
		}
		next, err := old.extended(ctx, gained, func(e *ingest.Entry) { s.outdated = s.outdated || s.latest.concerns(e) })
		if err != nil {
			return nil, err
		} else if next != nil {
			return &lazyIndex{log: f.Log(), made: next}, nil
		}
	}
	s.outdated = true
	return s.lazyIndex(s.held, f.Log()), nil
}

// awaitsAnswer reports whether time alone could change a verdict: a play is running, and a line in it may be waiting for another.
func (c *Catalog) awaitsAnswer() bool {
	hasDeadline := func(k pack.Check) bool { return k.FollowedBy != nil || k.Reaches != nil }
	for _, p := range c.run.Packs {
		for i := range p.Rules {
			if slices.ContainsFunc(p.Rules[i].AllChecks(), hasDeadline) && slices.ContainsFunc(c.Results, func(r rules.Result) bool {
				return r.Rule == p.RuleID(&p.Rules[i]) && r.Excused+r.Doubts > 0 && isAtEnd(c.Report, r)
			}) {
				return true
			}
		}
	}
	return false
}

// isAtEnd reports whether a result is of the part that holds its log's last line.
func isAtEnd(report *rules.Report, r rules.Result) bool {
	return slices.ContainsFunc(report.Logs, func(log rules.Log) bool {
		return log.ID == r.LogID && slices.ContainsFunc(log.Judged, func(s rules.Session) bool {
			return s.Number == r.Session && s.Part == r.Part && s.LastLine == log.Lines
		})
	})
}

// expectNoEnd takes back the doubt that a log which just stops is a crash's, since a followed one is still being written. The rule stays untested.
func expectNoEnd(report *rules.Report, l lang.Lang) {
	for i := range report.Results {
		if r := &report.Results[i]; r.Rule == "engine/no-crash" && r.InDoubt() && isAtEnd(report, *r) {
			r.Doubts, r.Evidence, r.Hint = 0, nil, l.Sprintf("the play is still running")
		}
	}
}
