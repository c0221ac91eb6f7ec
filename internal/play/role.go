package play

import (
	"cmp"
	"strings"

	"tracecheck/grammar"
	"tracecheck/ingest"
)

// role is what a session shows of being a server's or a client's, with the times of the lines.
type role struct {
	logins, joins, welcomes []float64
	// leaves are the connections that closed as the server saw it, and closes as a client did.
	leaves, closes []float64
	connections    []connection
	// answered has the cookies of the challenges that were answered since the last welcome.
	answered               []string
	saysServer, saysClient bool
}

// connection is a client's, from its welcome on. A moment that the log does not show has no line.
type connection struct {
	cookies                   []string
	welcomed, arrived, closed ingest.Moment
}

// entered is when the client came into the server's world.
func (c connection) entered() ingest.Moment { return cmp.Or(c.arrived, c.welcomed) }

// noteConnection keeps what joining needs of a line.
func (f *File) noteConnection(e *ingest.Entry) {
	seen, at := f.roles[e.Session], ingest.Moment{Line: e.Line, Session: e.Session, T: e.T}
	last := len(seen.connections) - 1
	switch h, isHandshake := readHandshake(e); {
	case isHandshake:
		if f.handshakes = append(f.handshakes, h); h.step == response {
			seen.answered = append(seen.answered, h.cookie)
		}
	case e.Event == ingest.ClientJoined:
		seen.joins = append(seen.joins, e.T)
	case e.Event == ingest.ClientLeft:
		seen.leaves = append(seen.leaves, e.T)
	case e.Event == ingest.ServerWelcomed:
		seen.welcomes, seen.connections = append(seen.welcomes, e.T), append(seen.connections, connection{cookies: seen.answered, welcomed: at})
		seen.answered = nil
	case e.Event == ingest.WorldUp && last >= 0:
		seen.connections[last].arrived = cmp.Or(seen.connections[last].arrived, at)
	case closesGame(e):
		// A client that travels is welcomed by the next server before it closes its connection to the last.
		if last > 0 && seen.connections[last].arrived.Line == 0 && seen.connections[last-1].closed.Line == 0 {
			last--
		}
		if seen.closes = append(seen.closes, e.T); last >= 0 {
			seen.connections[last].closed = cmp.Or(seen.connections[last].closed, at)
		}
	case strings.HasPrefix(e.Message, "Login request"):
		seen.logins = append(seen.logins, e.T)
	default:
		return
	}
	f.roles[e.Session] = seen
}

// closesGame reports whether a client closes the connection that it plays on, and not a beacon's or one that it only tried.
func closesGame(e *ingest.Entry) bool {
	has := func(text string) bool { return strings.Contains(e.Message, text) }
	return e.Event == ingest.ServerLeft || strings.HasPrefix(e.Message, "UNetConnection::Close") &&
		!has("IsServer: YES") && !has("PC: NULL") && !has("CloseReason")
}

// NoteSide records, during Scan, that a line states its side.
func (f *File) NoteSide(session int, side grammar.Side) {
	if seen := f.roles[session]; side == grammar.Server && !seen.saysServer || side == grammar.Client && !seen.saysClient {
		seen.saysServer, seen.saysClient = seen.saysServer || side == grammar.Server, seen.saysClient || side == grammar.Client
		f.roles[session] = seen
	}
}
