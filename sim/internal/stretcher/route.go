package stretcher

import "tracecheck/sim/internal/stage"

// A leg is what the two players do for a while. Carrier 0 is in front.
type leg struct {
	seconds  float64
	forward  [2]float64 // cm/s along the line from the back carrier to the front one
	sideways [2]float64 // cm/s across that line
	look     float64    // degrees a second that the cameras turn
	manual   float64    // degrees a second of the turn key
	handDiff float64    // cm by which the front hands are higher
	blocked  bool       // a wall keeps the furniture from turning
}

// route is a player's way through the checks, with a rest after each so that tows can end.
func route(r *stage.Rand, speed float64) []leg {
	side := 1.0
	if r.Chance(0.5) {
		side = -1
	}
	legs := []leg{
		// A gentle corner, looking around.
		{seconds: r.Between(1.6, 2.2), forward: [2]float64{speed, speed}, sideways: [2]float64{float64(side * 40), float64(-side * 40)}, look: r.Between(30, 60)},
		// The front carrier walks off alone, and then in a curve.
		{seconds: r.Between(0.8, 1.2), forward: [2]float64{speed, 0}},
		{seconds: r.Between(1.6, 2.2), forward: [2]float64{speed, 0}, sideways: [2]float64{float64(side * 90), 0}},
		// The back carrier eases the furniture into the front one.
		{seconds: r.Between(0.6, 0.9), forward: [2]float64{0, 45}},
		{seconds: r.Between(0.6, 0.9), manual: float64(side * r.Between(20, 30))},
		// They spin faster than the furniture can turn, and then try to turn it against a wall.
		{seconds: r.Between(2, 2.4), sideways: [2]float64{float64(side * 260), float64(-side * 260)}},
		{seconds: r.Between(0.7, 0.9), sideways: [2]float64{float64(side * 35), float64(-side * 35)}, blocked: true},
		{seconds: 2, handDiff: float64(side * r.Between(110, 150))},
	}
	var withRests []leg
	for _, l := range legs {
		withRests = append(withRests, l, leg{seconds: r.Between(1.2, 1.6)})
	}
	return withRests
}
