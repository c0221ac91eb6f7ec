package hits

import (
	"math"

	"tracecheck/sim/internal/stage"
)

const (
	maxRewind    = 0.4 // s
	minViewDot   = 0.7
	boxLeeway    = 1.1
	maxPellets   = 8
	fireInterval = 0.25 // s
	rateLeeway   = 0.9
)

// The half sizes of the target's box, and the height of its centre, in cm.
const (
	halfWidth  = 34.0
	halfHeight = 88.0
	centreZ    = 90.0
)

// A target strafes across the range. Its past is a function of time, which
// stands in for the rewind buffer.
type target struct{ distance, sway, period float64 }

func (t target) at(time float64) stage.Vec {
	return stage.Vec{X: t.distance, Y: float64(t.sway * stage.Sin(360*time/t.period))}
}

// A claim is the client's hit RPC. The shooter stands at the origin.
type claim struct {
	stamp   float64 // the server time of the world that the client saw
	hit     stage.Vec
	hitZ    float64
	viewYaw float64
	pellets int
}

// A reading is a claim as the server can measure it, whatever it goes on to check.
type reading struct {
	claim
	age, viewDot, sinceLast float64
	moved                   float64   // by the target since the claim's time
	box                     stage.Vec // the target's centre at the claim's time
}

type outcome int

const (
	accepted outcome = iota
	ignored
	badAngle
	kicked
)

type ruling struct {
	reading
	outcome outcome
}

type validator struct {
	build
	target   target
	lastShot float64
}

func (v *validator) judge(c claim, now float64) ruling {
	r := reading{
		claim: c, age: now - c.stamp, sinceLast: now - v.lastShot,
		viewDot: stage.Heading(c.viewYaw).Dot(c.hit.Unit()), box: v.target.at(c.stamp),
	}
	r.moved = v.target.at(now).Minus(r.box).Len()
	o := v.check(r, now)
	if o == accepted {
		v.lastShot = now
	}
	return ruling{r, o}
}

func (v *validator) check(r reading, now float64) outcome {
	doubtful := r.age < 0 || r.age > maxRewind
	box, boxScale, rateScale := r.box, boxLeeway, rateLeeway
	if v.noRewind {
		box = v.target.at(now)
	}
	if v.noLeeway {
		boxScale, rateScale = 1, 1
	}
	switch {
	case doubtful && v.validateKicks:
		return kicked
	case doubtful && !v.noWindow,
		r.pellets > maxPellets && !v.noPellets,
		r.sinceLast < fireInterval*rateScale && !v.noRate:
		return ignored
	case r.viewDot < minViewDot && !v.noAngle:
		return badAngle
	case !inside(r.claim, box, boxScale) && !v.noBox:
		return ignored
	}
	return accepted
}

func inside(c claim, centre stage.Vec, scale float64) bool {
	off := c.hit.Minus(centre)
	return max(math.Abs(off.X), math.Abs(off.Y)) <= halfWidth*scale && math.Abs(c.hitZ-centreZ) <= halfHeight*scale
}
