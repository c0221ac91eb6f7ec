package play

import (
	"math"
	"slices"

	"tracecheck/grammar"
	"tracecheck/internal/engine"
)

// Timeline is sessions of several files that were one play: a server's and its clients'.
// Its clock is that of its first member, the host.
type Timeline struct {
	Members []*Member
	// Assumed is set if nothing in the logs shows how the clocks differ, so that they were taken to agree.
	Assumed bool

	marks []mark
}

// Member is what one session has of a timeline.
type Member struct {
	File    *File
	Session int
	Side    grammar.Side
	// Shift is what to add to its times to put them on the timeline's clock, give or take Uncertainty.
	Shift, Uncertainty float64
	Timeline           *Timeline
	// Span runs from its first line in the play to its last. Lines between may be of a visit to another server.
	Span engine.Session
	// Stays has one for each time that a client connected.
	Stays []Stay
}

// mark is a mark that was set, or cleared, at a moment.
type mark struct {
	engine.Moment
	word string
}

// Host is the member whose clock the timeline has: the server.
func (t *Timeline) Host() *Member { return t.Members[0] }

// LogID is the log_id of the timeline's rows, which is no file's.
func (t *Timeline) LogID() int { return -t.Host().File.ID }

// Offset is how many seconds the member's stamps are ahead of the host's.
func (m *Member) Offset() float64 {
	return math.Round((m.origin()-m.Timeline.Host().origin()-m.Shift)*1e3)/1e3 + 0
}

// Judged returns the extent of what is judged of the member.
func (m *Member) Judged() engine.Session { return within(m.File.Judged(m.Session), m.Span) }

// Parts lists the member's judged parts.
func (m *Member) Parts() []*Part {
	return slices.DeleteFunc(slices.Clone(m.File.PartsOf(m.Session)), func(p *Part) bool { return p.Member() != m })
}

// origin is the stamp, in seconds, at which the file's T is 0.
func (m *Member) origin() float64 {
	s := m.File.Sessions[m.Session]
	if s.Start.IsZero() {
		return 0
	}
	return float64(s.Start.UnixMicro())/1e6 - s.StartT
}
