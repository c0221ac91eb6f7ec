package judge

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"tracecheck/rules"
	"tracecheck/sim"
)

var (
	corrections = Settings{Rules: []string{"corrections"}}
	engineOnly  = Settings{Rules: []string{"engine"}}
)

func publicLog(t *testing.T, name string) string {
	t.Helper()
	const folder = "../../../shared/logs"
	if _, err := os.Stat(folder); err != nil {
		t.Skip("the public logs are absent")
	}
	return filepath.Join(folder, name)
}

func failuresOf(report *rules.Report, id string) []rules.Result {
	return slices.DeleteFunc(slices.Clone(report.Results), func(r rules.Result) bool { return r.Rule != id || r.Bad == 0 })
}

func TestRealCorrections(t *testing.T) {
	path := publicLog(t, "mp50_zippy_corrections.log")
	got := failuresOf(judgeFiles(t, Settings{}, path), "corrections/rate")
	if want := []int{975, 977, 978, 979, 980, 982, 983, 984}; len(got) != 1 || !slices.Equal(got[0].Lines, want) {
		t.Errorf("got %+v, want one failure on %v", got, want)
	}

	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	clients := slices.DeleteFunc(strings.SplitAfter(string(text), "\n"), func(line string) bool {
		return strings.Contains(line, "*** Server") || strings.Contains(line, "Join succeeded")
	})
	report := judgeInputs(t, corrections, []Input{{Log: TextLog("client", strings.Join(clients, ""))}})
	if got := verdictOf(report, "corrections/rate"); got != rules.Untested || report.Verdict != rules.Untested {
		t.Errorf("the client's lines alone: rate is %s and the log %s", got, report.Verdict)
	}
}

func TestCorrectionsNeverPassWithTheSwitchOff(t *testing.T) {
	report := judgeFiles(t, corrections, publicLog(t, "*.log"))
	for _, r := range report.Results {
		if r.Verdict == rules.Pass && !strings.Contains(r.Log, "zippy") {
			t.Errorf("%s passes in %s #%d", r.Rule, r.Log, r.Session)
		}
	}
	if got := failuresOf(report, "corrections/saved-moves"); len(got) != 1 || got[0].Bad != 7 || got[0].Verdict != rules.Warn {
		t.Errorf("want one warning of 7 overflows, got %+v", got)
	}
}

func TestRealFaultsAreGroupedBySite(t *testing.T) {
	report := judgeFiles(t, engineOnly, publicLog(t, "ko417_coop_mp.log"))
	for id, want := range map[string][]int{
		"engine/no-null-access": {10, 2, 2, 2, 2}, "engine/no-dropped-rpc": {268}, "engine/no-stuck-pawn": {1},
	} {
		var counts []int
		for _, r := range failuresOf(report, id) {
			for _, site := range r.Sites {
				counts = append(counts, site.Count)
			}
		}
		if !slices.Equal(counts, want) {
			t.Errorf("%s: sites of %v lines, want %v", id, counts, want)
		}
	}
}

func TestARealEnsureBeforeTheFirstSession(t *testing.T) {
	got := failuresOf(judgeFiles(t, engineOnly, publicLog(t, "en57_formation_pipes.log")), "engine/no-ensure")
	if len(got) != 1 || got[0].Session != 0 || !slices.Equal(got[0].Lines, []int{1988}) {
		t.Errorf("got %+v", got)
	}
}

func TestARealAutomationRunPasses(t *testing.T) {
	report := judgeFiles(t, engineOnly, publicLog(t, "auto56_dungeon.log"))
	if report.Verdict != rules.Pass || verdictOf(report, "engine/tests-pass") != rules.Pass {
		t.Errorf("got %+v", report.Rules)
	}
}

func TestKnownSitesAreExcused(t *testing.T) {
	const log = `LogPlayLevel: Creating play world package: /Game/UEDPIE_0_House
LogNet: Warning: No owning connection for actor BP_Door_C_2. Function ServerOpen will not be processed.
LogNet: Warning: No owning connection for actor BP_Door_C_31. Function ServerOpen will not be processed.
LogNet: Warning: No owning connection for actor BP_Lamp_C_0. Function Switch On will not be processed.
LogPlayLevel: Shutting down PIE online subsystems
`
	for known, want := range map[string][]rules.Group{
		"":                   {{Name: "BP_Door_C @ ServerOpen", Count: 2, FirstLine: 2}, {Name: "BP_Lamp_C @ Switch On", Count: 1, FirstLine: 4}},
		"ServerOpen":         {{Name: "BP_Lamp_C @ Switch On", Count: 1, FirstLine: 4}},
		"ServerOpen,BP_Lamp": nil,
	} {
		s := Settings{Rules: engineOnly.Rules, Set: []string{"engine.known_sites=" + known}}
		report := judgeInputs(t, s, []Input{{Log: TextLog("log", log)}})
		var got []rules.Group
		for _, r := range failuresOf(report, "engine/no-dropped-rpc") {
			for _, site := range r.Sites {
				got = append(got, rules.Group{Name: site.Name, Count: site.Count, FirstLine: site.FirstLine})
			}
		}
		if !reflect.DeepEqual(got, want) || (report.Verdict == rules.Pass) != (want == nil) {
			t.Errorf("known %q: %s with %+v", known, report.Verdict, got)
		}
	}
}

func TestAStrayWarningInAStairLogSelectsNoOtherPack(t *testing.T) {
	log := simulate(t, sim.Defaults("stairs")) + `LogNetPlayerMovement: Warning: *** Server: Error for BP_Hero_C_1 at Time=1.000 is 99.000
LogNetPlayerMovement: Warning: CreateSavedMove: Hit limit of 96 saved moves
LogScript: Warning: Accessed None trying to read property Door
LogRep: Error: ReceivedRPC: RPC_GetLastFailedReason: ServerFire_Validate
LogWeapon: Warning: Invalid shot angle
LogPlayerCameraManager: Warning: ClientCameraPosition 2e6 0 0 doesn't fit in FVector_NetQuantize for ServerUpdateCamera, capping
`
	report := judgeInputs(t, Settings{}, []Input{{Log: TextLog("log", log)}})
	if slices.ContainsFunc(report.Rules, func(r rules.Rule) bool { return !strings.HasPrefix(r.ID, "stairs/") }) || report.Verdict != rules.Pass {
		t.Errorf("%s with %+v", report.Verdict, report.Rules)
	}
}
