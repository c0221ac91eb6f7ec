package judge

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"tracecheck/internal/near"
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
			warnings = append(warnings, l.Format("%s skipped %s with only some of its fields: line %d %s. To judge such lines, give that field `optional: true`",
				"%s: 필드가 일부만 있는 %s을 건너뛰었습니다. %d번째 줄: %s. 이런 줄도 판정하려면 그 필드에 `optional: true`를 주세요", s.FullName(), l.Lines(skipped.Partial), skipped.Line, skipped.Lacks))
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
	advice := l.Format("no line of %s has %s", "%s에 %s이(가) 있는 줄이 없습니다", s.Spec.Tags[0].Text, strings.Join(wanted, l.Pick(" and ", ", ")))
	for _, label := range wanted {
		if closest, isSlip := near.Closest(label, seen); isSlip && !strings.EqualFold(closest, label) {
			return advice + l.Format("; did you mean %s?", ". 혹시 %s인가요?", closest)
		}
	}
	return advice + l.Pick("; `tracecheck scan` shows the labels", ". 라벨은 `tracecheck scan`으로 확인하세요")
}

func (r *Run) tallyWarnings(tally *signals.Tally) (warnings []string) {
	l := r.plan.Settings.Lang
	for _, tag := range slices.Sorted(maps.Keys(tally.Others)) {
		warnings = append(warnings, l.Format("%s with the tag [%s] had none of its fields, and counted as other messages",
			"%s은 [%s] 태그가 있지만 필드가 하나도 없어 다른 메시지로 보았습니다", l.Lines(tally.Others[tag]), tag))
	}
	var unseen []string
	for s := range tally.Signals {
		for _, f := range s.Spec.Fields {
			if s.Spec.Loose && f.Value.Type == pack.TypeFlag && !tally.Flagged[f.Value.Labels[0].Text] {
				unseen = append(unseen, l.Format("no line of %s has the word %s; check its spelling, since a word that is never printed is always false",
					"%s에 %s 단어가 있는 줄이 없습니다. 찍히지 않는 단어는 항상 거짓이니 철자를 확인하세요", s.Spec.Tags[0].Text, f.Value.Labels[0].Text))
			}
		}
	}
	slices.Sort(unseen)
	warnings = append(warnings, unseen...)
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
	if len(r.Packs) == 0 {
		warnings = append(warnings, l.Pick("for your own lines, see `tracecheck scan LOG` and `check --expect`", "직접 찍은 줄은 `tracecheck scan LOG`와 `check --expect`로 검사하세요"))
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
