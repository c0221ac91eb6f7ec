package sim

import (
	"tracecheck/sim/internal/scene"
)

// scenes is the registry, in the order that lists show.
var scenes = []*scene.Scene{}
