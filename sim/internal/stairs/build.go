package stairs

import "tracecheck/sim/internal/stage"

const (
	stepHeight      = 45.0 // the tallest step that feet take, cm
	ledgeMargin     = 5.0
	fixedFootMargin = 10.0
	flatFollowSpeed = 10.0
)

// A build is the game code under test: its tuning, and which mechanisms it has.
type build struct {
	cap       float64 // the most that the clamp may lift
	blockCm   float64
	liftSpeed float64
	stepLimit float64 // the guard lets through contacts up to this far above the feet
	roomAbove float64 // without the lift, the clamp reaches this far above the feet

	easesInWorld bool // while lifting, a step up by the holder does not carry the furniture along

	lifts             bool // a block frees the clamp from the foot room
	carriesOver       bool // an unmeasured need keeps the lift that there is
	distrustsOverlap  bool // a probe that starts inside the terrain measures nothing
	knowsSlopes       bool
	deficitToNeed     bool
	blocksInPart      bool // while lifting, speed is removed in proportion to the deficit
	holdsGround       bool // no push-back while lifting
	latchesInput      bool
	replicatesDeficit bool
}

// newBuild is the only reader of the bug switches.
func newBuild(run *stage.Run) build {
	b := build{
		cap:       maxRiseCVar.Of(run),
		blockCm:   blockCmCVar.Of(run),
		liftSpeed: liftSpeedCVar.Of(run),
		stepLimit: stepHeight + ledgeMargin,

		easesInWorld: followSetting.Of(run) == "world",

		lifts:             !run.Has("no-lift") && !run.Has("foot-margin"),
		carriesOver:       !run.Has("no-carry-over"),
		distrustsOverlap:  !run.Has("wall-lift"),
		knowsSlopes:       !run.Has("slope-lift"),
		deficitToNeed:     !run.Has("deficit-to-cap"),
		blocksInPart:      !run.Has("full-block"),
		holdsGround:       !run.Has("push-back"),
		latchesInput:      !run.Has("raw-input"),
		replicatesDeficit: !run.Has("unreplicated"),
	}
	if run.Has("slow-follow") {
		b.liftSpeed = flatFollowSpeed
	}
	if run.Has("ledge-margin") {
		b.stepLimit = stepHeight
	}
	b.roomAbove = b.stepLimit
	if run.Has("foot-margin") {
		b.roomAbove = fixedFootMargin
	}
	return b
}
