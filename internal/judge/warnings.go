package judge

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"tracecheck/internal/lang"
	"tracecheck/internal/pack"
	"tracecheck/internal/signals"
	"tracecheck/rules"
)

// skippedWarnings tell of lines that a signal nearly took. A pack's may hide a failure; an expectation's, a mistyped label.
func (r *Run) skippedWarnings(log *loadedLog) (warnings []string) {
	l := r.plan.Settings.Lang
	for s, skipped := range log.census.Skipped {
		tally := cmp.Or(log.census.Packs[s.Pack], &signals.Tally{})
		switch {
		case !slices.Contains(r.Packs, s.Pack):
		case s.Spec.Loose && tally.Signals[s] == 0:
			warnings = append(warnings, r.labelAdvice(s, skipped.Labels))
		case !s.Spec.Loose && skipped.Partial > 0:
			warnings = append(warnings, l.Sprintf("%s skipped %s with only some of its fields: line %d %s. To judge such lines, give that field `optional: true`", s.FullName(), l.Lines(skipped.Partial), skipped.Line, skipped.Lacks))
		}
	}
	slices.Sort(warnings)
	return warnings
}

func (r *Run) labelAdvice(s *signals.Signal, seen []string) string {
	var wanted []string
	for _, f := range s.Spec.Fields {
		wanted = append(wanted, f.Value.Labels[0].Text)
	}
	l := r.plan.Settings.Lang
	advice := l.Sprintf("no line of %s has %s", s.Spec.Tags[0].Text, strings.Join(wanted, l.Sprintf(" and ")))
	for _, label := range wanted {
		if closest, isSlip := lang.Closest(label, seen); isSlip && !strings.EqualFold(closest, label) {
			return advice + l.Sprintf("; did you mean %s?", closest)
		}
	}
	return advice + l.Sprintf("; `tracecheck scan` shows the labels")
}

func (r *Run) tallyWarnings(tally *signals.Tally) (warnings []string) {
	l := r.plan.Settings.Lang
	for _, tag := range slices.Sorted(maps.Keys(tally.Others)) {
		warnings = append(warnings, l.Sprintf("%s with the tag [%s] had none of its fields, and counted as other messages", l.Lines(tally.Others[tag]), tag))
	}
	var unseen []string
	for s := range tally.Signals {
		for _, f := range s.Spec.Fields {
			if s.Spec.Loose && f.Value.Type == pack.TypeFlag && !tally.Flagged[f.Value.Labels[0].Text] {
				unseen = append(unseen, l.Sprintf("no line of %s has the word %s; check its spelling, since a word that is never printed is always false", s.Spec.Tags[0].Text, f.Value.Labels[0].Text))
			}
		}
	}
	slices.Sort(unseen)
	warnings = append(warnings, unseen...)
	if tally.CutLine > 0 {
		warnings = append(warnings, l.Sprintf("line %d is unfinished, and was left out", tally.CutLine))
	}
	return warnings
}

// addGarbled warns of wrongly encoded tags. One that may be a signal's, in a
// log with no line of that signal, is unreadable: the silence would otherwise pass.
func (r *Run) addGarbled(out *rules.Log, log *loadedLog) {
	for i, garbled := range log.census.Garbled {
		tag := garbled.Reason.String()
		if garbled.Reason = lang.Messagef("the tag [%s] is garbled; the likely cause is the encoding of the game's source file: save it as UTF-8 with a BOM, and wrap the text in TEXT()", tag); i < 3 {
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
	warnings := []string{l.Sprintf("no lines for the packs; tags found: %s",
		cmp.Or(bracketed(found, 8), l.Sprintf("none")))}
	for _, p := range sought {
		looked := l.Sprintf("%s looks for %s", p.Name.Text, cmp.Or(bracketed(p.Tags(), 4), untaggedLines(p)))
		if p.Switch != "" {
			looked += l.Sprintf("; type `%s 1` in the console, then play", p.Switch)
		}
		warnings = append(warnings, looked)
	}
	if len(r.Packs) == 0 {
		warnings = append(warnings, l.Sprintf("for your own lines, see `tracecheck scan LOG` and `check --expect`"))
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
