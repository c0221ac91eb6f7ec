package carry

import "tracecheck/sim/internal/stage"

func write(log *stage.Log, f frame) {
	writeSpeed(log, log.Server, "[Server] BP_Player_C_1", f.server)
	writeSpeed(log, log.Client, "[Client 1] BP_Player_C_0", f.client)
	for _, p := range f.packets {
		if p.sequence != p.local || log.Due("packet") {
			log.Client.Printf("LogCarry: [CarryPacket][Client 1] BP_Sofa_C_0 | seq=%d local_seq=%d applied=%t", p.sequence, p.local, p.applied)
		}
	}
	if s := f.sweep; s != nil && log.Due("sweep") {
		log.Printf("LogCarry: [CarrySweep][Server] BP_Player_C_1 | obstacle_height=%.2f step_height=%.2f blocked=%t",
			s.height, stepHeight, s.blocked)
	}
	// A fall's first frame has no speed to lose yet.
	if t := f.tow; t != nil && t.vzBefore != 0 && log.Due("tow") {
		log.Printf("LogCarry: [CarryTow][Server] BP_Player_C_1 | falling=true vz_before=%.2f vz_after=%.2f", t.vzBefore, t.vzAfter)
	}
}

func writeSpeed(log *stage.Log, process *stage.Process, who string, w walker) {
	if log.Due(who) {
		process.Printf("LogCarry: [CarrySpeed]%s | carrying=%t max_speed=%.2f carry_speed=%.2f", who, w.carrying, w.maxSpeed, w.carrySpeed)
	}
}
