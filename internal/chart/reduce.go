package chart

import (
	"cmp"
	"context"
	"database/sql"
	"fmt"
	"math"
	"slices"
	"strings"

	"tracecheck/internal/duck"
	"tracecheck/internal/plot"
	"tracecheck/internal/sqltext"
)

// silence is how many of the usual steps between buckets break a curve.
const silence = 8

// axis cuts an extent into buckets.
type axis struct {
	plot.Range
	buckets int
}

func newAxis(all plot.Range, f Frame) axis {
	a := axis{buckets: max(f.Buckets, 1)}
	if f.To > f.From {
		a.Include(f.From, f.To)
	} else {
		a.Include(all.Low, all.High)
	}
	return a
}

// over adds the column bucket to rows that have an x, and keeps those on the axis.
func (a axis) over(rows string) string {
	width := cmp.Or((a.High-a.Low)/float64(a.buckets), 1)
	return fmt.Sprintf("(SELECT *, least(floor((x - (%s)) / %s), %d)::INTEGER AS bucket FROM (%s) WHERE x BETWEEN (%[1]s) - 1e-7 AND (%[5]s) + 1e-7)",
		sqltext.Number(a.Low), sqltext.Number(width), a.buckets-1, rows, sqltext.Number(a.High))
}

// Plain draws rows that have the columns x and y as one curve.
func Plain(ctx context.Context, schema duck.Schema, name, rows string, all plot.Range, f Frame) (*Chart, error) {
	a := newAxis(all, f)
	curves, err := a.curves(ctx, schema, rows, "y")
	if err != nil {
		return nil, err
	}
	c := &Chart{X: a.Range, Curves: []Curve{{name, curves[0]}}}
	c.include(curves[0])
	return c, nil
}

func (c *Chart) include(points []plot.Point) {
	for _, p := range points {
		c.Y.Include(p.Y)
	}
}

// bucket is what is kept of one column in one bucket.
type bucket struct {
	x, y [4]sql.NullFloat64
}

// curves reduces columns of rows.
func (a axis) curves(ctx context.Context, schema duck.Schema, rows string, columns ...string) ([][]plot.Point, error) {
	var from, to float64
	buckets := make([]bucket, len(columns))
	finite, selected, dest := []string{"x", "bucket"}, []string{"min(x)", "max(x)"}, []any{&from, &to}
	for i, y := range columns {
		finite = append(finite, fmt.Sprintf("if(isfinite(%[1]s), %[1]s, NULL) AS %[1]s", y))
		selected = append(selected, strings.ReplaceAll("min(x), arg_min(#, x), arg_min(x, #), min(#), arg_max(x, #), max(#), max(x), arg_max(#, x)", "#", y))
		for k := range buckets[i].x {
			dest = append(dest, &buckets[i].x[k], &buckets[i].y[k])
		}
	}
	var extents [][2]float64
	kept := make([][][]plot.Point, len(columns))
	query := "SELECT " + strings.Join(selected, ", ") + " FROM (SELECT " + strings.Join(finite, ", ") + " FROM " + a.over(rows) + ") GROUP BY bucket ORDER BY bucket"
	err := schema.Each(ctx, query, func() error {
		extents = append(extents, [2]float64{from, to})
		for i := range buckets {
			kept[i] = append(kept[i], buckets[i].points())
		}
		return nil
	}, dest...)
	curves := make([][]plot.Point, len(columns))
	for i := range curves {
		curves[i] = a.join(extents, kept[i])
	}
	return curves, err
}

// join makes one curve of the buckets' points, with a gap at each silence.
func (a axis) join(extents [][2]float64, buckets [][]plot.Point) (curve []plot.Point) {
	longest := a.longestStep(extents)
	for n, points := range buckets {
		if n > 0 && extents[n][0]-extents[n-1][1] > longest {
			curve = append(curve, plot.Point{X: extents[n-1][1], Y: math.NaN()})
		}
		curve = append(curve, points...)
	}
	return curve
}

