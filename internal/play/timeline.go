package play

import (
	"math"
	"slices"
	"sort"

	"tracecheck/grammar"
	"tracecheck/ingest"
)

// Timeline is sessions of several files that were one play: a server's and its clients'.
// Its clock is that of its first member, the host. Its order numbers the lines that packs read across all the members.
type Timeline struct {
	Members []*Member
	// Assumed is set if nothing in the logs shows how the clocks differ, so that they were taken to agree.
	Assumed bool

	marks []mark
	order []Placed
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
	Span ingest.Session
	// Stays has one for each time that a client connected.
	Stays []Stay

	placed []int // its lines' indexes in the order
}

// mark is a mark that was set, or cleared, at a moment.
type mark struct {
	ingest.Moment
	word string
}

// Placed is a line in a timeline's order.
type Placed struct {
	Order  int
	Member *Member
	Line   int
	T      float64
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
func (m *Member) Judged() ingest.Session { return within(m.File.Judged(m.Session), m.Span) }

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

// Begin starts the order after a number. The timelines of one host follow each other, as its sessions do.
func (t *Timeline) Begin(after int) {
	host := t.Host()
	s := host.Judged()
	for _, m := range t.Members {
		s.StartT, m.placed = min(s.StartT, m.Span.StartT+m.Shift), nil
	}
	t.order = []Placed{{after + 1, host, s.FirstLine, s.StartT}}
}

// Place adds a member's next line to the order, and returns its number and its time, which never steps back.
// Lines of one file that no other comes between stay as far apart as they are there, since packs may count on that.
func (t *Timeline) Place(m *Member, line int, at float64) (order int, when float64) {
	last := t.order[len(t.order)-1]
	next := Placed{last.Order + 1, m, line, max(last.T, math.Round((at+m.Shift)*1e6)/1e6)}
	if last.Member == m && line == last.Line && len(m.placed) > 0 {
		return last.Order, last.T
	} else if last.Member == m && line > last.Line {
		next.Order = last.Order + line - last.Line
	}
	t.order, m.placed = append(t.order, next), append(m.placed, len(t.order))
	return next.Order, next.T
}

// End closes the order with the host's last line, and returns the extent of the whole.
func (t *Timeline) End() ingest.Session {
	host := t.Host()
	s := host.Judged()
	s.LastLine, _ = t.Place(host, s.LastLine, s.EndT)
	s.FirstLine, s.StartT, s.Side = t.order[0].Order, t.order[0].T, grammar.NoSide
	return s
}

// Order lists the lines that have been placed.
func (t *Timeline) Order() []Placed { return t.order }

// lineAt returns the member's first placed line at or after a time of the timeline.
func (m *Member) lineAt(at float64) int {
	order := m.Timeline.order
	if i := sort.Search(len(m.placed), func(i int) bool { return order[m.placed[i]].T >= at }); i < len(m.placed) {
		return order[m.placed[i]].Line
	}
	return m.Span.LastLine + 1
}
