package play

import (
	"strings"

	"tracecheck/grammar"
	"tracecheck/ingest"
)

// role is what a session shows of being a server's or a client's, with the times of the lines.
type role struct {
	logins, joins, welcomes []float64
	// arrived is when a client's world came up after its first welcome, and left when its connection closed after its last.
	arrived, left          float64
	saysServer, saysClient bool
}

// noteConnection keeps what joining needs of a line.
func (f *File) noteConnection(e *ingest.Entry) {
	if h, ok := readHandshake(e); ok {
		f.handshakes = append(f.handshakes, h)
	}
	seen := f.roles[e.Session]
	switch {
	case e.Event == ingest.ClientJoined:
		seen.joins = append(seen.joins, e.T)
	case e.Event == ingest.ServerWelcomed:
		seen.welcomes, seen.left = append(seen.welcomes, e.T), 0
	case e.Event == ingest.WorldUp && len(seen.welcomes) > 0 && seen.arrived == 0:
		seen.arrived = e.T
	case strings.HasPrefix(e.Message, "UNetConnection::Close") && len(seen.welcomes) > 0 && seen.left == 0:
		seen.left = e.T
	case strings.HasPrefix(e.Message, "Login request"):
		seen.logins = append(seen.logins, e.T)
	default:
		return
	}
	f.roles[e.Session] = seen
}

// NoteSide records, during Scan, that a line states its side.
func (f *File) NoteSide(session int, side grammar.Side) {
	if seen := f.roles[session]; side == grammar.Server && !seen.saysServer || side == grammar.Client && !seen.saysClient {
		seen.saysServer, seen.saysClient = seen.saysServer || side == grammar.Server, seen.saysClient || side == grammar.Client
		f.roles[session] = seen
	}
}
