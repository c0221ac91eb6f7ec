// Package compare sets the figures that a pack declares beside those of simulated runs, or of another recording.
package compare

import (
	"tracecheck/internal/lang"
	"tracecheck/rules"
)

// Fixed is the Closest of a log that lies within the golden bands.
const Fixed = "fixed"

// Result is what compare prints with --format json.
type Result struct {
	Schema  int           `json:"schema"`
	Verdict rules.Verdict `json:"verdict"`
	// Closest is Fixed, the name of a simulated bug, or nil if it cannot be told.
	Closest *string  `json:"closest"`
	Pack    string   `json:"pack"`
	Log     *Side    `json:"log"`
	Against *Side    `json:"against"` // nil for the golden bands
	Figures []Figure `json:"figures"`
	Notes   []string `json:"notes"`
	Errors  []string `json:"errors"`

	episode   string // what the pack calls one
	resembles string // the closest bug's summary
	runs      int    // behind the golden bands
	curves    []string
	unit      string
	panels    []panel
}

// Side describes one of the logs.
type Side struct {
	Name     string  `json:"name"`
	Episodes int     `json:"episodes"`
	Lines    int     `json:"lines"` // in those
	Seconds  float64 `json:"seconds"`
	FPS      int     `json:"fps"`
	Throttle float64 `json:"throttle"` // seconds; 0 for every frame
}

// Figure is one row of the table. A number is nil if the log does not show it,
// or it is not finite, or the band is open on that side.
type Figure struct {
	ID       string        `json:"figure"`
	Title    string        `json:"title"`
	Unit     string        `json:"unit,omitempty"`
	Optional bool          `json:"optional"`
	Verdict  rules.Verdict `json:"verdict"`
	Value    *float64      `json:"value"`
	Baseline *float64      `json:"baseline"` // the other log's, or the median golden run's
	Low      *float64      `json:"low"`
	High     *float64      `json:"high"`
	// Better is set outside the band, on the side that the pack calls good.
	Better bool `json:"better"`

	neutral bool // it is a number, and the pack calls neither side good
}

// Failed is the result of a comparison that could not run.
func Failed(l lang.Lang, err error) *Result {
	r := newResult()
	r.Verdict, r.Errors = rules.Error, []string{l.Explain(err)}
	return r
}

func newResult() *Result {
	return &Result{Schema: 1, Verdict: rules.Untested, Figures: []Figure{}, Notes: []string{}, Errors: []string{}}
}
