package stage

import "slices"

// A ClientPawn is the owning side of a pawn.
type ClientPawn[S PawnState, I any] struct {
	State S
	Step  MoveFunc[S, I]

	stamp, lastStart float64
	saved            []Move[S, I]
}

// Move runs and saves a move. It reports whether the saved moves overflowed,
// in which case the older ones are forgotten.
func (c *ClientPawn[S, I]) Move(input I, dt float64) (overflowed bool) {
	if overflowed = len(c.saved) >= MaxSavedMoves; overflowed {
		c.saved = nil
	}
	c.lastStart = c.stamp
	c.stamp += dt
	// The server has only the stamps, so both sides take the move's length from them.
	c.saved = append(c.saved, c.run(Move[S, I]{Stamp: c.stamp, Dt: c.stamp - c.lastStart, Input: input}))
	return overflowed
}

// Combine undoes the last move, which must be unsent, and runs it again for dt
// longer with the new input.
func (c *ClientPawn[S, I]) Combine(input I, dt float64) {
	c.State, c.stamp = c.Last().Start, c.stamp+dt
	c.saved[len(c.saved)-1] = c.run(Move[S, I]{Stamp: c.stamp, Dt: c.stamp - c.lastStart, Input: input})
}

func (c *ClientPawn[S, I]) run(m Move[S, I]) Move[S, I] {
	m.Start, m.End = c.State, c.Step(c.State, m.Input, m.Dt)
	c.State = m.End
	return m
}

// Last returns the newest move, which must be unanswered.
func (c *ClientPawn[S, I]) Last() Move[S, I] { return c.saved[len(c.saved)-1] }

// Packet returns the moves to send now, oldest first.
func (c *ClientPawn[S, I]) Packet() []Move[S, I] {
	first := len(c.saved)
	for first > 0 && c.saved[first-1].Stamp > c.stamp-resendFor {
		first--
	}
	return slices.Clone(c.saved[first:])
}

// Hear takes the server's reply, and returns the correction if it applied one.
// A reply to a move that is no longer saved is ignored.
func (c *ClientPawn[S, I]) Hear(reply MoveReply[S]) (Correction, bool) {
	i := slices.IndexFunc(c.saved, func(m Move[S, I]) bool { return m.Stamp == reply.Stamp })
	if i < 0 {
		return Correction{}, false
	}
	predicted := c.saved[i].End
	c.saved = c.saved[i+1:]
	if !reply.Corrected {
		return Correction{}, false
	}
	c.State = reply.State
	for j, m := range c.saved {
		c.saved[j] = c.run(m)
	}
	return Correction{reply.Stamp, predicted.Position(), reply.State.Position()}, true
}
