package report

import (
	"fmt"
	"slices"
	"strings"

	"tracecheck/internal/term"
	"tracecheck/rules"
)

// crashesText shows the crashes, except those of which a failure's own lines already say everything.
func (x *Index) crashesText() string {
	var text strings.Builder
	for _, log := range x.Logs {
		for _, c := range log.Crashes {
			isShown := slices.ContainsFunc(x.byRule["engine/no-crash"], func(r *rules.Result) bool {
				return r.LogID == log.ID && slices.Contains(r.Lines, c.Line)
			})
			if isShown && c.Type == "" {
				continue
			}
			heading := x.Lang.Sprintf("the process stopped")
			if c.Type != "" {
				heading = x.Lang.Sprintf("the crash report says %s", c.Type)
			}
			fmt.Fprintf(&text, "%s · %s:%d · %s\n", term.Bold(x.Lang.Sprintf("crash")), safe(log.Path), c.Line, safe(heading))
			text.WriteString("  " + term.Clip(safe(c.Message), lineWidth) + "\n")
			for _, frame := range c.Frames {
				text.WriteString("    " + safe(frame) + "\n")
			}
		}
	}
	if text.Len() > 0 && len(x.Rules) > 0 && x.byRule["engine/no-crash"] == nil {
		text.WriteString("  " + x.Lang.Sprintf("These packs do not judge a crash; add --rules engine to fail on one.") + "\n")
	}
	return text.String()
}

func (x *Index) crashWarnings() (lines []string) {
	for _, log := range x.Logs {
		for _, warning := range log.Warnings[:len(log.Crashes)] {
			lines = append(lines, log.Path+": "+warning)
		}
	}
	return lines
}

// StoryLines words the steps of the connection that a result is about, one to a line.
func (x *Index) StoryLines(r rules.Result) (lines []string) {
	for _, step := range r.Story {
		line := x.Lang.Sprintf("line %d: %s", step.FirstLine, reword(x.Lang, step.Name, stepPhrases))
		if step.Count > 1 {
			line += fmt.Sprintf(" (%d×)", step.Count)
		}
		lines = append(lines, line)
	}
	return lines
}

// wantsNoStamp reports whether a stamp is asked for, and every log is the editor's own, which has none.
func (x *Index) wantsNoStamp() bool {
	return x.Verdict == rules.Untested && len(x.Logs) > 0 && !slices.ContainsFunc(x.Logs, func(log rules.Log) bool { return !log.Stale || log.Stamp != "" })
}

// noStampText replaces a report whose every rule is untested for that one reason.
func (x *Index) noStampText() string {
	var text strings.Builder
	for _, log := range x.Logs {
		text.WriteString(x.logHeading(log))
	}
	return text.String() + "\n" + x.crashesText() + term.Coloured(x.Verdict) + "  " + x.Lang.Sprintf("not proven: ") + safe(x.Unproven[0]) + "\n"
}
