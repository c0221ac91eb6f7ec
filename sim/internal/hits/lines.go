package hits

import "tracecheck/sim/internal/stage"

// write prints every claim: each is an event, so no throttle applies.
func write(log *stage.Log, r ruling) {
	switch r.outcome {
	case kicked:
		log.Printf("LogRep: Error: ReceivedRPC: RPC_GetLastFailedReason: ServerValidateHit_Validate")
		return
	case badAngle:
		log.Printf("LogWeapon: Warning: Invalid shot angle")
	}
	off := r.hit.Minus(r.box)
	log.Printf("LogWeapon: [HitClaim][Server] BP_Shotgun_C_1 | age=%.4f max_rewind=%.4f view_dot=%.4f"+
		" off_x=%.2f off_y=%.2f off_z=%.2f half_x=%.2f half_y=%.2f half_z=%.2f moved=%.1f"+
		" pellets=%d max_pellets=%d since_last=%.4f fire_interval=%.4f accepted=%t",
		r.age, maxRewind, r.viewDot, off.X, off.Y, r.hitZ-centreZ, halfWidth, halfWidth, halfHeight, r.moved,
		r.pellets, maxPellets, r.sinceLast, fireInterval, r.outcome == accepted)
}
