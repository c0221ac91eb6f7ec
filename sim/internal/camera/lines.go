package camera

import (
	"tracecheck/sim/internal/flat"
	"tracecheck/sim/internal/uelog"
)

const eyeHeight = 160.0

func write(log *uelog.Log, f frame) {
	if f.capped {
		log.Printf("LogPlayerCameraManager: Warning: ClientCameraPosition %f %f %f doesn't fit in FVector_NetQuantize for ServerUpdateCamera, capping",
			f.camera.X, f.camera.Y, eyeHeight)
	}
	writeView(log, "[Client 1] BP_PlayerController_C_0", f.camera, f.attached)
	writeView(log, "[Server] BP_PlayerController_C_1", f.viewPoint, f.attached)
}

func writeView(log *uelog.Log, who string, at flat.Vec, attached bool) {
	if log.Due(who) {
		log.Printf("LogCamera: [NetViewPoint]%s | player=257 attached=%t x=%.1f y=%.1f z=%.1f", who, attached, at.X, at.Y, eyeHeight)
	}
}
