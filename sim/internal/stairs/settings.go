package stairs

import "tracecheck/sim/internal/scene"

// The seeded stairs stay under 1 in 2: on steeper ones the need outruns a correct lift.
var (
	terrainSetting  = scene.Choice{Name: "terrain", Words: []string{"all", "stairs", "wall", "slope", "flat"}, Help: "what lies ahead; all is a slope, stairs and a wall"}
	riserSetting    = scene.Number{Name: "riser", Min: 5, Max: 45, Default: 17, UpTo: 18.5, Help: "height of a step, cm"}
	treadSetting    = scene.Number{Name: "tread", Min: 15, Max: 200, Default: 40, UpTo: 44, Help: "depth of a step, cm"}
	riseSetting     = scene.Number{Name: "rise", Min: 5, Max: 3000, Default: 270, Help: "height of the flight, cm"}
	landingSetting  = scene.Number{Name: "landing", Max: 2000, Help: "extra depth of the middle step, cm"}
	handrailSetting = scene.Switch{Name: "handrail", Help: "the floor probe brushes a handrail at seeded steps"}
	wallSetting     = scene.Number{Name: "wall", Min: 50, Max: 1000, Default: 240, Help: "height of the wall, cm"}
	slopeSetting    = scene.Number{Name: "slope", Min: 1, Max: 35, Default: 22, UpTo: 25, Help: "angle of the slope, degrees"}
	marksSetting    = scene.Switch{Name: "marks", Default: true, Help: "the player types mark slope and mark wall"}

	styleSetting    = scene.Choice{Name: "style", Words: styles, Help: "the way of playing"}
	walkSetting     = scene.Number{Name: "walk", Min: 30, Max: 600, Default: 220, UpTo: 250, Help: "walking speed, cm/s"}
	pausesSetting   = scene.Whole{Name: "pauses", Max: 20, Help: "stops on the flight, at seeded places"}
	pauseSetting    = scene.Number{Name: "pause", Min: 0.05, Max: 30, Default: 0.3, UpTo: 2, Help: "length of a stop, s"}
	patienceSetting = scene.Number{Name: "patience", Min: 1, Max: 60, Default: 3, Help: "how long a blocked player pushes before quitting, s"}
	carriersSetting = scene.Whole{Name: "carriers", Min: 1, Max: 2, Default: 1, Help: "the second walks ahead of the furniture"}
	holderSetting   = scene.Choice{Name: "holder", Words: []string{"local", "remote"}, Help: "whether the holder plays on the server or on a client"}
	latencySetting  = scene.Whole{Name: "latency", Max: 1000, Default: 40, Help: "age of a remote holder's view of the server, ms"}

	reachSetting  = scene.Number{Name: "reach", Min: 40, Max: 300, Default: 135, Help: "from the holder to the furniture's front, cm"}
	heightSetting = scene.Number{Name: "height", Max: 100, Default: 30.6, Help: "from the holder's feet to the furniture's bottom, cm"}
	probeSetting  = scene.Choice{Name: "probe", Words: []string{"nosings", "box"}, Help: "the floor probe follows the line through the nosings, or lands on each tread"}

	liftSpeedCVar = scene.Number{Name: "TC.GrabV2.ClimbLiftSpeed", Min: 1, Max: 500, Default: 30, Help: "follow speed while lifting, 1/s"}
	blockCmCVar   = scene.Number{Name: "TC.GrabV2.ClimbLiftBlockCm", Min: 1, Max: 200, Default: 20, Help: "the deficit that removes all speed, cm"}
	maxRiseCVar   = scene.Number{Name: "TC.GrabV2.FloorClampMaxRise", Max: 200, Default: 60, Help: "the cap on the lift, cm"}
)

var settings = []scene.Setting{
	terrainSetting, riserSetting, treadSetting, riseSetting, landingSetting, handrailSetting, wallSetting, slopeSetting, marksSetting,
	styleSetting, walkSetting, pausesSetting, pauseSetting, patienceSetting, carriersSetting, holderSetting, latencySetting,
	reachSetting, heightSetting, probeSetting,
	liftSpeedCVar, blockCmCVar, maxRiseCVar,
}
