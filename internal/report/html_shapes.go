package report

import "cmp"

// figure is the data of plot.html.
type figure struct {
	Title, XLabel, YLabel                   string
	Width, Height, Left, Right, Top, Bottom float64
	XTicks, YTicks                          []tick
	Axis                                    float64 // the baseline of the X ticks
	Strokes                                 []stroke
	Marks                                   []mark
	Spans                                   []span
	Labels                                  []label
	Legend                                  []stroke // drawn 24 by 12
}

type stroke struct {
	Kind, Name, Path   string
	Colour, Fill, Dash string
	Width, Opacity     float64
}

// mark is a line's symbol on a curve.
type mark struct {
	symbol
	X, Y float64
	Tip  string
}

// symbol is how the lines of one status are marked. Its Shape starts at its centre.
type symbol struct {
	Kind, Shape, Colour string
	Width               float64
}

type span struct {
	X, Y, Width  float64
	Word, Colour string
}

type label struct {
	X, Y                 float64
	Text, Anchor, Colour string
}

// add draws a stroke, and explains it in the legend by a sample path.
func (f *figure) add(s stroke, sample string) {
	if s.Path == "" {
		return
	}
	s.Fill, s.Opacity = cmp.Or(s.Fill, "none"), cmp.Or(s.Opacity, 1)
	f.Strokes = append(f.Strokes, s)
	if s.Path = sample; s.Name != "" {
		f.Legend = append(f.Legend, s)
	}
}

const lineSample, dotSample = "M2 6H22", "M12 6h0"
