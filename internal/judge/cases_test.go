package judge

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"tracecheck/ingest"
	"tracecheck/rules"
)

const cases = "../../fixtures/cases/"

func judgeInputs(t testing.TB, s Settings, inputs []Input) *rules.Report {
	t.Helper()
	plan, err := Prepare(t.Context(), s)
	if err != nil {
		t.Fatal(err)
	}
	report, err := plan.Report(t.Context(), inputs)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func judgeFiles(t testing.TB, s Settings, args ...string) *rules.Report {
	t.Helper()
	found := ingest.Find(args, nil)
	defer found.Close()
	if found.Errors != nil {
		t.Fatal(found.Errors)
	}
	return judgeInputs(t, s, Inputs(found.Logs))
}

func verdictOf(report *rules.Report, id string) rules.Verdict {
	return report.Rules[slices.IndexFunc(report.Rules, func(r rules.Rule) bool { return r.ID == id })].Verdict
}

var stairs = Settings{Rules: []string{"stairs"}}

func TestStairCases(t *testing.T) {
	table, err := os.ReadFile(cases + "stairs/EXPECTED.tsv")
	if err != nil {
		t.Fatal(err)
	}
	rows := strings.Split(strings.TrimSpace(string(table)), "\n")
	header := strings.Split(rows[0], "\t")
	for _, row := range rows[1:] {
		want := strings.Split(row, "\t")
		t.Run(want[0], func(t *testing.T) {
			t.Parallel()
			report := judgeFiles(t, stairs, cases+"stairs/"+want[0])
			for i := 1; i <= 6; i++ {
				if got := verdictOf(report, "stairs/"+header[i]); want[i] != "-" && string(got) != want[i] {
					t.Errorf("%s is %s, want %s", header[i], got, want[i])
				}
			}
			if got := fmt.Sprint(report.Verdict.ExitCode()); got != want[7] {
				t.Errorf("exit %s, want %s: %s", got, want[7], want[8])
			}
		})
	}
}

func TestSavedForms(t *testing.T) {
	report := judgeFiles(t, Settings{}, cases+"saved-forms")
	passes := map[string]int{}
	for _, result := range report.Results {
		if slices.ContainsFunc(report.Rules, func(r rules.Rule) bool { return r.ID == result.Rule && r.Required }) && result.Verdict == rules.Pass {
			passes[result.Log]++
		}
	}
	for _, log := range report.Logs {
		if passes[log.Path] != 6 {
			t.Errorf("%s passes %d rules, want 6", log.Path, passes[log.Path])
		}
	}
	if report.Verdict != rules.Pass || len(report.Logs) != 14 {
		t.Errorf("%d logs are %s: %v", len(report.Logs), report.Verdict, report.Unproven)
	}
}

func TestSessionChoice(t *testing.T) {
	for _, c := range []struct {
		file, session string
		want          rules.Verdict
	}{
		{"two-sessions", "last", rules.Pass}, {"two-sessions", "last:2", rules.Fail}, {"two-sessions", "2", rules.Pass},
		{"two-sessions", "1-2", rules.Fail}, {"two-sessions", "3", rules.Error}, {"two-sessions", "since-change", rules.Fail},
		{"tuned-between", "since-change", rules.Pass}, {"tuned-between", "last", rules.Untested}, {"all-six-pass", "last", rules.Pass},
	} {
		if got := judgeFiles(t, Settings{Session: c.session}, cases+"stairs/"+c.file+".log"); got.Verdict != c.want {
			t.Errorf("%s with --session %s is %s, want %s", c.file, c.session, got.Verdict, c.want)
		}
	}
}

func TestNoRealLogPassesTheStairPack(t *testing.T) {
	files, _ := filepath.Glob("../../../shared/logs/*.log")
	if len(files) == 0 {
		t.Skip("the real logs are not beside the checkout")
	}
	report := judgeFiles(t, stairs, files...)
	for _, rule := range report.Rules {
		if rule.Verdict != rules.Untested {
			t.Errorf("%s is %s", rule.ID, rule.Verdict)
		}
	}
	if report.Verdict != rules.Untested {
		t.Errorf("the report is %s: %v", report.Verdict, report.Errors)
	}
}
