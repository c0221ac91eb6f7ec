package play

import (
	"tracecheck/grammar"
	"tracecheck/ingest"
)

// SideOf returns the side of a line: the one that it states, or else its
// session's. Only the whole log shows that, so it takes the log's summary.
func SideOf(summary *ingest.Summary, session int, stated grammar.Side) grammar.Side {
	if stated != grammar.NoSide {
		return stated
	}
	return summary.Sessions[session].Side
}
