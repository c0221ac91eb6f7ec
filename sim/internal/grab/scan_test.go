package grab

import (
	"testing"

	"tracecheck/sim/internal/stage"
)

func TestEachStationShowsItsBug(t *testing.T) {
	want := []struct {
		bug           build
		fixed, faulty string
	}{
		{build{pivotAngle: true}, "accepted", "behind"},
		{build{noPointBlank: true}, "accepted", "behind"},
		{build{noFloorCheck: true}, "underfoot", "accepted"},
		{build{pawnsBlock: true}, "accepted", "hidden"},
		{build{pivotRay: true}, "accepted", "hidden"},
		{build{}, "hidden", "hidden"},
	}
	for seed := range uint64(20) {
		for i, s := range stations(stage.NewRand(seed, "test")) {
			floor := (&visit{station: s}).floorAt(0)
			fixed, faulty := build{}.scan(s, stage.Vec{}, floor), want[i].bug.scan(s, stage.Vec{}, floor)
			if fixed.result != want[i].fixed || faulty.result != want[i].faulty {
				t.Errorf("seed %d, %s: got %+v fixed and %+v faulty", seed, s.name, fixed, faulty)
			}
		}
	}
}
