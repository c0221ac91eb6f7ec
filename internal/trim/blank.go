package trim

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"tracecheck/grammar"
	"tracecheck/ingest"
	"tracecheck/internal/mask"
	"tracecheck/internal/pack"
	"tracecheck/internal/signals"
)

const ellipsis = "…"

// span is a stretch of a message, in bytes.
type span struct{ from, to int }

// blank replaces all that lies outside the spans.
func blank(message string, keep []span) string {
	if len(keep) == 0 {
		return ""
	}
	slices.SortFunc(keep, func(a, b span) int { return cmp.Compare(a.from, b.from) })
	text := message[:len(message)-len(strings.TrimLeft(message, " \t"))]
	at := len(text)
	for _, s := range append(keep, span{len(message), len(message)}) {
		if s.from > at {
			text, at = text+filler(text, message[at:s.from], message[s.from:]), s.from
		}
		if s.to > at {
			text, at = text+message[at:s.to], s.to
		}
	}
	return text
}

// filler stands apart from the words beside it, so that it joins none of them.
func filler(before, gap, after string) string {
	if strings.Trim(gap, " \t.,;:!") == "" {
		return gap
	}
	text := ellipsis
	if strings.TrimSpace(before) != "" && !strings.HasSuffix(before, " ") {
		text = " " + text
	}
	if after != "" && after[0] != ' ' {
		text += " "
	}
	return text
}

// blanker blanks what no signal reads of a line.
type blanker struct {
	matcher, checker *signals.Matcher
	skipping         map[*signals.Signal][]*pack.Template // with a named hole for each {_}
}

const skipped = "skipped__"

var skipHole = regexp.MustCompile(`\{\{|\}\}|\{\s*_\s*(:\s*(text|word)\s*)?\}`)

func newBlanker(packs []*pack.Pack) *blanker {
	b := &blanker{skipping: map[*signals.Signal][]*pack.Template{}}
	var all []*signals.Signal
	for _, p := range packs {
		all = append(all, signals.Of(p)...)
	}
	for _, s := range all {
		for _, source := range s.Spec.Templates {
			if t, err := pack.ParseTemplate(nameSkips(source.Text)); err == nil {
				b.skipping[s] = append(b.skipping[s], t)
			}
		}
	}
	b.matcher, b.checker = signals.NewMatcher(all), signals.NewMatcher(all)
	return b
}

func nameSkips(source string) string {
	n := 0
	return skipHole.ReplaceAllStringFunc(source, func(hole string) string {
		if n++; len(hole) == 2 {
			return hole
		} else if strings.Contains(hole, "word") {
			return fmt.Sprintf("{%s%d:word}", skipped, n)
		}
		return fmt.Sprintf("{%s%d:text}", skipped, n)
	})
}

// least returns the least of a message that signals read as they read all of it. The game's own tagged lines stay whole.
func (b *blanker) least(e *ingest.Entry, hits []signals.Hit, line *grammar.Line, keep []span) string {
	if slices.ContainsFunc(hits, func(h signals.Hit) bool { return len(h.Signal.Spec.Tags) > 0 }) {
		return e.Message
	}
	for _, hit := range hits {
		keep = append(keep, b.spans(e.Message, hit, line)...)
	}
	if message := blank(e.Message, keep); b.readsAlike(e, hits, message) {
		return message
	}
	return e.Message
}

// readsAlike reports whether the signals that hit a line would read it the same with another message.
func (b *blanker) readsAlike(e *ingest.Entry, hits []signals.Hit, message string) bool {
	if message == e.Message {
		return true
	}
	changed := *e
	changed.Message = message
	again, _ := b.checker.Match(&changed)
	return !slices.ContainsFunc(hits, func(want signals.Hit) bool {
		return !slices.ContainsFunc(again, func(h signals.Hit) bool { return sameReading(h, want) })
	})
}

func (b *blanker) spans(message string, hit signals.Hit, line *grammar.Line) []span {
	s, at := hit.Signal, hit.Where
	if at.Template == nil || len(s.Spec.Fields) > 0 || s.Pack.Mentions("message") {
		return []span{{0, len(message)}}
	}
	keep, offset := []span{{0, len(message) - len(line.Body)}}, len(message)-len(at.Text)
	if i := strings.Index(message, line.Actor); i >= 0 && line.Actor != "" && !s.Spec.Context {
		keep = append(keep, span{i, i + len(line.Actor)})
	}
	from := at.Indexes[0]
	for _, t := range b.skipping[s] {
		match := t.Match(at.Text)
		if match == nil {
			continue
		}
		for i, hole := range t.Holes {
			if start, end := match[2*i+2], min(match[2*i+3], at.Indexes[1]); strings.HasPrefix(hole.Name, skipped) && start < end {
				keep, from = append(keep, span{offset + from, offset + start}), end
			}
		}
		break
	}
	return append(keep, span{offset + from, offset + at.Indexes[1]})
}

// sameReading holds two hits to the same signal and template, and to the same text in each hole that has no stand-in.
func sameReading(got, want signals.Hit) bool {
	return got.Signal == want.Signal && got.Outcome == want.Outcome && got.Where.Template == want.Where.Template &&
		slices.EqualFunc(holes(got.Where), holes(want.Where), func(a, b string) bool { return a == b || mask.HasStandIn(a) })
}

func holes(at signals.Where) (texts []string) {
	for i := 2; i < len(at.Indexes); i += 2 {
		texts = append(texts, at.Text[at.Indexes[i]:at.Indexes[i+1]])
	}
	return texts
}
