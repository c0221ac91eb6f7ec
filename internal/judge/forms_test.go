package judge

import (
	"fmt"
	"strings"
	"testing"

	"tracecheck/internal/pack"
	"tracecheck/rules"
)

var forms = Settings{Rules: []string{"testdata/forms.yaml"}}

func TestEveryFormOfRule(t *testing.T) {
	plan, err := Prepare(t.Context(), forms)
	if err != nil {
		t.Fatal(err)
	}
	tests, err := TestExamples(t.Context(), plan.packs[0], forms)
	if err != nil {
		t.Fatal(err)
	}
	for _, test := range tests {
		if test.Problems != nil {
			t.Errorf("%s: %v", test.Rule, test.Problems)
		}
	}
}

func TestAFailingExampleMustFailItsOwnCheck(t *testing.T) {
	p, err := pack.Parse("own.yaml", []byte(`
pack: own
signals: {move: {tag: Move, fields: {speed: speed}}}
rules: [{id: speed, checks: [{name: slow, always: speed > 0}, {name: fast, always: speed < 9}]}]
examples:
  speed/slow: {fail: "[Move] speed=0"}
  speed/fast: {fail: "[Move] speed=0"}`))
	if err != nil {
		t.Fatal(err)
	}
	tests, err := TestExamples(t.Context(), p, Settings{})
	if err != nil {
		t.Fatal(err)
	}
	if problems := tests[0].Problems; len(problems) != 1 || !strings.Contains(problems.Error(), "not its check fast") {
		t.Errorf("the problems are: %v", problems)
	}
}

// A series with many episodes is cut into many slots, and one with few into few.
func TestManyEpisodesJudgeAsFew(t *testing.T) {
	for _, jumps := range []int{3, 5000} {
		var log strings.Builder
		for i := range jumps {
			mode := "Fall"
			if i == jumps-2 {
				mode = "Walk"
			}
			fmt.Fprintf(&log, "[Move] speed=1 Walk\n[Event] Jump\n[Move] speed=1 %s\n[Move] Other_1 speed=1 Walk\n[Event] Land\n", mode)
		}
		for _, r := range judgeTexts(t, forms, log.String()).Results {
			if r.Rule == "forms/holds" && (r.Verdict != rules.Fail || r.Judged != jumps || fmt.Sprint(r.Lines) != fmt.Sprint([]int{5*(jumps-2) + 3})) {
				t.Errorf("%d jumps: %s, with %d lines judged and %v bad", jumps, r.Verdict, r.Judged, r.Lines)
			}
		}
	}
}
