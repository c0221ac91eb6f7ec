package pack

import (
	"strings"
	"testing"

	"tracecheck/rules"
)

// FuzzParse holds that any file gives a pack, or an error in which every line names the file.
func FuzzParse(f *testing.F) {
	f.Add("pack: a\nparams: {n: 1s, l: [x]}\nsignals: {s: {template: '{x:number} y', fields: {m: [A, B]}}}\nrules: [{id: r, measure: x, at_most: $n}]\n")
	f.Add("pack: a\nsignals: {s: &s {tag: T}, t: {<<: *s}}\nepisodes: {e: {of: s, gap: 1s}}\nrules: [{id: r, of: t, during: e, checks: [{never: x}]}]\n")
	f.Add("a: &a [*a]\nrules: *a\n")
	for _, name := range []string{"camera", "carry"} {
		text, _ := rules.Builtin(name)
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		p, err := Parse("my.yaml", []byte(text))
		if err == nil {
			if !IsName(p.Name.Text) || len(p.Signals)+len(p.Rules) == 0 {
				t.Fatalf("accepted a pack called %q with %d signals and %d rules", p.Name.Text, len(p.Signals), len(p.Rules))
			}
			return
		}
		for line := range strings.Lines(err.Error()) {
			if !strings.HasPrefix(line, "my.yaml:") {
				t.Fatalf("an error with no place: %q", line)
			}
		}
	})
}
