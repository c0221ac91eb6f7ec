package judge

import (
	"testing"
	"time"

	"tracecheck/rules"
	"tracecheck/sim"
)

// Steady plays of a few seeds, so no miss is allowed. The command internal/tools/rates measures the other styles.
func TestEachStairBugTripsItsRuleAndTheFixedBuildDoesNot(t *testing.T) {
	t.Parallel()
	scene, err := sim.Find("stairs")
	if err != nil {
		t.Fatal(err)
	}
	var fixed, broken, repaired []playedScene
	for seed := uint64(1); seed <= 5; seed++ {
		fixed = append(fixed, playedScene{seed: seed})
		for _, bug := range scene.Bugs {
			broken = append(broken, playedScene{bug, seed})
			if bug.With != nil {
				repaired = append(repaired, playedScene{sim.Bug{Rule: bug.Rule, With: bug.With}, seed})
			}
		}
	}
	everyFrame := sim.Options{Scene: scene.Name, FPS: 60}
	throttled := sim.Options{Scene: scene.Name, FPS: 60, Throttle: 500 * time.Millisecond}
	for _, o := range []sim.Options{everyFrame, throttled} {
		report := judgePlays(t, o, fixed)
		for i, p := range fixed {
			if miss := missIn(report, i+1, p.bug); miss != "" {
				t.Errorf("the fixed build, seed %d, throttle %v: %s", p.seed, o.Throttle, miss)
			}
		}
	}

	tripped := make([]bool, len(broken))
	for _, r := range judgePlays(t, everyFrame, broken).Results {
		if r.Rule == broken[r.LogID-1].bug.Rule && r.Verdict.Broken() {
			tripped[r.LogID-1] = true
		}
	}
	for i, p := range broken {
		if !tripped[i] {
			t.Errorf("%s, seed %d, does not trip %s", p.bug.Name, p.seed, p.bug.Rule)
		}
	}
	for _, r := range judgePlays(t, everyFrame, repaired).Results {
		if p := repaired[r.LogID-1]; r.Verdict == rules.Fail || r.Rule == p.bug.Rule && r.Verdict.Broken() {
			t.Errorf("the course %v, seed %d, trips %s without a bug", p.bug.With, p.seed, r.Rule)
		}
	}
}
