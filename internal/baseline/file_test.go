package baseline

import (
	"bytes"
	"slices"
	"testing"
)

// FuzzBaselineFile holds that whatever is read as a baseline is written so that it reads the same.
func FuzzBaselineFile(f *testing.F) {
	f.Add("# Ours.\nformat: 1\nerrors:\n  # Why.\n  - kind: 'A: it''s <name> #'  # so\n" +
		"    reason: \"a\\nb\"\nsites: {rule: engine/no-ensure, site: x}\n")
	f.Add("format: 1\nwarnings: ['!', 'null', \"\\uFEFF: a\"]\n")
	f.Add("format: 1\nerrors: ''")
	f.Fuzz(func(t *testing.T, text string) {
		b, err := parse("known.yaml", []byte(text))
		if err != nil {
			return
		}
		var written bytes.Buffer
		if err := b.write(&written); err != nil {
			t.Fatal(err)
		}
		again, err := parse("known.yaml", written.Bytes())
		if err != nil {
			t.Fatal(err, &written)
		}
		for _, e := range b.entries {
			if again.index().lookUp(e.fault) == nil || !slices.ContainsFunc(again.entries, func(other entry) bool { return other.reason == e.reason }) {
				t.Errorf("%+v is lost in:\n%s", e, &written)
			}
		}
	})
}
