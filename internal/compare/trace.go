package compare

import "tracecheck/internal/judge"

// maxPanels is the most episodes of one log that are drawn.
const maxPanels = 3

// A panel is a trace with its heading.
type panel struct {
	judge.Trace
	title string
}

func (c *comparison) addPanels() {
	if len(c.Figures) == 0 {
		return
	}
	for _, r := range []*recording{c.subject, c.other} {
		if r == nil {
			continue
		}
		for _, t := range r.traces {
			c.panels = append(c.panels, panel{t, c.lang.Sprintf("%s · %s from line %d", r.Name, c.episode, t.Line)})
		}
	}
	if c.other == nil {
		for _, t := range c.reference.golden {
			c.panels = append(c.panels, panel{t, c.lang.Sprintf("golden trace · simulated fixed build")})
		}
	}
}
