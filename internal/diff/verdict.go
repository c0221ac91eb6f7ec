package diff

import (
	"slices"

	"tracecheck/internal/baseline"
	"tracecheck/internal/kind"
	"tracecheck/internal/lang"
	"tracecheck/internal/play"
	"tracecheck/rules"
)

// decide fails a diff on what the old side is known to lack, and passes it only if the new side could have shown more.
func (d *Diff) decide(l lang.Lang, before, after *side) {
	for _, f := range after.files {
		for _, reason := range baseline.Shortfalls(f.Summary, f.takes) {
			d.Unproven = append(d.Unproven, f.name+": "+l.Explain(reason))
		}
	}
	if before.showsARun() && !after.showsARun() {
		d.Unproven = append(d.Unproven, l.Sprintf("nothing was played in %s", after.Name))
	}
	gravest := kind.Plain
	if len(d.New) > 0 {
		gravest = d.New[0].Level
	}
	oldLacksErrors := slices.ContainsFunc(before.files, func(f *chosenFile) bool { return baseline.LacksErrors(f.Summary) })
	if oldLacksErrors && gravest > kind.Plain {
		d.Unproven = append(d.Unproven, l.Sprintf("%s was trimmed without --baseline, so it may have had these errors too", before.Name))
	}
	switch {
	case gravest == kind.Crash, gravest > kind.Plain && !oldLacksErrors:
		d.Verdict = rules.Fail
	case len(d.Unproven) > 0:
		d.Verdict = rules.Untested
	}
	d.Notes = append(d.Notes, slices.Compact(slices.Concat(before.notes(l), after.notes(l)))...)
	for _, k := range after.kinds {
		if k.level == kind.Crash && before.byKey[k.kindKey] != nil {
			d.Notes = append(d.Notes, l.Sprintf("both sides have this crash: %s", k.example))
		}
	}
}

func (s *side) showsARun() bool {
	return slices.ContainsFunc(s.files, func(f *chosenFile) bool { return baseline.ShowsARun(f.Summary) })
}

func (s *side) isTrimmed() bool {
	return slices.ContainsFunc(s.files, func(f *chosenFile) bool { return play.ReadTrimNote(f.Summary).Copies > 0 })
}

// notes says which plain lines of this side are not compared.
func (s *side) notes(l lang.Lang) (notes []string) {
	if s.isTrimmed() {
		notes = append(notes, l.Sprintf("%s is a trimmed copy, so the lines that trim left out are not compared", s.Name))
	}
	if s.unsorted > 0 {
		notes = append(notes, l.Sprintf("%s has over %d kinds, and %s past that limit are not compared; every warning and error is",
			s.Name, maxShapes, l.Lines(s.unsorted)))
	}
	return notes
}
