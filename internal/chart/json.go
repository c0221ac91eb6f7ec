package chart

import "math"

// SeriesJSON is a series as `plot --format json` writes it.
type SeriesJSON struct {
	Field    string      `json:"field"`
	Unit     string      `json:"unit,omitempty"`
	Log      string      `json:"log"`
	Session  int         `json:"session"`
	Side     string      `json:"side"`
	Instance int         `json:"instance,omitempty"`
	Actor    string      `json:"actor"`
	Points   []pointJSON `json:"points"`
}

// pointJSON has no time in a log without times, and no value where that is not finite.
type pointJSON struct {
	T     *float64 `json:"t"`
	Value *float64 `json:"value"`
	Line  int32    `json:"line"`
}

// JSON returns every value of the field.
func (f *Field) JSON() (all []SeriesJSON) {
	for _, s := range f.Series {
		points := make([]pointJSON, len(s.X))
		for i := range points {
			if points[i].Line = s.Lines[i]; !s.ByLine {
				points[i].T = new(math.Round(s.X[i]*1e6) / 1e6)
			}
			if isFinite(s.Y[i]) {
				points[i].Value = &s.Y[i]
			}
		}
		all = append(all, SeriesJSON{f.Name, f.Unit, s.Log, s.Session, string(s.Side), s.Instance, s.Actor, points})
	}
	return all
}
