package judge

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"time"

	"tracecheck/ingest"
	"tracecheck/internal/signals"
	"tracecheck/rules"
)

const maxUnreadable = 1000

func (r *Run) describeLog(log *loadedLog, judged bool) rules.Log {
	out := rules.Log{
		ID: log.id, Path: log.name, Lines: log.summary.Lines, Sessions: len(log.summary.Sessions) - 1,
		Warnings: append([]string{}, log.summary.Warnings...), Judged: []rules.Session{}, Stamp: log.note.Stamp,
	}
	lines := 0
	for _, n := range log.sessions {
		session := log.describeSession(n)
		session.Lines, _ = log.linesIn(n, r.Packs)
		lines, out.Judged = lines+session.Lines, append(out.Judged, session)
	}
	out.Warnings = append(out.Warnings, r.discounted(log)...)
	if out.Stale = r.stale(log) != ""; out.Stale {
		return out
	}
	for _, p := range r.Packs {
		if tally := log.census.Packs[p]; tally != nil {
			r.addUnreadable(&out, log, tally)
			out.Warnings = append(out.Warnings, r.tallyWarnings(tally)...)
		}
	}
	r.addGarbled(&out, log)
	skipped := r.skippedWarnings(log)
	out.Warnings = append(out.Warnings, skipped...)
	l := r.plan.Settings.Lang
	switch {
	case lines == 0 && !judged && len(log.sessions) > 0 && skipped == nil:
		out.Warnings = append(out.Warnings, r.nothingToRead(log)...)
	case log.change.Line > 0 && !judged:
		out.Warnings = append(out.Warnings, l.Sprintf("nothing was tested after the last change, on line %d; play again", log.change.Line))
	}
	return out
}

func (log *loadedLog) describeSession(n int) rules.Session {
	all := log.summary.Sessions
	s := all[n]
	out := rules.Session{Number: n, FirstLine: s.FirstLine, LastLine: s.LastLine, Map: s.Map, FPS: s.FPS, Seconds: math.Round(max(s.EndT-s.StartT, 0)*1e3) / 1e3}
	if !s.Start.IsZero() {
		out.Played = s.Start.In(time.FixedZone("", int(log.summary.Zone.Seconds())))
	}
	if n == 0 && len(all) > 1 {
		return out
	}
	after := 0
	if n > 1 {
		after = all[n-1].LastLine
	}
	out.Recompiled = len(between(log.summary.Recompiles, after, s.LastLine, func(m ingest.Moment) int { return m.Line })) > 0
	for _, c := range between(log.summary.CVars, after, s.LastLine, func(c ingest.CVar) int { return c.Line }) {
		if c.Typed {
			out.Set = slices.DeleteFunc(out.Set, func(set string) bool { return strings.HasPrefix(set, c.Name+" ") })
			out.Set = append(out.Set[max(0, len(out.Set)-19):], c.Name+" "+c.Value)
		}
	}
	return out
}

// between returns the items, which are in line order, after one line and up to another.
func between[T any](items []T, after, last int, line func(T) int) []T {
	find := func(n int) int {
		i, _ := slices.BinarySearchFunc(items, n+1, func(item T, n int) int { return cmp.Compare(line(item), n) })
		return i
	}
	return items[find(after):max(find(after), find(last))]
}

func (log *loadedLog) judges(session, line int) bool {
	_, chosen := slices.BinarySearch(log.sessions, session)
	return chosen && line > log.change.Line
}

func (r *Run) addUnreadable(out *rules.Log, log *loadedLog, tally *signals.Tally) {
	shown := map[int]int{}
	for _, refusal := range tally.Refusals {
		if shown[refusal.Session]++; log.judges(refusal.Session, refusal.Line) {
			r.refuse(out, refusal, refusal.Signal.FullName())
		}
	}
	for n, session := range tally.Sessions {
		if log.judges(n, session.LastRefusal) {
			out.Unreadable += session.Unreadable - shown[n]
		}
	}
}

func (r *Run) refuse(out *rules.Log, refusal signals.Refusal, signal string) {
	if out.Unreadable++; len(r.Report.Unreadable) < maxUnreadable {
		r.Report.Unreadable = append(r.Report.Unreadable, rules.Unreadable{
			Log: out.Path, LogID: out.ID, Session: refusal.Session, Line: refusal.Line, Signal: signal, Reason: refusal.Reason.In(r.plan.Settings.Lang), Text: refusal.Text,
		})
	}
}
