package baseline

import (
	"slices"

	"tracecheck/ingest"
	"tracecheck/internal/engine"
	"tracecheck/internal/lang"
	"tracecheck/internal/play"
)

// That a log lacks an error proves something only if the game ran, and the log has all that it printed.
// `baseline --prune`, `diff` and `history` decide that here.

// ShowsARun reports whether a log has a play, a world or a test that was not skipped.
func ShowsARun(s *ingest.Summary) bool {
	return len(s.Plays()) > 0 || slices.ContainsFunc(s.Tests, func(t engine.Test) bool { return t.Result == engine.Passed || t.Result == engine.Failed })
}

// Shortfalls says why a log may lack errors that its run had. chosen, unless it is nil, says which lines matter.
func Shortfalls(s *ingest.Summary, chosen func(session, line int) bool) (reasons []error) {
	for _, gap := range s.Gaps {
		if hides := gap.Hides(); (hides == engine.Crash || hides == engine.FailedTest) && (chosen == nil || chosen(gap.Session, gap.Line)) {
			reasons = append(reasons, lang.Errorf("%s", gap.Message()))
		}
	}
	for _, flaw := range s.Flaws {
		if flaw.Lost && (chosen == nil || chosen(flaw.Session, flaw.Line)) {
			reasons = append(reasons, flaw.Cause)
		}
	}
	if LacksErrors(s) {
		reasons = append(reasons, lang.Errorf("It was trimmed without --baseline, so most of its errors and warnings are missing."))
	}
	return reasons
}

// LacksErrors reports whether a log is a trimmed copy that did not keep every error and warning.
func LacksErrors(s *ingest.Summary) bool {
	note := play.ReadTrimNote(s)
	if note.Copies == 0 {
		return false
	}
	p, err := Pack()
	return err != nil || !note.Covers(p)
}
