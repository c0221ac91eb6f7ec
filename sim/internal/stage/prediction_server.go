package stage

// A ServerPawn is the authority over a remote pawn.
type ServerPawn[S PawnState, I any] struct {
	State S
	Step  MoveFunc[S, I]
	Stamp float64 // of the last move replayed
}

// A Replay is what the server made of one packet.
type Replay[S PawnState, I any] struct {
	Moves      []Move[S, I] // those that were new, with the server's states
	Reply      MoveReply[S] // meant only if there were new moves
	Correction Correction   // meant only if Reply.Corrected
	Stale      bool         // the packet was old enough for the engine to warn
}

// Hear replays the new moves of a packet, and checks where the last one ended.
// A move after a gap is stretched over the gap.
func (s *ServerPawn[S, I]) Hear(packet []Move[S, I]) Replay[S, I] {
	newest := packet[len(packet)-1]
	r := Replay[S, I]{Stale: s.Stamp-newest.Stamp > staleAfter}
	for _, m := range packet {
		if m.Stamp <= s.Stamp {
			continue
		}
		m.Dt = min(m.Stamp-s.Stamp, maxMoveTime)
		m.Start, m.End = s.State, s.Step(s.State, m.Input, m.Dt)
		s.State, s.Stamp = m.End, m.Stamp
		r.Moves = append(r.Moves, m)
	}
	if len(r.Moves) > 0 {
		r.Correction = Correction{s.Stamp, newest.End.Position(), s.State.Position()}
		r.Reply = MoveReply[S]{s.Stamp, r.Correction.Distance() > maxError, s.State}
	}
	return r
}
