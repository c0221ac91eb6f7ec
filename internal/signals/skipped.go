package signals

import (
	"cmp"
	"slices"
	"strings"

	"tracecheck/grammar"
	"tracecheck/internal/lang"
)

const maxLabelsSeen = 40

// Skipped describes the lines that a signal did not take because they lack a label, though its category or tag fits.
type Skipped struct {
	// Partial counts those that have some of its fields. The first is on Line, and Lacks one.
	Partial, Line int
	Lacks         *lang.Message
	// Labels are the first few that the lines do have.
	Labels []string
}

func (c *Census) noteSkipped(hit *Hit, number int, line *grammar.Line) {
	s := c.Skipped[hit.Signal]
	if s == nil {
		s = &Skipped{}
		c.Skipped[hit.Signal] = s
	}
	if hit.found > 0 {
		if s.Partial++; s.Partial == 1 {
			s.Line, s.Lacks = number, hit.problem
		}
	}
	for i := 0; i < len(line.Fields) && len(s.Labels) < maxLabelsSeen; i++ {
		key := cmp.Or(line.Fields[i].Alias, line.Fields[i].Key)
		for _, label := range [...]string{key, key[strings.LastIndexByte(key, ' ')+1:]} {
			if label != "" && len(label) < 40 && !slices.Contains(s.Labels, label) {
				s.Labels = append(s.Labels, strings.Clone(label))
			}
		}
	}
}
