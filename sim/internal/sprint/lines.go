package sprint

import (
	"math"

	"tracecheck/sim/internal/stage"
)

type writer struct {
	log                  *stage.Log
	baseSpeed, roundTrip float64
}

func (w writer) write(f frame) {
	if o := f.offer; o != nil && (o.pendingSprint != o.newSprint || w.log.Due("offer")) {
		w.log.Client.Printf("LogSprint: [SprintCombine][Client 1] BP_Player_C_0 | pending_sprint=%t new_sprint=%t combined=%t",
			o.pendingSprint, o.newSprint, o.combined)
	}
	for _, m := range f.client {
		w.writeMove(w.log.Client, "[Client 1] BP_Player_C_0", m)
	}
	for _, m := range f.server {
		w.writeMove(w.log.Server, "[Server] BP_Player_C_1", m)
	}
}

// writeMove throttles by the move's stamp, so that both sides print the same moves.
func (w writer) writeMove(process *stage.Process, who string, m move) {
	if period := w.log.Throttle().Seconds(); period > 0 && math.Floor(m.Stamp/period) == math.Floor((m.Stamp-m.Dt)/period) {
		return
	}
	process.Printf("LogSprint: [SprintMove]%s | player=257 stamp=%.4f dt=%.6f wanted=%t on_ground=%t sprinting=%t"+
		" stamina_before=%.7g stamina_after=%.7g max_speed=%.2f base_speed=%.2f ping=%.0f",
		who, m.Stamp, m.Dt, m.Input.sprint, m.End.onGround, m.End.sprinting,
		m.Start.stamina, m.End.stamina, m.End.maxSpeed, w.baseSpeed, float64(w.roundTrip*1000))
}
