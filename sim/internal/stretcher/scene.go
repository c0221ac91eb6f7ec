// Package stretcher models two players carrying furniture like a stretcher:
// its yaw follows the line between them, and one who falls behind is towed.
// It runs on the server alone.
package stretcher

import (
	"tracecheck/sim/internal/stage"
)

var (
	span  = stage.Number{Name: "span", Help: "distance between the carriers, in cm", Min: 140, Max: 260, Default: 180, UpTo: 240}
	speed = stage.Number{Name: "speed", Help: "walk speed, in cm/s", Min: 100, Max: 300, Default: 170, UpTo: 230}
)

// Scene is the stretcher scene.
var Scene = &stage.Scene{
	Name:    "stretcher",
	Summary: "two players walk, turn, tow and tilt a sofa; then one drags it alone and lets go",
	Bugs: []stage.Bug{
		{Name: "camera-yaw", Summary: "the yaw follows the cameras", Rule: "stretcher/yaw-follows"},
		{Name: "tow-feedback", Summary: "towed movement counts as a wish to turn", Rule: "stretcher/no-tow-feedback"},
		{Name: "manual-undone", Summary: "a manual turn does not move the intended yaw", Rule: "stretcher/manual-turn"},
		{Name: "wind-up", Summary: "the intended yaw may lead without limit", Rule: "stretcher/yaw-lead"},
		{Name: "no-blocked-reset", Summary: "the intended yaw builds up while the turn is blocked", Rule: "stretcher/blocked-reset"},
		{Name: "no-dead-zone", Summary: "a tow starts at the radius where it ends", Rule: "stretcher/tow-start"},
		{Name: "no-overlap-check", Summary: "walking into the furniture starts no tow", Rule: "stretcher/tow-overlap"},
		{Name: "equal-radii", Summary: "a tow ends at the radius where it starts", Rule: "stretcher/tow-end"},
		{Name: "anchor-creep", Summary: "the anchor is recorded again when a tow starts", Rule: "stretcher/no-drift"},
		{Name: "instant-tow", Summary: "the gap is closed in one tick", Rule: "stretcher/tow-speed"},
		{Name: "partner-brake", Summary: "a standing partner's weight has no cap", Rule: "stretcher/no-brake"},
		{Name: "no-tilt-clamp", Summary: "the tilt is not clamped", Rule: "stretcher/tilt-limit"},
		{Name: "level-drag", Summary: "furniture dragged by one player stays level", Rule: "stretcher/drag-tilt"},
		{Name: "double-tilt", Summary: "the tilt is added to bounds that already include it", Rule: "stretcher/drag-height"},
		{Name: "no-depenetration", Summary: "furniture is released inside the terrain", Rule: "stretcher/release"},
	},
	Settings: []stage.Setting{span, speed},
	Play:     play,
}

type build struct {
	cameraYaw, towFeedback, manualUndone, windUp, noBlockedReset                 bool
	noDeadZone, noOverlapCheck, equalRadii, anchorCreep, instantTow, noWeightCap bool
	noTiltClamp, levelDrag, doubleTilt, noDepenetration                          bool
}

func buildOf(run *stage.Run) build {
	return build{
		cameraYaw: run.Has("camera-yaw"), towFeedback: run.Has("tow-feedback"), manualUndone: run.Has("manual-undone"),
		windUp: run.Has("wind-up"), noBlockedReset: run.Has("no-blocked-reset"),
		noDeadZone: run.Has("no-dead-zone"), noOverlapCheck: run.Has("no-overlap-check"), equalRadii: run.Has("equal-radii"),
		anchorCreep: run.Has("anchor-creep"), instantTow: run.Has("instant-tow"), noWeightCap: run.Has("partner-brake"),
		noTiltClamp: run.Has("no-tilt-clamp"), levelDrag: run.Has("level-drag"), doubleTilt: run.Has("double-tilt"),
		noDepenetration: run.Has("no-depenetration"),
	}
}

func play(run *stage.Run, log *stage.Log) error {
	b, rand := buildOf(run), run.Rand("players")
	log.StartPIE("House")
	log.SetCVar("tracecheck.stretcher", "1")
	pair := newPair(b, span.Of(run))
	for _, l := range route(rand, speed.Of(run)) {
		for end := log.Now() + l.seconds; log.Now() < end; log.Tick() {
			writePair(log, pair.step(l, run.Dt()))
		}
	}
	solo := drag{build: b, halfLength: float64(span.Of(run)/2) - armLength}
	for ; solo.held < dragTime; log.Tick() {
		writeDrag(log, solo.step(run.Dt()))
	}
	writeRelease(log, solo.release(rand.Between(4, 14)))
	log.EndPIE()
	return nil
}
