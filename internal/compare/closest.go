package compare

import (
	"math"

	"tracecheck/rules"
)

const (
	// A bug is named if its nearest run is no further from the log than this share of the log's distance from the bands,
	nearEnough = 0.6
	// and every other bug is this many times as far.
	clearlyNearer = 1.25
	// unshown is the distance for a required figure that a run shows and the log does not.
	unshown = 2.0
)

// closest returns Fixed, the bug that the sample most resembles, or "" if it cannot tell.
func (ref *reference) closest(s *sample) (name, summary string) {
	switch verdict(ref.bands, s) {
	case rules.Pass:
		return Fixed, ""
	case rules.Untested:
		return "", ""
	}
	var best knownBug
	first, second := math.Inf(1), math.Inf(1)
	for _, bug := range ref.bugs {
		if d := ref.distanceToBug(s, bug); d < first {
			best, first, second = bug, d, first
		} else if d < second {
			second = d
		}
	}
	if best.Name == "" || first > nearEnough*ref.distance(s, nil) || second <= clearlyNearer*first {
		return "", ""
	}
	return best.Name, best.Summary
}

// distanceToBug leaves out the runs in which the bug does not show.
func (ref *reference) distanceToBug(s *sample, bug knownBug) float64 {
	nearest := math.Inf(1)
	for _, run := range bug.runs {
		if verdict(ref.bands, run) == rules.Fail {
			nearest = min(nearest, ref.distance(s, run))
		}
	}
	return nearest
}

// distance compares how two samples leave the bands. A nil one stays inside them all.
func (ref *reference) distance(s, other *sample) float64 {
	sum := 0.0
	for i, b := range ref.bands {
		d := b.departure(s, i)
		if other != nil {
			d -= b.departure(other, i)
			if here, there := s.figures[i].Valid, other.figures[i].Valid; here != there && !b.spec.Optional {
				if here {
					return math.Inf(1) // the log does something that this run never gets to
				}
				d = unshown
			}
		}
		sum += d * d
	}
	return math.Sqrt(sum)
}

// departure is the excess in tolerances, on a log scale, so that no one figure outweighs the rest.
func (b band) departure(s *sample, i int) float64 {
	v := s.figures[i]
	if !v.Valid || !b.known {
		return 0
	}
	excess := b.excess(v.Float64)
	return math.Copysign(math.Log1p(math.Abs(excess)/b.tolerance), excess)
}
