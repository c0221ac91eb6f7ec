package pack

import "tracecheck/internal/yamlmap"

// Figure is one number that compare measures in a log.
type Figure struct {
	At    yamlmap.Pos
	ID    Scalar `key:"id" required:"yes" doc:"The figure's name."`
	Title Text   `key:"title" doc:"What it measures."`
	Selection
	Value     Scalar `key:"value" required:"yes" doc:"An SQL aggregate over the selected rows. With no rows, or NULL, the log does not show the figure."`
	Unit      string `key:"unit" doc:"Its unit."`
	Tolerance Scalar `key:"tolerance" required:"yes" doc:"A difference too small to matter. It widens the band."`
	Worse     string `key:"worse" enum:"higher,lower" doc:"The bad direction. The golden band is open on the other side."`
	Optional  bool   `key:"optional" doc:"A log that does not show it can still match."`
}

// Compare says what the figures are about.
type Compare struct {
	At      yamlmap.Pos
	Episode Scalar   `key:"episode" required:"yes" doc:"The episodes whose starts are lined up in the plot."`
	Title   Text     `key:"title" doc:"What to call one of them."`
	Spans   Scalar   `key:"spans" doc:"With less time than this in them, there is too little to compare."`
	ToTest  Text     `key:"to_test" doc:"What to do in the game to get one."`
	Scene   string   `key:"scene" doc:"The simulated scene that gives the bands; by default the one with the pack's name."`
	Courses []Scalar `key:"courses" doc:"The scene's fixed build is run on each of these in turn: name=value settings, with spaces between."`
}

func (v *validator) figures() {
	ids := map[string]bool{}
	for _, f := range v.Figures {
		if f.ID.Given() && (ids[f.ID.Text] || !ruleName.MatchString(f.ID.Text)) {
			v.problems.Addf(f.ID.At, "a figure's id is letters, digits, - and _, and no other figure has it; rename %q", f.ID.Text)
		}
		ids[f.ID.Text] = true
		if x, err := v.Quantity(f.Tolerance.Text); f.Tolerance.Given() && (err != nil || x <= 0) {
			v.problems.Addf(f.Tolerance.At, "a tolerance is a number above 0, or a parameter that holds one")
		}
	}
	switch c := v.Compare; {
	case c == nil && len(v.Figures) > 0:
		v.problems.Addf(v.Figures[0].At, "figures: go with compare:; add it, with the episode: to line up")
	case c == nil:
	case len(v.Figures) == 0 || v.Plot == nil:
		v.problems.Addf(c.At, "compare: needs the pack's figures: and its plot:; add them")
	case c.Spans.Given():
		if _, err := v.Quantity(c.Spans.Text); err != nil {
			v.problems.Addf(c.Spans.At, "%v", err)
		}
	}
}
