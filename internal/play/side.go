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

// SideOf is [SideOf] for a file of a play. In a joined play, the handshake tells a line's side.
func (f *File) SideOf(session, line int, stated grammar.Side) grammar.Side {
	if m := f.MemberAt(session, line); m != nil && stated == grammar.NoSide {
		return m.Side
	}
	return SideOf(f.Summary, session, stated)
}
