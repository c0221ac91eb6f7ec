package stairs

import (
	"tracecheck/internal/lang"
	"tracecheck/sim/internal/stage"
)

// The seeded stairs stay under 1 in 2: on steeper ones the need outruns a correct lift.
var (
	terrainSetting = stage.Choice{
		Name: "terrain", Words: []string{"all", "stairs", "wall", "slope", "flat"},
		Help: lang.Messagef("what lies ahead; all is a slope, stairs and a wall"),
	}
	flightsSetting  = stage.Whole{Name: "flights", Min: 1, Max: 20, Default: 3, Help: lang.Messagef("flights to climb, with a floor between each two")}
	riserSetting    = stage.Number{Name: "riser", Min: 5, Max: 45, Default: 17, UpTo: 18.5, Help: lang.Messagef("height of a step, cm")}
	treadSetting    = stage.Number{Name: "tread", Min: 15, Max: 200, Default: 40, UpTo: 44, Help: lang.Messagef("depth of a step, cm")}
	riseSetting     = stage.Number{Name: "rise", Min: 5, Max: 3000, Default: 270, Help: lang.Messagef("height of the flight, cm")}
	landingSetting  = stage.Number{Name: "landing", Max: 2000, Help: lang.Messagef("extra depth of the middle step, cm")}
	handrailSetting = stage.Switch{Name: "handrail", Help: lang.Messagef("the floor probe brushes a handrail at seeded steps")}
	wallSetting     = stage.Number{Name: "wall", Min: 50, Max: 1000, Default: 240, Help: lang.Messagef("height of the wall, cm")}
	slopeSetting    = stage.Number{Name: "slope", Min: 1, Max: 35, Default: 22, UpTo: 25, Help: lang.Messagef("angle of the slope, degrees")}
	marksSetting    = stage.Switch{Name: "marks", Default: true, Help: lang.Messagef("the player types mark slope and mark wall")}

	styleSetting    = stage.Choice{Name: "style", Words: styles, Help: lang.Messagef("the way of playing")}
	walkSetting     = stage.Number{Name: "walk", Min: 30, Max: 600, Default: 220, UpTo: 250, Help: lang.Messagef("walking speed, cm/s")}
	pausesSetting   = stage.Whole{Name: "pauses", Max: 20, Help: lang.Messagef("stops on the flight, at seeded places")}
	pauseSetting    = stage.Number{Name: "pause", Min: 0.05, Max: 30, Default: 0.3, UpTo: 2, Help: lang.Messagef("length of a stop, s")}
	patienceSetting = stage.Number{
		Name: "patience", Min: 1, Max: 60, Default: 3,
		Help: lang.Messagef("how long a blocked player pushes before quitting, s"),
	}
	carriersSetting = stage.Whole{Name: "carriers", Min: 1, Max: 2, Default: 1, Help: lang.Messagef("the second walks ahead of the furniture")}
	holderSetting   = stage.Choice{
		Name: "holder", Words: []string{"local", "remote"},
		Help: lang.Messagef("whether the holder plays on the server or on a client"),
	}
	latencySetting = stage.Whole{
		Name: "latency", Max: 1000, Default: 40,
		Help: lang.Messagef("age of a remote holder's view of the server, ms"),
	}

	reachSetting = stage.Number{
		Name: "reach", Min: 40, Max: 300, Default: 135,
		Help: lang.Messagef("from the holder to the furniture's front, cm"),
	}
	heightSetting = stage.Number{
		Name: "height", Max: 100, Default: 30.6,
		Help: lang.Messagef("from the holder's feet to the furniture's bottom, cm"),
	}
	probeSetting = stage.Choice{
		Name: "probe", Words: []string{"nosings", "box"},
		Help: lang.Messagef("the floor probe follows the line through the nosings, or lands on each tread"),
	}
	followSetting = stage.Choice{
		Name: "follow", Words: []string{"holder", "world"},
		Help: lang.Messagef("the lift eases the furniture's height above the holder, or its height in the world"),
	}

	liftSpeedCVar = stage.Number{
		Name: "TC.GrabV2.ClimbLiftSpeed", Min: 1, Max: 500, Default: 30,
		Help: lang.Messagef("follow speed while lifting, 1/s"),
	}
	blockCmCVar = stage.Number{
		Name: "TC.GrabV2.ClimbLiftBlockCm", Min: 1, Max: 200, Default: 20,
		Help: lang.Messagef("the deficit that removes all speed, cm"),
	}
	maxRiseCVar = stage.Number{Name: "TC.GrabV2.FloorClampMaxRise", Max: 200, Default: 60, Help: lang.Messagef("the cap on the lift, cm")}
)

var settings = []stage.Setting{
	terrainSetting, flightsSetting, riserSetting, treadSetting, riseSetting, landingSetting, handrailSetting, wallSetting, slopeSetting, marksSetting,
	styleSetting, walkSetting, pausesSetting, pauseSetting, patienceSetting, carriersSetting, holderSetting, latencySetting,
	reachSetting, heightSetting, probeSetting, followSetting,
	liftSpeedCVar, blockCmCVar, maxRiseCVar,
}
