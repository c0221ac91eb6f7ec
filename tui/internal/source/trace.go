package source

import (
	"cmp"
	"math"
	"slices"

	"tracecheck/grammar"
)

// Who is an actor on a side. Either may be unknown.
type Who struct {
	Actor    string
	Side     grammar.Side
	Instance int
}

// Who says who printed the lines.
func (k Kind) Who() Who { return Who{k.Actor, k.Side, k.Instance} }

// Trace is one actor's values of a signal.
type Trace struct {
	Who Who
	// Actors are all who print the signal, the busiest first.
	Actors []Who
	// X rises. It is seconds from the session's start, or else ByLine.
	X, Y   []float64
	Lines  []int32
	ByLine bool
}

// Trace returns a signal as an actor prints it, or as its busiest actor does if that one does not.
func (l *Lines) Trace(s Signal, who Who) *Trace {
	lines, values := l.numbers(s)
	counts := l.countActors(lines)
	t := &Trace{Who: who}
	for actor := range counts {
		t.Actors = append(t.Actors, actor)
	}
	slices.SortFunc(t.Actors, func(a, b Who) int {
		return cmp.Or(cmp.Compare(counts[b], counts[a]), cmp.Compare(a.Actor, b.Actor), cmp.Compare(b.Side, a.Side), cmp.Compare(a.Instance, b.Instance))
	})
	if counts[who] == 0 {
		t.Who = t.Actors[0]
	}
	chosen := make([]bool, len(l.kinds))
	for i, kind := range l.kinds {
		chosen[i] = kind.Who() == t.Who
	}
	t.X, t.Y, t.Lines = make([]float64, 0, counts[t.Who]), values, lines
	several := len(t.Actors) > 1
	if several {
		t.Y, t.Lines = make([]float64, 0, counts[t.Who]), make([]int32, 0, counts[t.Who])
	}
	origin, last := l.sessions[max(s.session, 0)].StartT, math.Inf(-1)
	for i, line := range lines {
		if chosen[l.kindOf[line-1]] {
			x := l.times[line-1] - origin
			t.ByLine, last = t.ByLine || math.IsNaN(x) || x < last, x
			if t.X = append(t.X, x); several {
				t.Y, t.Lines = append(t.Y, values[i]), append(t.Lines, line)
			}
		}
	}
	if t.ByLine = t.ByLine || len(t.X) > 1 && t.X[0] == last; t.ByLine {
		for i, line := range t.Lines {
			t.X[i] = float64(line)
		}
	}
	return t
}

func (l *Lines) countActors(lines []int32) map[Who]int {
	perKind, counts := make([]int, len(l.kinds)), map[Who]int{}
	for _, line := range lines {
		perKind[l.kindOf[line-1]]++
	}
	for kind, count := range perKind {
		if count > 0 {
			counts[l.kinds[kind].Who()] += count
		}
	}
	return counts
}
