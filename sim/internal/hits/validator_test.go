package hits

import (
	"testing"

	"tracecheck/sim/internal/stage"
)

func TestEachCheckRefusesItsOwnForgery(t *testing.T) {
	const now = 10.0
	strafer := target{distance: 1000, sway: 300, period: 4}
	at := func(stamp, aside float64) claim {
		return claim{stamp: stamp, hit: strafer.at(stamp).Plus(stage.Vec{Y: aside}), hitZ: centreZ, pellets: 1}
	}
	turned, loaded := at(9.8, 0), at(9.8, 0)
	turned.viewYaw, loaded.pellets = 90, maxPellets+1
	for name, c := range map[string]struct {
		claim         claim
		lastShot      float64
		bug           build
		fixed, faulty outcome
	}{
		"old":        {at(9, 0), 0, build{noWindow: true}, ignored, accepted},
		"future":     {at(11, 0), 0, build{validateKicks: true}, ignored, kicked},
		"turned":     {turned, 0, build{noAngle: true}, badAngle, accepted},
		"wide":       {at(9.8, 38), 0, build{noBox: true}, ignored, accepted},
		"pellets":    {loaded, 0, build{noPellets: true}, ignored, accepted},
		"rapid":      {at(9.8, 0), 9.9, build{noRate: true}, ignored, accepted},
		"lagged":     {at(9.8, 0), 0, build{noRewind: true}, accepted, ignored},
		"grazing":    {at(9.8, 36), 0, build{noLeeway: true}, accepted, ignored},
		"just early": {at(9.8, 0), 9.76, build{noLeeway: true}, accepted, ignored},
	} {
		fixed, faulty := validator{build{}, strafer, c.lastShot}, validator{c.bug, strafer, c.lastShot}
		if a, b := fixed.judge(c.claim, now).outcome, faulty.judge(c.claim, now).outcome; a != c.fixed || b != c.faulty {
			t.Errorf("%s: got %d fixed and %d faulty, want %d and %d", name, a, b, c.fixed, c.faulty)
		}
	}
}
