package corrections

import (
	"fmt"

	"tracecheck/sim/internal/stage"
)

// One pawn has a different name on each side.
const (
	serverPawn = "BP_Player_C_1"
	clientPawn = "BP_Player_C_0"
	warning    = "LogNetPlayerMovement: Warning: "
)

// write prints the engine's own lines, which no throttle holds back.
func write(log *stage.Log, e events, showCorrections bool) {
	if e.overflowed {
		log.Client.Printf(warning+"CreateSavedMove: Hit limit of %d saved moves (timing out or very bad ping?)", stage.MaxSavedMoves)
	}
	for _, m := range e.stale {
		log.Printf(warning+"ServerMove: TimeStamp expired: %f, CurrentTimeStamp: %f, Character: %s", m.stamp, m.current, serverPawn)
	}
	if !showCorrections {
		return
	}
	for _, c := range e.client {
		writeCorrection(log.Client, "Client", clientPawn, c)
	}
	for _, c := range e.server {
		writeCorrection(log.Server, "Server", serverPawn, c)
	}
}

func writeCorrection(process *stage.Process, side, name string, c stage.Correction) {
	process.Printf(warning+"*** %s: Error for %s at Time=%.3f is %.3f LocDiff(%s) ClientLoc(%s) ServerLoc(%s)",
		side, name, c.Stamp, c.Distance(), vector(c.Server.Minus(c.Client)), vector(c.Client), vector(c.Server))
}

func vector(v stage.Vec) string { return fmt.Sprintf("X=%.3f Y=%.3f Z=0.000", v.X, v.Y) }