func (b *bucket) points() []plot.Point {
	if !b.y[1].Valid {
		return []plot.Point{{X: b.x[0].Float64, Y: math.NaN()}}
	}
	points := make([]plot.Point, len(b.x))
	for k := range points {
		points[k] = plot.Point{X: b.x[k].Float64, Y: b.y[k].Float64}
	}
	slices.SortStableFunc(points, func(a, b plot.Point) int { return cmp.Compare(a.X, b.X) })
	return slices.Compact(points)
}

// longestStep is the widest distance that a curve bridges.
func (a axis) longestStep(extents [][2]float64) float64 {
	var steps []float64
	for n := 1; n < len(extents); n++ {
		steps = append(steps, extents[n][0]-extents[n-1][0])
	}
	if steps == nil {
		return math.Inf(1)
	}
	slices.Sort(steps)
	return silence * steps[len(steps)/2]
}

// band gives each bucket its lowest low and its highest high. It has a gap wherever the curve has one.
func (a axis) band(ctx context.Context, schema duck.Schema, rows string) (low, high []plot.Point, err error) {
	var extents [][2]float64
	var from, to, lowest, highest float64
	var edges [][2]float64
	err = schema.Each(ctx, "SELECT min(x), max(x), min(low), max(high) FROM "+a.over(rows)+" WHERE isfinite(low) AND isfinite(high) GROUP BY bucket ORDER BY bucket",
		func() error {
			extents, edges = append(extents, [2]float64{from, to}), append(edges, [2]float64{lowest, highest})
			return nil
		}, &from, &to, &lowest, &highest)
	add := func(x, l, h float64) {
		low, high = append(low, plot.Point{X: x, Y: l}), append(high, plot.Point{X: x, Y: h})
	}
	longest := a.longestStep(extents)
	for n, extent := range extents {
		if n > 0 && extent[0]-extents[n-1][1] > longest {
			add(extents[n-1][1], math.NaN(), math.NaN())
		}
		add(extent[0]/2+extent[1]/2, edges[n][0], edges[n][1])
	}
	return low, high, err
}

// strip keeps every word of every bucket, so that a mode held for one line still shows.
func (a axis) strip(ctx context.Context, schema duck.Schema, rows string) (spans []Span, err error) {
	var word string
	var x float64
	err = schema.Each(ctx, `SELECT unnest([min(x), max(x)]) AS at_x, coalesce(strip, '') AS word FROM `+a.over(rows)+` GROUP BY bucket, word ORDER BY at_x, word`,
		func() error {
			if len(spans) > 0 {
				spans[len(spans)-1].To = x
			}
			if len(spans) == 0 || spans[len(spans)-1].Word != word {
				spans = append(spans, Span{x, x, word})
			}
			return nil
		}, &x, &word)
	return slices.DeleteFunc(spans, func(s Span) bool { return s.Word == "" }), err
}

func (a axis) events(ctx context.Context, schema duck.Schema, rows string) (events []float64, err error) {
	var x float64
	err = schema.Each(ctx, "SELECT min(x) FROM "+a.over(rows)+" GROUP BY bucket ORDER BY bucket", func() error {
		events = append(events, x)
		return nil
	}, &x)
	return events, err
}

// marks reduces findings, and takes their Y from the points' curve0.
func (a axis) marks(ctx context.Context, schema duck.Schema, findings, points string, c *Chart) error {
	var m Mark
	var y sql.NullFloat64
	return schema.Each(ctx, `
		SELECT m.x, any_value(p.curve0) FILTER (isfinite(p.curve0)), line, status, lines
		FROM (SELECT unnest(arg_min({'x': x, 'line': line}, (coalesce(margin, 0), line))), status, count(*) AS lines
			FROM `+a.over(findings)+` WHERE status > 0 GROUP BY bucket, status) m
		LEFT JOIN (`+points+`) p USING (line) GROUP BY ALL ORDER BY 1, status DESC`, func() error {
		if m.Y = y.Float64; !y.Valid {
			m.Y = c.At(m.X)
		}
		c.Marks = append(c.Marks, m)
		return nil
	}, &m.X, &y, &m.Line, &m.Status, &m.Count)
}
