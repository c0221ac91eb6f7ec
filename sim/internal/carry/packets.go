package carry

import "tracecheck/sim/internal/stage"

const announceInterval = 0.2 // s

// A transformFeed sends the furniture's transform unreliably each frame. Each
// manual turn raises the sequence, which the next reliable update announces.
type transformFeed struct {
	server, client uint8
	announceAt     float64
	transforms     *stage.Channel[uint8]
	announcements  *stage.Channel[uint8]
}

// A packet is one transform as the client met it.
type packet struct {
	sequence, local uint8
	applied         bool
}

func (f *transformFeed) step(b build, now float64, sending bool) []packet {
	if sending {
		f.transforms.Send(now, f.server)
	}
	if now >= f.announceAt {
		f.announcements.SendReliable(now, f.server)
		f.announceAt = now + announceInterval
	}
	var met []packet
	for _, sequence := range f.transforms.Receive(now) {
		met = append(met, packet{sequence, f.client, b.accepts(sequence, f.client)})
	}
	for _, sequence := range f.announcements.Receive(now) {
		f.client = sequence
	}
	return met
}

func (b build) accepts(sequence, local uint8) bool {
	switch {
	case b.dropMismatch:
		return sequence == local
	case b.unsignedSequence:
		return sequence >= local
	}
	return int8(sequence-local) >= 0
}
