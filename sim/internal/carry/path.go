package carry

const (
	stepHeight    = 45.0
	capsuleRadius = 34.0
	capsuleHalf   = 88.0
	sweepReach    = 40.0 // how far ahead of the capsule the wall sweep looks
	gravity       = 980.0
)

// A path is one round seen from the side: an obstacle, and then a ledge from
// which the partner tows the carrier. Heights are above the upper floor.
type path struct {
	obstacleAt, obstacleHeight float64
	ledgeAt, drop              float64
	x, z, vz                   float64
}

// A sweep is the wall check against an obstacle in reach.
type sweep struct {
	height  float64
	blocked bool
}

// A tow is one write of the tow velocity to a falling pawn.
type tow struct{ vzBefore, vzAfter float64 }

// sweepBottom is the height of the swept capsule's lowest point. Raising it
// keeps the head where it is.
func (b build) sweepBottom() float64 {
	if b.lowSweep {
		return 0
	}
	return 2 * (capsuleHalf - max(capsuleHalf-stepHeight/2, capsuleRadius))
}

func (p *path) step(b build, speed, dt float64) (swept *sweep, towed *tow) {
	if ahead := p.obstacleAt - p.x - capsuleRadius; ahead > 0 && ahead <= sweepReach {
		swept = &sweep{p.obstacleHeight, p.obstacleHeight > b.sweepBottom()}
		if swept.blocked {
			return swept, nil
		}
	}
	p.x += float64(speed * dt)
	if p.x > p.ledgeAt && p.z > -p.drop {
		towed = p.fall(b, dt)
	}
	return swept, towed
}

func (p *path) fall(b build, dt float64) *tow {
	t := &tow{vzBefore: p.vz}
	if b.towZ {
		p.vz = 0
	}
	t.vzAfter = p.vz
	p.vz -= float64(gravity * dt)
	p.z += float64(p.vz * dt)
	return t
}
