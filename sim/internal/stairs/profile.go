package stairs

import (
	"math"
	"sort"
)

// A profile is ground that never descends, as pieces in order of x. The first
// piece also covers everything behind it, and the last everything ahead.
type profile []piece

// A piece starts at (x, z) and rises by grade for each cm.
type piece struct {
	x, z, grade float64
	slope       bool // a surface to walk up, as opposed to a tread or the line through nosings
}

func (p piece) height(x float64) float64 { return p.z + float64(p.grade*(x-p.x)) }

// under returns the piece at x. A face belongs to the piece on top of it.
func (p profile) under(x float64) piece {
	return p[max(0, sort.Search(len(p), func(i int) bool { return p[i].x > x })-1)]
}

func (p profile) height(x float64) float64 { return p.under(x).height(x) }

// firstAbove returns where the ground first rises above z, or +Inf, and whether it does so on a slope.
func (p profile) firstAbove(z float64) (x float64, slope bool) {
	for i, here := range p {
		if here.z > z {
			return here.x, false
		}
		if here.grade > 0 && here.height(p[i+1].x) > z {
			return here.x + (z-here.z)/here.grade, here.slope
		}
	}
	return math.Inf(1), false
}
