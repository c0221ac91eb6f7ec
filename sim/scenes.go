package sim

import (
	"tracecheck/sim/internal/camera"
	"tracecheck/sim/internal/carry"
	"tracecheck/sim/internal/corrections"
	"tracecheck/sim/internal/grab"
	"tracecheck/sim/internal/hits"
	"tracecheck/sim/internal/sprint"
	"tracecheck/sim/internal/stage"
	"tracecheck/sim/internal/stairs"
	"tracecheck/sim/internal/stretcher"
)

// scenes is the registry, in the order that lists show.
var scenes = []*stage.Scene{
	stairs.Scene,
	corrections.Scene,
	carry.Scene,
	stretcher.Scene,
	grab.Scene,
	camera.Scene,
	sprint.Scene,
	hits.Scene,
}
