package report

import (
	"fmt"
	"math"
	"slices"

	"tracecheck/internal/chart"
	"tracecheck/internal/judge"
	"tracecheck/internal/lang"
	"tracecheck/internal/term"
)

// The colours suit a light and a dark page. They are attributes, so that plots survive a server that forbids styles.
const red, green, gold, grey = "#e03131", "#2f9e44", "#d9980a", "#868e96"

var curveColours = []string{"#1c7ed6", "#ae3ec9", "#0ca6a6", "#a0714f"}

// A figure's layout, in pixels.
const (
	width, left, right, top = 900, 72, 888, 24
	laneHeight              = 20
	// Up to fewPoints points of a curve are each shown by a dot.
	fewPoints = 120
)

// drawing is a chart and how to show it.
type drawing struct {
	*chart.Chart
	title     string
	golden    []term.Point
	scattered bool // its points are not joined
	yesOrNo   bool // its values are 1 for broken and 0 for not
	worstLine int
}

func (d drawing) markAt(line int) (chart.Mark, bool) {
	i := slices.IndexFunc(d.Marks, func(m chart.Mark) bool { return m.Line == line && m.Status == judge.Bad })
	if i < 0 {
		return chart.Mark{}, false
	}
	return d.Marks[i], true
}

func (d drawing) figure(l lang.Lang) *figure {
	f := &figure{Title: d.title, YLabel: d.Unit, Width: width, Left: left, Right: right, Top: top, Bottom: top + 200}
	values, margin := d.Y, 0.1
	for _, p := range d.golden {
		values.Include(p.Y)
	}
	if d.yesOrNo {
		f.Bottom, margin = top+70, 0.4
	} else if d.scattered {
		f.Bottom = top + 130
	}
	p := plane{newScale(d.X, 0.015, left, right), newScale(values, margin, f.Bottom, top)}
	f.XLabel, f.XTicks, f.YTicks = l.Sprintf("seconds into the play"), p.x.ticks(12, 0), p.y.ticks(6, 0)
	if d.ByLine {
		f.XLabel, f.XTicks = l.Sprintf("line of the log"), p.x.ticks(12, 1)
	}
	if d.yesOrNo {
		f.YTicks = []tick{{p.y.at(0), l.Sprintf("fine")}, {p.y.at(1), l.Sprintf("broken")}}
	}
	f.addCurves(d, p, l)
	f.addLimit(d, p, l)
	f.addMarks(d, p, l)
	f.Axis = f.addLanes(d, p, l) + 16
	f.Height = f.Axis + 22
	return f
}

func (f *figure) addCurves(d drawing, p plane, l lang.Lang) {
	first := d.Curves[0].Name
	f.add(stroke{
		Kind: "band", Name: l.Sprintf("target for %s", first), Path: p.area(d.Low, d.High), Colour: green, Fill: green, Width: 1, Opacity: 0.3,
	}, "M2 1H22V11H2Z")
	f.add(stroke{
		Kind: "golden", Name: l.Sprintf("%s in a good run (simulated)", first), Path: p.line(d.golden), Colour: gold, Dash: "5 5", Width: 2,
	}, lineSample)
	for i, curve := range slices.Backward(d.Curves) {
		s := stroke{Kind: "curve", Name: curve.Name, Colour: curveColours[i%len(curveColours)], Width: 1.2}
		if i == 0 {
			s.Width = 2
		}
		if d.yesOrNo {
			s.Name = l.Sprintf("a line that it looked at")
		}
		if !d.scattered {
			s.Path = p.line(curve.Points)
			f.add(s, lineSample)
			s.Name = ""
		}
		if d.scattered || i == 0 && len(curve.Points) <= fewPoints {
			s.Path, s.Width = p.stamps(curve.Points, "h0"), 5
			f.add(s, dotSample)
		}
	}
	slices.Reverse(f.Legend)
}

// addLimit draws a constant limit across the figure, and one that varies as a dash at each point.
func (f *figure) addLimit(d drawing, p plane, l lang.Lang) {
	limits := slices.DeleteFunc(slices.Clone(d.Limit), func(point term.Point) bool { return math.IsNaN(point.Y) })
	if len(limits) == 0 {
		return
	}
	s := stroke{Kind: "limit", Name: l.Sprintf("limit"), Path: p.stamps(limits, "m-4 0h8"), Colour: red, Width: 1.5}
	if level := limits[0].Y; !slices.ContainsFunc(limits, func(point term.Point) bool { return point.Y != level }) {
		s.Name, s.Path = s.Name+" "+amount(level, d.Unit), fmt.Sprintf("M%d %sH%d", left, px(p.y.at(level)), right)
	}
	f.add(s, lineSample)
}

func (f *figure) addMarks(d drawing, p plane, l lang.Lang) {
	bad, excused := false, false
	for _, m := range d.Marks {
		tip := l.Sprintf("line %d", m.Line)
		if m.Count > 1 {
			tip += l.Sprintf(" and %d more", m.Count-1)
		}
		f.Marks = append(f.Marks, mark{p.x.at(m.X), p.y.at(m.Y), m.Status == judge.Bad, tip})
		bad, excused = bad || m.Status == judge.Bad, excused || m.Status == judge.Excused
	}
	if bad {
		f.Legend = append(f.Legend, stroke{Name: l.Sprintf("breaks the rule"), Path: "M8 2l8 8m0-8l-8 8", Colour: red, Fill: "none", Width: 2.5, Opacity: 1})
	}
	if excused {
		f.Legend = append(f.Legend, stroke{Name: l.Sprintf("not judged"), Path: "M8 6a4 4 0 1 0 8 0a4 4 0 1 0-8 0", Colour: grey, Fill: "none", Width: 1.2, Opacity: 1})
	}
	if worst, ok := d.markAt(d.worstLine); ok && !d.yesOrNo {
		x := p.x.at(worst.X)
		f.add(stroke{Kind: "worst", Path: fmt.Sprintf("M%s %dV%s", px(x), top-4, px(f.Bottom)), Colour: red, Dash: "2 4", Width: 1}, "")
		f.Labels = append(f.Labels, label{min(max(x, left+60), right-60), top - 9, l.Sprintf("worst: line %d", worst.Line), "middle", red})
	}
}
