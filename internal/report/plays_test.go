package report

import (
	"testing"

	"tracecheck/internal/lang"
	"tracecheck/rules"
)

func TestASideWithNoLinesPassesOnlyIfTheOtherDoes(t *testing.T) {
	const hint = "judged with server.log#0"
	for theirs, want := range map[rules.Verdict]rules.Verdict{rules.Pass: rules.Pass, rules.Fail: rules.Untested} {
		x := NewIndex(&rules.Report{
			Rules: []rules.Rule{{ID: "sync/arrives", Required: true}},
			Plays: []rules.Play{{Members: []rules.Member{{Log: "server.log", LogID: 1}, {Log: "client.log", LogID: 2}}}},
			Results: []rules.Result{
				{LogID: 1, Rule: "sync/arrives", Verdict: theirs},
				{LogID: 2, Rule: "sync/arrives", Verdict: rules.Untested, Hint: hint, JudgedWith: &rules.Member{Log: "server.log", LogID: 1}},
			},
		}, lang.English)
		if got, words := x.SessionVerdict(2, Part{}); got != want || words != hint {
			t.Errorf("beside %s, the client's row is %s %q", theirs, got, words)
		}
	}
}
