package inventory

import (
	"fmt"
	"path/filepath"
	"slices"
	"testing"

	"tracecheck/ingest"
	"tracecheck/internal/pack"
	"tracecheck/internal/signals"
)

// TestShownLabelsCanBeTyped puts each label that scan shows into an expectation, which must read the kind's first line.
func TestShownLabelsCanBeTyped(t *testing.T) {
	paths, _ := filepath.Glob("../../../shared/*logs/*.log") // the real logs, where they are at hand
	for _, path := range append(paths, "testdata/labels.log") {
		found := ingest.Find([]string{path}, nil)
		survey, err := Take(t.Context(), found.Logs, Options{})
		if found.Close(); err != nil || survey.Lines == 0 {
			t.Fatal(path, err, found.Errors)
		}
		for _, k := range survey.Kinds {
			for _, f := range k.Fields {
				if f.Count == k.Count {
					tryLabel(t, k, f)
				}
			}
		}
	}
}

func tryLabel(t *testing.T, k *Kind, f *Field) {
	expectation := fmt.Sprintf("%s: %s like '%%'", k.Name(), k.Typed(f))
	if f.IsNumber() {
		expectation = fmt.Sprintf("%s: %s <= 5", k.Name(), k.Typed(f))
	}
	p, err := pack.OneLiners{Expect: []string{expectation}}.Pack()
	if err != nil || len(p.Signals[0].Value.Fields) != 1 {
		t.Errorf("%s is not read as one label: %v", expectation, err)
		return
	}
	var e ingest.Entry
	e.Category, e.Message = k.Category, k.Example
	hits, _ := signals.NewMatcher(signals.Of(p)).Match(&e)
	if !slices.ContainsFunc(hits, func(h signals.Hit) bool { return h.Outcome == signals.Read }) {
		t.Errorf("%s does not read %.200q (%d hits)", expectation, k.Example, len(hits))
	}
}
