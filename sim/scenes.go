package sim

import (
	"tracecheck/sim/internal/scene"
	"tracecheck/sim/internal/stairs"
)

// scenes is the registry, in the order that lists show.
var scenes = []*scene.Scene{
	stairs.Scene,
}
