package chart

import (
	"cmp"
	"math"
	"slices"

	"tracecheck/internal/compile"
	"tracecheck/internal/plot"
)

// Of draws points, which are in order of X, as one curve. A value that is not finite is a bad Mark.
func Of(name string, points []plot.Point, f Frame) *Chart {
	var all plot.Range
	if len(points) > 0 {
		all.Include(points[0].X, points[len(points)-1].X)
	}
	a := newAxis(all, f)
	c := &Chart{X: a.Range}
	var extents [][2]float64
	var kept [][]plot.Point
	points = points[Search(points, a.Low):]
	for n := 1; n <= a.buckets; n++ {
		edge := a.Low + (a.High-a.Low)*float64(n)/float64(a.buckets)
		if n == a.buckets {
			edge = math.Nextafter(a.High, math.Inf(1))
		}
		if end := Search(points, edge); end > 0 {
			extents, kept = append(extents, [2]float64{points[0].X, points[end-1].X}), append(kept, c.reduce(points[:end]))
			points = points[end:]
		}
	}
	c.Curves = []Curve{{name, a.join(extents, kept)}}
	c.include(c.Curves[0].Points)
	for i, m := range c.Marks {
		c.Marks[i].Y = c.At(m.X)
	}
	return c
}

// Search returns the index of the first point at or after x.
func Search(points []plot.Point, x float64) int {
	i, _ := slices.BinarySearchFunc(points, x, func(p plot.Point, x float64) int { return cmp.Compare(p.X, x) })
	return i
}

// reduce keeps a bucket's first, lowest, highest and last point.
func (c *Chart) reduce(bucket []plot.Point) (kept []plot.Point) {
	first, low, high, last := -1, 0, 0, 0
	broken := Mark{Status: compile.Bad}
	for i, p := range bucket {
		switch {
		case math.IsNaN(p.Y - p.Y): // or infinite
			broken.X, broken.Count = p.X, broken.Count+1
			continue
		case first < 0:
			first, low, high = i, i, i
		case p.Y < bucket[low].Y:
			low = i
		case p.Y > bucket[high].Y:
			high = i
		}
		last = i
	}
	if broken.Count > 0 {
		c.Marks = append(c.Marks, broken)
	}
	if first < 0 {
		return []plot.Point{{X: broken.X, Y: math.NaN()}}
	}
	for _, i := range slices.Compact([]int{first, min(low, high), max(low, high), last}) {
		kept = append(kept, bucket[i])
	}
	return kept
}
