package stretcher

import "tracecheck/sim/internal/stage"

const (
	startRadius  = 50.0
	endRadius    = 0.5
	maxIntrusion = 12.0
	closeTime    = 0.12 // s
	maxTowSpeed  = 3000.0
)

type carrier struct {
	at              stage.Vec
	anchor, grabbed stage.Vec // the carrier's place on the furniture: now, and at the grab
	walkSpeed       float64   // of the last move; 0 while towed
	towed           bool
	towVelocity     stage.Vec
	towsEnded       int
}

// A tow is one carrier's state after a tick.
type tow struct {
	gap, intrusion  float64 // from the anchor: in all, and towards the furniture's centre
	wasTowed, towed bool
	speed           float64
	walkSpeed       float64
	drift           float64 // of the anchor since the grab
	ended           int
}

// move walks, or is towed, and returns the stride.
func (c *carrier) move(walk stage.Vec, dt float64) stage.Vec {
	velocity := walk
	if c.walkSpeed = walk.Len(); c.towed {
		velocity, c.walkSpeed = c.towVelocity, 0
	}
	stride := velocity.Times(dt)
	c.at = c.at.Plus(stride)
	return stride
}

func (c *carrier) updateTow(b build, centre stage.Vec, yaw, dt float64) tow {
	local := c.at.Minus(centre).Turned(-yaw)
	gap := c.anchor.Minus(local)
	t := tow{gap: gap.Len(), intrusion: max(0, gap.Dot(c.anchor.Unit())), wasTowed: c.towed, walkSpeed: c.walkSpeed}
	t.towed = b.tows(t)
	switch {
	case t.wasTowed && !t.towed:
		c.anchor = local
		c.towsEnded++
	case t.towed && !t.wasTowed && b.anchorCreep:
		c.anchor = local
	}
	c.towed, c.towVelocity = t.towed, stage.Vec{}
	if t.towed {
		c.towVelocity = gap.Turned(yaw).Times(1 / b.closeTime(dt)).AtMost(maxTowSpeed)
	}
	t.speed, t.drift, t.ended = c.towVelocity.Len(), c.anchor.Minus(c.grabbed).Len(), c.towsEnded
	return t
}

func (b build) tows(t tow) bool {
	radius := startRadius
	if t.wasTowed && !b.equalRadii || b.noDeadZone {
		radius = endRadius
	}
	return t.gap > radius || t.intrusion >= maxIntrusion && !b.noOverlapCheck
}

func (b build) closeTime(dt float64) float64 {
	if b.instantTow {
		return dt
	}
	return max(dt, closeTime)
}
