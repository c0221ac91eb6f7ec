package main

import (
	"testing"
	"time"

	"tracecheck/sim"
)

// A short form of the manual's table: few seeds, so no miss is allowed.
func TestEachStairBugTripsItsRuleAndTheFixedBuildDoesNot(t *testing.T) {
	const seeds = 5
	scene, err := sim.Find("stairs")
	if err != nil {
		t.Fatal(err)
	}
	counts, err := newCounter(t.Context(), scene.Name, seeds)
	if err != nil {
		t.Fatal(err)
	}
	count := func(c column, bugs, with []string) outcome {
		out, err := counts.count(t.Context(), c.options(scene.Name, bugs, with))
		if err != nil {
			t.Fatal(err)
		}
		return out
	}
	everyFrame, throttled := column{60, 0}, column{60, 500 * time.Millisecond}
	for _, c := range []column{everyFrame, throttled} {
		if out := count(c, nil, nil); out.proven != seeds {
			t.Errorf("%v: the fixed build gives %+v", c, out)
		}
	}
	for _, bug := range scene.Bugs {
		if out := count(everyFrame, []string{bug.Name}, bug.With); out.tripped[bug.Rule] != seeds {
			t.Errorf("%s gives %+v, want %s in every run", bug.Name, out, bug.Rule)
		}
		if out := count(everyFrame, nil, bug.With); out.failed+out.tripped[bug.Rule] > 0 {
			t.Errorf("the course of %s gives %+v without the bug", bug.Name, out)
		}
	}
}
