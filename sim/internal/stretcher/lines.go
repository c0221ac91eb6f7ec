package stretcher

import (
	"fmt"
	"math"

	"tracecheck/sim/internal/stage"
)

const sofa = "[Server] BP_Sofa_C_0"

var carriers = [2]string{"BP_Player_C_0", "BP_Player_C_1"}

// writePair prints as the throttle allows, and whenever a tow starts or ends.
func writePair(log *stage.Log, f frame) {
	if t := f.turn; log.Due(situation(t)) {
		log.Printf("LogStretcher: [StretcherYaw]%s | yaw_before=%.4f yaw_after=%.4f intent_before=%.4f intent_after=%.4f"+
			" walked_turn=%.4f towed_turn=%.4f manual_turn=%.4f look_turn=%.4f blocked=%t",
			sofa, stage.WrapYaw(t.yawBefore), stage.WrapYaw(t.yaw), stage.WrapYaw(t.intentBefore), stage.WrapYaw(t.intent),
			t.walked, t.towed, t.manual, t.look, t.blocked)
	}
	changed := false
	for i, t := range f.tows {
		changed = changed || t.towed != t.wasTowed
		if log.Due(carriers[i]) || t.towed != t.wasTowed {
			log.Printf("LogStretcher: [StretcherTow][Server] %s | gap=%.3f intrusion=%.3f was_towed=%t now_towed=%t tow_speed=%.1f drift=%.3f tows_ended=%d",
				carriers[i], t.gap, t.intrusion, t.wasTowed, t.towed, t.speed, t.drift, t.ended)
		}
	}
	if a, b := f.tows[0], f.tows[1]; log.Due("pull") || changed {
		log.Printf("LogStretcher: [StretcherPull]%s | speed_a=%.1f speed_b=%.1f gap_a=%.2f gap_b=%.2f towing=%t blocked=%t",
			sofa, a.walkSpeed, b.walkSpeed, a.gap, b.gap, a.wasTowed || b.wasTowed, f.turn.blocked)
	}
	if log.Due("tilt") {
		log.Printf("LogStretcher: [StretcherTilt]%s | hand_diff=%.1f span=%.1f tilt=%.2f", sofa, f.handDiff, f.span, f.tilt)
	}
}

// situation gives each kind of turn its own throttle, so that a brief one still prints.
func situation(t turn) string {
	return fmt.Sprint("yaw", math.Abs(t.towed) > 0.1, t.manual != 0, t.blocked, math.Abs(t.intent-t.yaw) > maxLead-1)
}

func writeDrag(log *stage.Log, d dragged) {
	if log.Due("drag") {
		log.Printf("LogStretcher: [StretcherDrag]%s | held=%.2f tilt=%.2f bottom_z=%.2f floor_z=%.2f", sofa, d.held, d.tilt, d.bottomZ, floorZ)
	}
}

func writeRelease(log *stage.Log, r released) {
	log.Printf("LogStretcher: [StretcherRelease]%s | depth_before=%.2f depth_after=%.2f rise=%.2f steps=%d",
		sofa, r.depthBefore, r.depthAfter, r.rise, r.steps)
}
