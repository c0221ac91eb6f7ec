package grab

import "tracecheck/sim/internal/stage"

const scanner = "[Client 1] BP_Player_C_0"

// A writer prints a scan when its target or result changes, and otherwise as the throttle allows.
type writer struct {
	log            *stage.Log
	target, result string
}

func (w *writer) write(f frame) {
	if c := f.scan; c != nil && (w.log.Due("scan") || c.target != w.target || c.result != w.result) {
		w.target, w.result = c.target, c.result
		w.writeScan(c)
	}
	for _, r := range f.requests {
		w.log.Printf("LogGrab: [GrabGate][Server] BP_Player_C_1 | target=%s floor=%s granted=%t", r.target, r.floor, r.granted)
	}
}

func (w *writer) writeScan(c *scan) {
	if s := c.sight; s != nil {
		w.log.Client.Printf("LogGrab: [GrabSight]%s | target=%s aim_z=%.2f center_z=%.2f slope=%.1f pawns_between=%d blocker=%s",
			scanner, c.target, s.aimZ, s.centreZ, s.slope, s.pawnsBetween, s.blocker)
	}
	w.log.Client.Printf("LogGrab: [GrabCandidate]%s | target=%s floor=%s distance=%.2f hit_dot=%.4f pivot_dot=%.4f start_overlap=%t result=%s",
		scanner, c.target, c.floor, c.distance, c.hitDot, c.pivotDot, c.startOverlap, c.result)
}
