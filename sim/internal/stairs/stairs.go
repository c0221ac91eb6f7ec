// Package stairs simulates a player who carries furniture up a slope, up some
// flights of stairs and into a wall. It is a side view in cm and s.
//
// Two mechanisms read the terrain. The floor clamp raises the furniture out of
// the floor, and the wall guard removes the carrier's speed when the furniture
// is blocked. A bug changes one of them through a build; the log shows their readings.
package stairs

import (
	"tracecheck/internal/lang"
	"tracecheck/sim/internal/stage"
)

// Scene is the stair scene.
var Scene = &stage.Scene{
	Name:       "stairs",
	Summary:    lang.Messagef("carry furniture up a slope, up flights of stairs and into a wall"),
	Bugs:       bugs,
	Presets:    presets,
	Settings:   settings,
	WithClient: "holder=remote",
	Play:       play,
}

var bugs = []stage.Bug{
	{Name: "foot-margin", Rule: "stairs/lift-holds", Summary: lang.Messagef("foot room comes from a fixed 10 cm, and there is no lift")},
	{Name: "no-lift", Rule: "stairs/lift-holds", Summary: lang.Messagef("a block never frees the clamp from the foot room")},
	{
		Name: "ledge-margin", Rule: "stairs/ledge-margin", Summary: lang.Messagef("the step height has no 5 cm margin"),
		With: []string{"riser=15.3"}, // three of them make a step of 45.9
	},
	{
		Name: "no-carry-over", Rule: "stairs/need-spike", Summary: lang.Messagef("a need that could not be measured is read as zero"),
		With: []string{"handrail=on"}, EveryFrame: true,
	},
	{Name: "full-block", Rule: "stairs/block-speed", Summary: lang.Messagef("a contact removes all speed, even while lifting")},
	{Name: "push-back", Rule: "stairs/no-push-back", Summary: lang.Messagef("an overlap pushes the carrier back, even while lifting"), EveryFrame: true},
	{Name: "slow-follow", Rule: "stairs/lift-lag", Summary: lang.Messagef("the lift follows at the flat-ground speed of 10"), EveryFrame: true},
	{
		Name: "deficit-to-cap", Rule: "stairs/no-clip-through", Summary: lang.Messagef("the deficit is measured to the cap, not to the need"),
		// A correct build stops dead at this face. At a full walk, that would fail block-speed.
		With: []string{"terrain=wall", "wall=125", "marks=off", "walk=70"},
	},
	{
		Name: "raw-input", Rule: "stairs/lift-holds", Summary: lang.Messagef("a remote holder's input reads as zero between its packets"),
		With: []string{"holder=remote"}, EveryFrame: true,
	},
	{
		Name: "unreplicated", Rule: "stairs/client-agrees", Summary: lang.Messagef("the client is not told the deficit"),
		With: []string{"holder=remote"},
	},
	{Name: "wall-lift", Rule: "stairs/wall-no-lift", Summary: lang.Messagef("a probe that starts inside a wall is read as a need")},
	{Name: "slope-lift", Rule: "stairs/slope-no-lift", Summary: lang.Messagef("a slope is handled like a step")},
}

var presets = []stage.Preset{
	{
		Name: "round-1", Summary: lang.Messagef("before any fix: one carrier sticks on gentle stairs, and two pass"),
		Bugs: []string{"foot-margin", "ledge-margin"},
		With: []string{"terrain=stairs", "riser=15", "tread=42", "height=20", "reach=110"},
	},
	{
		Name: "round-2", Summary: lang.Messagef("before the lift: furniture held far in front sticks on a riser that the feet cannot reach"),
		Bugs: []string{"no-lift", "ledge-margin"},
		With: []string{"terrain=stairs", "riser=18", "tread=40"},
	},
	{
		Name: "round-3", Summary: lang.Messagef("the first lift: it climbs, but catches on every step"),
		Bugs: []string{"no-carry-over", "full-block", "push-back", "slow-follow", "raw-input", "unreplicated"},
		With: []string{"terrain=stairs", "riser=18", "tread=40", "handrail=on"},
	},
}
