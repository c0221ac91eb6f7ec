package store

import (
	"os"
	"path/filepath"
	"testing"

	"tracecheck/ingest"
	"tracecheck/internal/engine"
	"tracecheck/internal/judge"
	"tracecheck/internal/logcopy"
	"tracecheck/rules"
)

func ingestAll(t *testing.T, at Location, paths ...string) {
	t.Helper()
	plan, err := judge.Prepare(t.Context(), judge.Settings{})
	must(t, err)
	found := ingest.Find(paths, nil)
	defer found.Close()
	report, err := at.Ingest(t.Context(), plan, found, "")
	if must(t, err); len(report.Errors) > 0 {
		t.Fatal(report.Errors)
	}
}

// The last release stored this sample from the baseline's two test logs, a crash folder with its log, and another crash.
func TestAReleasedDatabaseKeepsItsVerdictsAndGainsFaults(t *testing.T) {
	t.Parallel()
	at := sample(t, "faults-format-2")
	plan, err := judge.Prepare(t.Context(), judge.Settings{Rules: []string{"engine"}})
	must(t, err)
	var copies logcopy.Copies
	defer copies.Close()
	_, run, err := at.JudgeAll(t.Context(), plan, &copies)
	must(t, err)
	failed := map[int]map[string]bool{}
	for _, r := range run.Report.Results {
		if failed[r.LogID] == nil {
			failed[r.LogID] = map[string]bool{}
		}
		failed[r.LogID][r.Rule] = failed[r.LogID][r.Rule] || r.Verdict == "fail"
	}
	for id, crashed := range map[int]bool{1: false, 2: true, 3: true, 4: true, 5: false} {
		if failed[id]["engine/no-crash"] != crashed {
			t.Errorf("log %d: no-crash failed is not %v", id, crashed)
		}
		for _, rule := range []string{"no-ensure", "no-null-access", "no-dead-reference", "no-script-error", "no-dropped-rpc", "no-stuck-pawn", "tests-pass"} {
			if failed[id]["engine/"+rule] == crashed {
				t.Errorf("log %d: %s failed is %v", id, rule, crashed)
			}
		}
	}
	const query = `SELECT (SELECT string_agg(log_id || split_part(site, ' @ ', 2), '/' ORDER BY log_id) FROM faults WHERE kind = 'crash'),
		(SELECT count(DISTINCT site) FROM faults WHERE kind = 'null'), (SELECT count(*) FROM tests)`
	for _, when := range []string{"as it was", "once it is brought up to date"} {
		if got := answer(t, at, query); got != "3AWinch::Pull/4ADoor::Open,1,4" {
			t.Errorf("%s, it holds %s", when, got)
		}
		must(t, at.write(t.Context(), func(*file) error { return nil }))
	}
}

func TestCopiesThatAreStoredApartCountOnce(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	write := func(name, text string) string {
		path := filepath.Join(dir, name)
		must(t, os.MkdirAll(filepath.Dir(path), 0o777))
		must(t, os.WriteFile(path, []byte(text), 0o644))
		return path
	}
	const start = "[2026.03.01-03.00.00:000][  1]LogAutomationController: Error: Test Completed. Result={Fail} Name={Swim} Path={Game.Swim}\n" +
		"[2026.03.01-03.00.01:000][  2]LogGame: Error: No key\n"
	log := write("Saved/Logs/Game.log", start+"[2026.03.01-03.00.02:000][  3]LogGame: Error: No door\n")
	write("Saved/Crashes/UECC-A/Game.log", start)
	write("Saved/Crashes/UECC-A/CrashContext.runtime-xml", "<CrashType>Crash</CrashType><ErrorMessage>Fatal error!</ErrorMessage>")
	report := write("Report/index.json", `{"reportCreatedOn": "2026.03.01-12.00.00", "tests": [{"fullTestPath": "Game.Swim", "state": "Fail"}]}`)
	saved, crashes := filepath.Join(dir, "Saved"), filepath.Join(dir, "Saved/Crashes")
	for name, calls := range map[string][]string{"apart": {report, crashes, log}, "together, then without the crash folder": {saved, report, log}} {
		at := Location{Path: filepath.Join(t.TempDir(), "a.duckdb")}
		for _, path := range calls {
			ingestAll(t, at, path)
		}
		got := answer(t, at, "SELECT string_agg(kind, '/' ORDER BY kind), sum(count), (SELECT count(*) FROM tests) FROM faults")
		if got != "crash/error/error/test,4,1" {
			t.Errorf("%s: %s", name, got)
		}
	}
}

func TestALogThatGrowsKeepsItsCrashReport(t *testing.T) {
	t.Parallel()
	at := Location{Path: filepath.Join(t.TempDir(), "a.duckdb")}
	var copies logcopy.Copies
	defer copies.Close()
	ensure, crash := &engine.CrashReport{Type: "Ensure", Message: "Rope"}, &engine.CrashReport{Type: "Crash", Message: "Fatal error!"}
	for i, report := range []*engine.CrashReport{ensure, nil, crash, crash.With(ensure), nil} {
		log := textLog("/Game.log", linesOf(min(i+1, 3)))
		log.CrashReport = report
		snap, err := takeSnapshot(t.Context(), &copies, log, "")
		must(t, err)
		must(t, at.addAll(t.Context(), []*Snapshot{snap}, make([]*rules.Stored, 1)))
	}
	if got := answer(t, at, "SELECT log_id, kind, count FROM faults ORDER BY kind"); got != "1,crash,1 1,ensure,1" {
		t.Error(got)
	}
}
