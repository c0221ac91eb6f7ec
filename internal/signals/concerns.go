package signals

import (
	"slices"

	"tracecheck/ingest"
	"tracecheck/internal/engine"
	"tracecheck/internal/pack"
)

// Concerns returns a test of whether one more line of a log is anything to some packs, or to the play's sessions.
// The test is not safe for concurrent use.
func Concerns(packs []*pack.Pack) func(*ingest.Entry) bool {
	var all []*Signal
	for _, p := range packs {
		all = append(all, Of(p)...)
	}
	// Every line adds to the measures of its session.
	measures := slices.ContainsFunc(all, func(s *Signal) bool { return s.readsMeasures() })
	m := NewMatcher(all)
	return func(e *ingest.Entry) bool {
		hits, line := m.Match(e)
		return measures || len(hits) > 0 || e.Event != engine.NoEvent || isGarbled(line.Tag)
	}
}
