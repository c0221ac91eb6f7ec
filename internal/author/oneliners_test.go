package author

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"tracecheck/ingest"
	"tracecheck/internal/judge"
	"tracecheck/internal/lang"
	"tracecheck/internal/pack"
)

var everyKind = pack.OneLiners{
	Must:  []string{"Match started", "시작: {이름} #1"},
	Never: []string{"Match started", "nan", `"quoted" \ 'text'`},
	Expect: []string{
		"LogGame: count(*) = 1 where contains(message, 'Match started')", "Net: avg(ping) <= 100", "Net: median(ping) <= 100",
		"Net: p95(ping) < 200ms", "*: not contains(message, 'NaN')", "session: fps_low >= 30",
		"LogTemp: team <> previous(team) among kind = 'End'", "LogTemp: team <> previous(team) where kind = 'End'",
		"Odd: limit <= 5 and line < 9 where side = 'server'", "Odd: HP (nth 2) > (number 1)", "Odd: Armed", "Odd: (word) = 'Walk'",
		"(no category): 제거 속도 <= 80",
	},
}

const oddLines = `LogTemp: [Odd] limit=5 line=1 HP=1 HP=9 | Walk | Armed=true
LogTemp: [Odd] limit=6 line=1 HP=1 HP=2 | Run | Armed=false
LogTemp: [Odd] limit=1,250 line=1
LogTemp: [Net] ping=1 s
`

// The written pack must judge the order cases, and lines that need each way of reading a label, as the one-liners do.
func TestAWrittenPackJudgesAsItsOneLiners(t *testing.T) {
	logs := []ingest.Log{judge.TextLog("odd", oddLines), judge.TextLog("bare", "제거 속도 81\n")}
	names, _ := filepath.Glob("../../fixtures/cases/faults/order/*.log")
	for _, name := range names {
		text, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		logs = append(logs, judge.TextLog(name, string(text)))
	}
	p, err := everyKind.Pack()
	if err == nil {
		err = AddExamples(t.Context(), p, logs)
	}
	if err != nil {
		t.Fatal(err)
	}
	file, text := filepath.Join(t.TempDir(), "kept.yaml"), WritePack(lang.English, "kept", "kept.yaml", p)
	if err := os.WriteFile(file, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	written, err := pack.Load(file)
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	want, got := verdicts(t, p, logs), verdicts(t, written, logs)
	if len(want) != len(got) || len(want) < 10*len(p.Rules) {
		t.Errorf("the one-liners give %d results, and the pack %d", len(want), len(got))
	}
	for i := range min(len(want), len(got)) {
		if want[i] != got[i] {
			t.Errorf("the one-liners give %s, but the pack gives %s", want[i], got[i])
		}
	}
	tests, err := judge.TestExamples(t.Context(), written, judge.Settings{})
	if err != nil {
		t.Fatal(err)
	}
	for _, test := range tests {
		if test.Problems != nil && test.Rule != "kept/fps-low" { // no few lines show a frame rate
			t.Errorf("%s: %v", test.Rule, test.Problems)
		}
	}
}

func verdicts(t *testing.T, p *pack.Pack, logs []ingest.Log) (all []string) {
	t.Helper()
	plan, err := judge.Prepare(t.Context(), judge.Settings{}, p)
	if err != nil {
		t.Fatal(err)
	}
	report, err := plan.Report(t.Context(), judge.Inputs(logs))
	if err != nil {
		t.Fatal(err)
	}
	for _, r := range report.Results {
		all = append(all, fmt.Sprintln(r.Log, r.Session, filepath.Base(r.Rule), r.Verdict, r.Judged, r.Lines))
	}
	for _, u := range report.Unreadable {
		all = append(all, fmt.Sprintln("unreadable", u.LogID, u.Line))
	}
	return all
}
