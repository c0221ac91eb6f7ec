package signals

import (
	"maps"
	"slices"
	"strings"

	"tracecheck/grammar"
	"tracecheck/internal/duck"
	"tracecheck/internal/pack"
	"tracecheck/internal/sqltext"
)

// storeWords makes an ENUM of each text column that can hold only a few known words, which halves the time of
// sorting and copying the table. SQL can tell an ENUM from text, as by hash(), and an ENUM heeds case.
// So this is only for a built-in pack as it stands, whose tests show that its SQL does not care.
func (t *table) storeWords(marks map[string]bool) {
	for i := range t.columns {
		words, wordOf := t.wordsOf(t.columns[i].Name, marks)
		if words == nil || len(words) > duck.MaxWords {
			continue
		}
		words = slices.Compact(slices.Sorted(slices.Values(words)))
		literals := make([]string, len(words))
		for n, word := range words {
			literals[n] = sqltext.String(word)
		}
		t.columns[i].Type, t.columns[i].IgnoresCase = "ENUM("+strings.Join(literals, ", ")+")", false
		t.writers[i] = func(a *duck.Appender, r *row) {
			if word := wordOf(r); word == "" {
				a.Null()
			} else if n := slices.Index(words, word); n >= 0 {
				a.Word(n)
			} else {
				panic("signals: a word is missing from its column's list")
			}
		}
	}
}

// wordsOf returns all that a column can hold, and the means to get a row's; or nil if it can hold anything.
func (t *table) wordsOf(column string, marks map[string]bool) ([]string, func(*row) string) {
	switch field := t.fieldIndex(column); {
	case field >= 0 && len(t.fields[field].choices) > 0:
		f := &t.fields[field] // a choice is stored as the pack's SQL spells it
		return slices.Concat(pack.Texts(f.spec.Choices), slices.Concat(f.compared...), []string{f.initial.text}), func(r *row) string { return r.values[field].text }
	case field >= 0:
	case column == "side":
		return []string{string(grammar.Client), string(grammar.Server)}, func(r *row) string { return string(r.side) }
	case column == "mark":
		return slices.Collect(maps.Keys(marks)), func(r *row) string { return r.mark }
	}
	return nil, nil
}
