package signals

import (
	"os"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"tracecheck/ingest"
	"tracecheck/internal/pack"
	"tracecheck/internal/seeded"
)

// readers returns a matcher for each way to read the number after "Speed", by name.
func readers(t rapid.TB) map[string]*Matcher {
	all := map[string]*Matcher{"--expect": expecting(t, "Speed < 1")}
	for name, signal := range map[string]string{
		"a field":            "{category: LogTemp, fields: {v: Speed}}",
		"a hole":             `{template: "Speed {v:number}"}`,
		"a hole before text": `{template: "Speed {v:number}{_}"}`,
	} {
		p, err := pack.Parse("forms.yaml", []byte("{pack: forms, signals: {s: "+signal+"}, rules: [{id: r, measure: v, at_most: 1}]}"))
		if err != nil {
			t.Fatal(err)
		}
		all[name] = NewMatcher(Of(p))
	}
	return all
}

func TestEveryReaderReadsEachFormAlike(t *testing.T) {
	all := readers(t)
	table, err := os.ReadFile("../../fixtures/cases/values.tsv")
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range strings.Split(strings.TrimSpace(string(table)), "\n")[1:] {
		form, want, _ := strings.Cut(strings.TrimSpace(row), "\t")
		for name, m := range all {
			for range 3 { // the third time, the grammar knows the layout
				m.startLog()
				if got := firstValue(m, "Speed "+form, false); got != want {
					t.Errorf("%s of %q: got %s, want %s", name, form, got, want)
					break
				}
			}
		}
	}
}

func TestAFieldKeepsToOneUnit(t *testing.T) {
	for _, c := range [][3]string{
		{"900 MiB", "3.5 GiB", refused}, {"900 MB", "3.5 Mb", refused}, {"900 MiB", "3.5 gibibytes", refused}, {"3.5 gibibytes", "900 MiB", refused},
		{"80 ms", "2 min", refused}, {"5 frames", "2 s", refused}, {"900pts", "2lvl", refused}, {"80 ms", "50%", refused},
		{"80 ms", "2 msec", "2"}, {"80 ms", "2", "2"}, {"1st", "2nd", "2"}, {"900 fast", "2 slow", "2"},
	} {
		for name, m := range readers(t) {
			firstValue(m, "Speed "+c[0], false)
			if got := firstValue(m, "Speed "+c[1], false); got != c[2] {
				t.Errorf("%s of %q after %q: got %s, want %s", name, c[1], c[0], got, c[2])
			}
		}
	}
}

// Any sign between two numbers either is known to part them, or makes the first unreadable.
func TestAnUnknownSignIsNoEnd(t *testing.T) {
	all := readers(t)
	seeded.Check(t, func(t *rapid.T) {
		sign := string(rapid.SliceOfN(rapid.SampledFrom([]rune("*+^×÷±∓⇨▶←↔⋅∗≈⊕`")), 1, 2).Draw(t, "sign"))
		gap := rapid.SampledFrom([]string{"", " "}).Draw(t, "gap")
		if sign == "**" && gap != "" {
			return // a banner
		}
		e := ingest.Entry{}
		e.Category, e.Message = "LogTemp", strings.Join([]string{"Speed 950", sign, "2"}, gap)
		for name, m := range all {
			if hits, _ := m.Match(&e); len(hits) != 1 || hits[0].Outcome != Unreadable {
				t.Fatalf("%s does not refuse %q", name, e.Message)
			}
		}
	})
}
