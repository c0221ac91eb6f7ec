package chart

import (
	"cmp"
	"math"
	"slices"

	"tracecheck/internal/judge"
	"tracecheck/internal/term"
)

const (
	// silence is how many of the usual steps between buckets break a curve.
	silence = 8
	// rounding keeps a row that lies on the axis' edge.
	rounding = 1e-7
)

// axis cuts an extent into buckets.
type axis struct {
	term.Range
	buckets int
}

func newAxis(all term.Range, f Frame) axis {
	a := axis{buckets: max(f.Buckets, 1)}
	if f.To > f.From {
		a.Include(f.From, f.To)
	} else {
		a.Include(all.Low, all.High)
	}
	return a
}

// bucket is the rows from one index up to another. None is empty.
type bucket struct{ from, to int }

// bucketed is rows that are ready to reduce.
type bucketed struct {
	rows
	buckets []bucket
	// unbroken is set if no silence breaks a curve.
	unbroken bool
}

func (a axis) cut(curves judge.Curves) bucketed {
	r := rows(curves)
	b, from := bucketed{rows: r}, r.search(a.Low-rounding)
	for n := 1; n <= a.buckets; n++ {
		edge := a.Low + (a.High-a.Low)*float64(n)/float64(a.buckets)
		if n == a.buckets {
			edge = math.Nextafter(a.High+rounding, math.Inf(1))
		}
		if to := r.search(edge); to > from {
			b.buckets, from = append(b.buckets, bucket{from, to}), to
		}
	}
	return b
}

func isFinite(y float64) bool { return y-y == 0 }

func (c *Chart) include(points []term.Point) {
	for _, p := range points {
		c.Y.Include(p.Y)
	}
}

// curve keeps each bucket's first, lowest, highest and last point of a column.
func (b bucketed) curve(column int) (curve []term.Point) {
	ys, silent := b.Numbers[column], b.silences()
	for n, k := range b.buckets {
		if silent[n] {
			curve = append(curve, term.Point{X: b.x(k.from - 1), Y: math.NaN()})
		}
		first, low, high, last := -1, 0, 0, 0
		for i := k.from; i < k.to; i++ {
			switch y := ys[i]; {
			case !isFinite(y):
				continue
			case first < 0:
				first, low, high = i, i, i
			case y < ys[low]:
				low = i
			case y > ys[high]:
				high = i
			}
			last = i
		}
		if first < 0 {
			curve = append(curve, term.Point{X: b.x(k.from), Y: math.NaN()})
			continue
		}
		for _, i := range slices.Compact([]int{first, min(low, high), max(low, high), last}) {
			curve = append(curve, term.Point{X: b.x(i), Y: ys[i]})
		}
	}
	return curve
}

// silences says of each bucket whether a long silence comes before it.
func (b bucketed) silences() []bool {
	silent := make([]bool, len(b.buckets))
	if b.unbroken {
		return silent
	}
	var steps []float64
	for n := 1; n < len(b.buckets); n++ {
		steps = append(steps, b.x(b.buckets[n].from)-b.x(b.buckets[n-1].from))
	}
	slices.Sort(steps)
	for n := 1; n < len(b.buckets); n++ {
		from := b.buckets[n].from
		silent[n] = b.x(from)-b.x(from-1) > silence*steps[len(steps)/2]
	}
	return silent
}

// band gives each bucket its lowest low and its highest high. It has a gap wherever a curve would.
func (b bucketed) band(lowColumn, highColumn int) (low, high []term.Point) {
	add := func(x, l, h float64) {
		low, high = append(low, term.Point{X: x, Y: l}), append(high, term.Point{X: x, Y: h})
	}
	lows, highs, silent := b.Numbers[lowColumn], b.Numbers[highColumn], b.silences()
	for n, k := range b.buckets {
		lowest, highest := math.Inf(1), math.Inf(-1)
		for i := k.from; i < k.to; i++ {
			if l, h := lows[i], highs[i]; (l < lowest || h > highest) && isFinite(l) && isFinite(h) {
				lowest, highest = min(lowest, l), max(highest, h)
			}
		}
		if (silent[n] || !isFinite(lowest)) && len(low) > 0 && isFinite(low[len(low)-1].Y) {
			add(b.x(k.from-1), math.NaN(), math.NaN())
		}
		if isFinite(lowest) {
			add(b.x(k.from)/2+b.x(k.to-1)/2, lowest, highest)
		}
	}
	return low, high
}

// strip keeps the first and last row of every word of every bucket, so that a mode held for one line still shows.
func (b bucketed) strip() (spans []Span) {
	last := slices.Repeat([]int{-1}, len(b.Words))
	for _, k := range b.buckets {
		var kept []int
		for i := k.from; i < k.to; i++ {
			if last[b.WordOf[i]] < k.from {
				kept = append(kept, i)
			}
			last[b.WordOf[i]] = i
		}
		for _, first := range slices.Clone(kept) {
			kept = append(kept, last[b.WordOf[first]])
		}
		slices.Sort(kept)
		for _, i := range kept {
			x, word := b.x(i), b.Words[b.WordOf[i]]
			if len(spans) > 0 {
				spans[len(spans)-1].To = x
			}
			if len(spans) == 0 || spans[len(spans)-1].Word != word {
				spans = append(spans, Span{x, x, word})
			}
		}
	}
	return slices.DeleteFunc(spans, func(s Span) bool { return s.Word == "" })
}

func (b bucketed) events() (events []float64) {
	for _, k := range b.buckets {
		events = append(events, b.x(k.from))
	}
	return events
}

// marks reduces findings whose columns are their status and their margin. The marks have no Y yet.
func (b bucketed) marks() (marks []Mark) {
	statuses, margins := b.Numbers[0], b.Numbers[1]
	for _, k := range b.buckets {
		for _, status := range []judge.Status{judge.Excused, judge.Doubt, judge.Bad} {
			worst, count := 0, 0
			for i := k.from; i < k.to; i++ {
				if statuses[i] != float64(status) {
					continue
				} else if count++; count == 1 || margins[i] < margins[worst] {
					worst = i
				}
			}
			if count > 0 {
				marks = append(marks, Mark{term.Point{X: b.x(worst)}, int(b.Lines[worst]), status, count})
			}
		}
	}
	slices.SortStableFunc(marks, func(a, b Mark) int { return cmp.Compare(a.X, b.X) })
	return marks
}
