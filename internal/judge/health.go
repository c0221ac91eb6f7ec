package judge

import (
	"strings"

	"tracecheck/ingest"
	"tracecheck/internal/play"
	"tracecheck/rules"
)

const maxCrashes = 100

func describeCrashes(file *play.File) (crashes []rules.Crash) {
	all := file.Health.Crashes
	for _, c := range all[max(0, len(all)-maxCrashes):] {
		crash := rules.Crash{Line: c.Line, Session: c.Session, Message: c.Text}
		if c.Report != nil {
			crash.Type, crash.Frames = c.Report.Type, c.Report.Frames
		}
		crashes = append(crashes, crash)
	}
	return crashes
}

// healthWarnings has a warning for each crash, so that every format says it, and then one for a crash report that shows no crash.
func (r *Run) healthWarnings(crashes []rules.Crash, report *ingest.CrashReport) (warnings []string) {
	withFrames := func(message string, frames []string) string {
		return strings.Join(append([]string{message}, frames...), " ← ")
	}
	for _, c := range crashes {
		if c.Type == "" {
			warnings = append(warnings, r.lang.Sprintf("the process crashed on line %d: %s", c.Line, c.Message))
		} else {
			warnings = append(warnings, r.lang.Sprintf("the process crashed, and its report says %s: %s", c.Type, withFrames(c.Message, c.Frames)))
		}
	}
	switch {
	case report == nil || report.IsFatal():
		return warnings
	case report.Type == "":
		return append(warnings, r.lang.Sprintf("the CrashContext.runtime-xml beside it is broken, so it may hide a crash; copy the crash folder again"))
	}
	return append(warnings, r.lang.Sprintf("the crash report beside it says %s, which is no crash: %s", report.Type, withFrames(report.Message, report.Frames)))
}
