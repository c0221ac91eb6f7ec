package compare

import (
	"math"
	"strings"

	"tracecheck/internal/judge"
	"tracecheck/internal/report"
	"tracecheck/rules"
)

// fewLines is the most lines on which a match is called thin.
const fewLines = 8

func (c *comparison) note(english string, args ...any) {
	c.Notes = append(c.Notes, c.lang.Sprintf(english, args...))
}

// addNotes says what the verdict does not: why it is untested, and what weakens it.
func (c *comparison) addNotes() {
	c.noteRecording(c.subject)
	if c.other != nil {
		c.noteRecording(c.other)
		c.noteUnlike(c.subject, c.other)
	}
	var missing []string
	for _, f := range c.Figures {
		if f.Verdict == rules.Untested && !f.Optional {
			missing = append(missing, f.Title)
		}
	}
	if missing != nil && c.Verdict == rules.Untested {
		c.note("a figure that is not shown is never a match: %s", strings.Join(missing, ", "))
	}
	if c.Verdict == rules.Pass {
		c.noteWeakPass()
	}
}

func (c *comparison) noteRecording(r *recording) {
	for _, warning := range r.report.Logs[0].Warnings {
		c.Notes = append(c.Notes, r.Name+": "+warning)
	}
	if r.unreadable > 0 {
		c.note("%s: %s could not be read; check shows why", r.Name, c.lang.Lines(r.unreadable))
	}
	switch spec := r.pack.Compare; {
	case !r.enough:
		c.note("%s has too little to compare (%s: %s s)", r.Name, c.episode, report.Number(r.Seconds))
		if spec.ToTest.Given() {
			c.Notes[len(c.Notes)-1] += ": " + judge.Word(r.pack, spec.ToTest, c.lang)
		}
	case !r.fpsKnown:
		c.note("%s does not show its frame rate; %d fps was assumed", r.Name, r.FPS)
	}
}

func (c *comparison) noteUnlike(a, b *recording) {
	const slack = 0.2
	differ := func(x, y float64) bool { return math.Abs(x-y) > slack*max(x, y) }
	if a.enough && b.enough && (differ(float64(a.FPS), float64(b.FPS)) || differ(a.Throttle, b.Throttle)) {
		c.note("the logs differ in frame rate or throttle, and that alone moves the figures")
	}
}

func (c *comparison) noteWeakPass() {
	if c.subject.Lines <= fewLines {
		c.note("the match rests on %s; a bug can hide between them", c.lang.Lines(c.subject.Lines))
	}
	var failed []string
	for _, rule := range c.subject.report.Rules {
		if rule.Verdict == rules.Fail {
			failed = append(failed, rule.ID)
		}
	}
	if failed != nil {
		c.note("check still fails this log on %s", strings.Join(failed, ", "))
	}
}
