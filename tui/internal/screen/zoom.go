package screen

import (
	"tracecheck/internal/chart"
	"tracecheck/internal/chart/braille"
	"tracecheck/internal/term"
)

// closest is the narrowest stretch of an X axis that is shown, in seconds or lines.
const closest = 0.05

// zoom is the part of an X axis that is drawn. Its zero value is all of it.
type zoom struct {
	from, span float64
	placed     bool
}

func (z zoom) on() bool { return z.span > 0 }

func (z zoom) width(all term.Range) float64 {
	if z.on() {
		return z.span
	}
	return all.High - all.Low
}

// by halves or doubles what is shown. follow then places it.
func (z *zoom) by(in bool, all term.Range) {
	switch span := z.width(all); {
	case in && span/2 >= closest:
		*z = zoom{span: span / 2}
	case !in && span*2 < all.High-all.Low:
		*z = zoom{span: span * 2}
	case !in:
		*z = zoom{}
	}
}

// follow centres on x if it is out of sight.
func (z *zoom) follow(x float64, all term.Range) {
	if z.on() && (!z.placed || x < z.from || x > z.from+z.span) {
		z.from, z.placed = max(min(x-z.span/2, all.High-z.span), all.Low), true
	}
}

func (z zoom) frame(buckets int) chart.Frame {
	return chart.Frame{Buckets: buckets, From: z.from, To: z.from + z.span}
}

// column is how much of the axis one column of a graph covers.
func (z zoom) column(all term.Range, width int) float64 {
	return 2 * z.width(all) / float64(braille.Buckets(width))
}

func (a *app) zoomLabel(z zoom, all term.Range) string {
	if !z.on() {
		return ""
	}
	return a.Sprintf("zoom ×%.0f", (all.High-all.Low)/z.span)
}

func (a *app) plotKeys(slide func(backward bool), zoom func(in bool)) []binding {
	return []binding{
		bind("right", a.Sprintf("later along the plot"), func() { slide(false) }),
		bind("left", a.Sprintf("earlier along the plot"), func() { slide(true) }),
		bind("+ =", a.Sprintf("zoom in on the cursor"), func() { zoom(true) }).brief(a.Sprintf("zoom")),
		bind("-", a.Sprintf("zoom out"), func() { zoom(false) }),
	}
}
