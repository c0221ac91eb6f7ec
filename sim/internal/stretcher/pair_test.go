package stretcher

import (
	"math"
	"testing"
)

const dt = 1.0 / 60

func through(b build, legs ...leg) (p *pair, fastestTow float64) {
	p = newPair(b, 200)
	for _, l := range legs {
		for range int(math.Round(l.seconds / dt)) {
			f := p.step(l, dt)
			fastestTow = max(fastestTow, f.tows[0].speed, f.tows[1].speed)
		}
	}
	return p, fastestTow
}

func TestEachBugMovesItsFigure(t *testing.T) {
	var (
		rest    = leg{seconds: 2}
		walkOff = leg{seconds: 1, forward: [2]float64{200, 0}}

		yaw   = func(p *pair, _ float64) float64 { return p.yaw }
		lead  = func(p *pair, _ float64) float64 { return p.intent - p.yaw }
		drift = func(p *pair, _ float64) float64 { return p.carriers[1].anchor.Minus(p.carriers[1].grabbed).Len() }
	)
	type band struct{ from, to float64 }
	for name, c := range map[string]struct {
		bug           build
		legs          []leg
		figure        func(*pair, float64) float64
		fixed, faulty band
	}{
		"looking around": {build{cameraYaw: true}, []leg{{seconds: 1, look: 30}}, yaw, band{0, 0}, band{29, 31}},
		"manual turn":    {build{manualUndone: true}, []leg{{seconds: 1, manual: 10}, rest}, yaw, band{9.9, 10.1}, band{-0.1, 0.1}},
		"spin":           {build{windUp: true}, []leg{{seconds: 0.5, sideways: [2]float64{600, -600}}}, lead, band{0, 45.01}, band{46, 180}},
		"against a wall": {build{noBlockedReset: true}, []leg{{seconds: 0.5, sideways: [2]float64{35, -35}, blocked: true}}, lead, band{0, 0}, band{9, 11}},
		"drift":          {build{equalRadii: true}, []leg{walkOff, rest}, drift, band{0, 0.5}, band{30, 300}},
		"tow speed":      {build{instantTow: true}, []leg{walkOff}, func(_ *pair, v float64) float64 { return v }, band{416, 450}, band{2900, 3001}},
		"standing partner": {
			build{noWeightCap: true}, []leg{{seconds: 0.2, forward: walkOff.forward}},
			func(p *pair, _ float64) float64 { return p.at.X }, band{39, 40}, band{18, 22},
		},
		"tilt": {build{noTiltClamp: true}, []leg{{seconds: 2, handDiff: 200}}, func(p *pair, _ float64) float64 { return p.tilt }, band{19.9, 20}, band{44, 45}},
	} {
		fixed, faulty := c.figure(through(build{}, c.legs...)), c.figure(through(c.bug, c.legs...))
		if fixed < c.fixed.from || fixed > c.fixed.to || faulty < c.faulty.from || faulty > c.faulty.to {
			t.Errorf("%s: got %.2f fixed and %.2f faulty, want %v and %v", name, fixed, faulty, c.fixed, c.faulty)
		}
	}
}

func TestADragRestsOnTheFloorAndARiseFreesIt(t *testing.T) {
	fixed, doubled := drag{halfLength: 100}, drag{build: build{doubleTilt: true}, halfLength: 100}
	for range 180 {
		fixed.step(dt)
		doubled.step(dt)
	}
	if math.Abs(fixed.bottomZ-floorZ-1) > 0.01 || math.Abs(doubled.bottomZ-floorZ-25.19) > 0.01 {
		t.Errorf("bottoms at %.2f and %.2f", fixed.bottomZ, doubled.bottomZ)
	}
	if r := fixed.release(8); r.steps != 3 || r.depthAfter != 0 {
		t.Errorf("got %+v", r)
	}
}
