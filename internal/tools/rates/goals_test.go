package main

import (
	"fmt"
	"testing"

	"tracecheck/rules"
	"tracecheck/sim"
)

func TestTheTablesCountWrongVerdicts(t *testing.T) {
	good, slow := build{"fixed", fixed}, build{"slow-follow", slowFollow}
	plays := []play{
		{build: good, verdict: rules.Pass},
		{build: good, verdict: rules.Pass, logging: 1},
		{build: good, verdict: rules.Fail, style: "stand", seed: 4, because: []string{"lift-holds"}},
		{build: good, verdict: rules.Untested, style: "stand", seed: 4, because: []string{"lift-lag"}, logging: 1},
		{build: slow, verdict: rules.Fail},
		{build: slow, verdict: rules.Pass, style: "steady", seed: 1, logging: 1},
	}
	for got, want := range map[string]string{
		fmt.Sprint(goalTable(plays)[1:]): "[[The fixed build fails 50.0 / 0.0 2] [The fixed build is not passed 50.0 / 50.0 2] " +
			"[Slow follow passes 0.0 / 100.0 1] [A broken build is not failed 0.0 / 100.0 1]]",
		fmt.Sprint(breakdown(plays)[1:]): "[[fixed stand fail lift-holds 1 (seed 4) 0] [fixed stand untested lift-lag 0 1 (seed 4)] " +
			"[slow-follow steady pass  0 1 (seed 1)]]",
	} {
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

// A name that the scene has lost would be played as the fixed build.
func TestEveryBrokenBuildIsABugOrAPreset(t *testing.T) {
	scene, err := sim.Find(sceneName)
	if err != nil {
		t.Fatal(err)
	}
	for _, b := range builds {
		if o := (sweep{scene: scene}).options(play{build: b}); (o.Preset == "" && o.Bugs == nil) != (b.kind == fixed) {
			t.Errorf("%s is played as %+v", b.name, o)
		}
	}
}
