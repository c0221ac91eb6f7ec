package stretcher

import (
	"math"

	"tracecheck/sim/internal/stage"
)

const (
	armLength  = 30.0 // from a carrier to the furniture's end
	halfHeight = 40.0
	floorZ     = 100.0
	dragTilt   = 14.0
	dragTime   = 3.0 // s
	clearance  = 1.0
	riseStep   = 3.0
)

// A drag is furniture for two in the hands of one, seen from the side.
type drag struct {
	build
	halfLength float64
	dragged
}

// dragged is what can be measured in one tick of a drag.
type dragged struct{ held, tilt, bottomZ float64 }

// released is what can be measured when the furniture is let go.
type released struct {
	depthBefore, depthAfter, rise float64
	steps                         int
}

func (d *drag) step(dt float64) dragged {
	goal := dragTilt
	if d.levelDrag {
		goal = 0
	}
	d.tilt = approach(d.tilt, goal, dt)
	fromTilt := float64(d.halfLength * math.Abs(stage.Sin(d.tilt)))
	extent := fromTilt + float64(halfHeight*stage.Cos(d.tilt)) // of the world bounds
	centreZ := floorZ + extent + clearance
	if d.doubleTilt {
		centreZ += fromTilt
	}
	d.held, d.bottomZ = d.held+dt, centreZ-extent
	return d.dragged
}

// release lets go with the low corner over a bump of that height.
func (d *drag) release(bump float64) released {
	depth := func() float64 { return max(0, floorZ+bump-d.bottomZ) }
	r := released{depthBefore: depth()}
	for depth() > 0 && !d.noDepenetration {
		d.bottomZ += riseStep
		r.rise += riseStep
		r.steps++
	}
	r.depthAfter = depth()
	return r
}
