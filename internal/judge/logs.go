package judge

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"tracecheck/ingest"
	"tracecheck/internal/pack"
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
	l := r.plan.Settings.Lang
	switch {
	case lines == 0 && !judged && len(log.sessions) > 0:
		out.Warnings = append(out.Warnings, r.nothingToRead(log)...)
	case log.change.Line > 0 && !judged:
		out.Warnings = append(out.Warnings, l.Format("nothing was tested after the last change, on line %d; play again",
			"마지막 변경(%d번째 줄) 뒤에 검증한 것이 없습니다. 다시 플레이하세요", log.change.Line))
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
			Log: out.Path, LogID: out.ID, Session: refusal.Session, Line: refusal.Line, Signal: signal, Reason: refusal.Reason, Text: refusal.Text,
		})
	}
}

func (r *Run) tallyWarnings(tally *signals.Tally) (warnings []string) {
	l := r.plan.Settings.Lang
	for _, tag := range slices.Sorted(maps.Keys(tally.Others)) {
		warnings = append(warnings, l.Format("%s with the tag [%s] had none of its fields, and counted as other messages",
			"%s은 [%s] 태그가 있지만 필드가 하나도 없어 다른 메시지로 보았습니다", l.Lines(tally.Others[tag]), tag))
	}
	if tally.CutLine > 0 {
		warnings = append(warnings, l.Format("line %d is unfinished, and was left out", "%d번째 줄이 중간에 끊겨 제외했습니다", tally.CutLine))
	}
	return warnings
}

// addGarbled warns of wrongly encoded tags. One that may be a signal's, in a
// log with no line of that signal, is unreadable: the silence would otherwise pass.
func (r *Run) addGarbled(out *rules.Log, log *loadedLog) {
	cure := r.plan.Settings.Lang.Pick(
		"the tag [%s] is garbled; the likely cause is the encoding of the game's source file: save it as UTF-8 with a BOM, and wrap the text in TEXT()",
		"[%s] 태그가 깨져 있습니다. 소스 파일의 인코딩이 원인일 가능성이 큽니다. UTF-8(BOM)로 저장하고 문자열을 TEXT()로 감싸세요")
	for i, garbled := range log.census.Garbled {
		tag := garbled.Reason
		if garbled.Reason = fmt.Sprintf(cure, tag); i < 3 {
			out.Warnings = append(out.Warnings, fmt.Sprintf("line %d: %s", garbled.Line, garbled.Reason))
		}
		if signal := r.silentSignal(log, tag); signal != "" && len(log.sessions) > 0 {
			r.refuse(out, garbled, signal)
		}
	}
}

func (r *Run) silentSignal(log *loadedLog, garbled string) string {
	for _, p := range r.Packs {
		heard := map[string]bool{}
		for s := range cmp.Or(log.census.Packs[p], &signals.Tally{}).Signals {
			heard[s.Name] = true
		}
		for _, s := range p.Signals {
			if !heard[s.Key.Text] && len(heard) > 0 && slices.ContainsFunc(s.Value.Tags, func(tag pack.Scalar) bool {
				letters, length := utf8.RuneCountInString(tag.Text), utf8.RuneCountInString(garbled)
				return letters < len(tag.Text) && letters <= length && length <= len(tag.Text)
			}) {
				return p.Name.Text + "." + s.Key.Text
			}
		}
	}
	return ""
}

// nothingToRead says which lines were looked for, which tags were found, and how to turn the lines on.
func (r *Run) nothingToRead(log *loadedLog) []string {
	l, sought := r.plan.Settings.Lang, r.Packs
	if len(sought) == 0 {
		sought = r.plan.packs
	}
	found := slices.SortedFunc(maps.Keys(log.census.Tags), func(a, b string) int {
		return cmp.Or(cmp.Compare(log.census.Tags[b], log.census.Tags[a]), cmp.Compare(a, b))
	})
	warnings := []string{l.Format("no lines for the packs; tags found: %s", "팩이 읽을 줄이 없습니다. 찾은 태그: %s",
		cmp.Or(bracketed(found, 8), l.Pick("none", "없음")))}
	for _, p := range sought {
		looked := l.Format("%s looks for %s", "%s 팩이 찾는 줄: %s", p.Name.Text, cmp.Or(bracketed(p.Tags(), 4), untaggedLines(p)))
		if p.Switch != "" {
			looked += l.Format("; type `%s 1` in the console, then play", ". 콘솔에 `%s 1`을 입력하고 플레이하세요", p.Switch)
		}
		warnings = append(warnings, looked)
	}
	return warnings
}

func bracketed(tags []string, most int) string {
	switch {
	case len(tags) == 0:
		return ""
	case len(tags) > most:
		return bracketed(tags[:most], most) + " …"
	}
	return "[" + strings.Join(tags, "] [") + "]"
}

func untaggedLines(p *pack.Pack) string {
	s := p.Signals[0].Value
	parts := pack.Texts(slices.Concat(s.Category[:min(1, len(s.Category))], s.Templates[:min(1, len(s.Templates))]))
	for _, f := range s.Fields {
		if labels := f.Value.LabelsOr(f.Key.Text); len(labels) > 0 && f.Value.Required() {
			parts = append(parts, labels[0])
		}
	}
	return `"` + strings.Join(parts, " … ") + `"`
}
