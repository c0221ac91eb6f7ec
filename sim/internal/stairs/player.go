package stairs

import "tracecheck/sim/internal/scene"

const (
	acceleration = 2048.0 // cm/s², the character movement component's default
	progressStep = 20.0   // cm; gaining less than this does not renew a player's patience
	partnerAhead = 30.0   // from the furniture's front to the second carrier
)

// The player holds the stick forward, except during pauses, until the course ends or nothing gives.
type player struct {
	walk, patience float64
	pauses         schedule

	x, speed   float64
	furthest   float64
	progressAt float64
}

func newPlayer(run *scene.Run, c *course) *player {
	hesitation := event{lasts: run.Rand("start").Between(0.2, 0.7)}
	return &player{
		walk: walkSetting.Of(run), patience: patienceSetting.Of(run),
		pauses: schedule{ahead: append([]event{hesitation}, c.pauses...)},
	}
}

// steer sets this frame's speed, and reports whether the stick is held.
func (p *player) steer(now, dt float64) bool {
	if p.pauses.active(p.x, now) {
		p.speed, p.progressAt = 0, now
		return false
	}
	p.speed = min(p.walk, p.speed+float64(acceleration*dt))
	return true
}

// move takes the feet as far as the course lets them go.
func (p *player) move(c *course, distance, now float64) {
	p.x = min(p.x+distance, c.walkable)
	if p.x >= p.furthest+progressStep {
		p.furthest, p.progressAt = p.x, now
	}
}

func (p *player) givesUp(now float64) bool { return now-p.progressAt > p.patience }

// A grip is how the furniture is carried. It hangs from the holder, and stays level.
type grip struct {
	reach, height float64
	partner       bool
}

// pose places the furniture for a holder at x. Feet take a step at once.
func (g grip) pose(c *course, x float64) pose {
	foot := c.ground.height(x)
	at := pose{foot: foot, front: x + g.reach, bottom: foot + g.height}
	if g.partner {
		// At a wall the partner steps aside, so that the furniture meets it.
		at.foot = c.ground.height(min(at.front+partnerAhead, c.walkable))
	}
	return at
}
