package play

import (
	"regexp"
	"strings"

	"tracecheck/grammar"
	"tracecheck/ingest"
)

// handshakeStep is one of the three lines that a connection's cookie is on.
type handshakeStep int

const (
	challenge handshakeStep = iota // by the server
	response                       // by the client
	ack                            // by the server; old engines do not print it
)

var (
	handshakeLine  = regexp.MustCompile(`^(SendConnectChallenge|SendChallengeResponse|SendChallengeAck)\b.*Cookie: (\d{20,})`)
	handshakeSteps = map[string]handshakeStep{"SendConnectChallenge": challenge, "SendChallengeResponse": response, "SendChallengeAck": ack}
)

// handshake is a line of one.
type handshake struct {
	ingest.Moment
	step   handshakeStep
	cookie string
}

// readHandshake reads a line that ties a server's log to a client's.
func readHandshake(e *ingest.Entry) (handshake, bool) {
	if e.Category != "LogHandshake" || e.Clock == grammar.NoClock || e.Cut {
		return handshake{}, false
	}
	match := handshakeLine.FindStringSubmatch(e.Message)
	if match == nil || strings.Trim(match[2], "0") == "" {
		return handshake{}, false
	}
	return handshake{ingest.Moment{Line: e.Line, Session: e.Session, T: e.T}, handshakeSteps[match[1]], strings.Clone(match[2])}, true
}

// IsHandshake reports whether a line is needed to join its log to another.
func IsHandshake(e *ingest.Entry) bool {
	_, ok := readHandshake(e)
	return ok
}
