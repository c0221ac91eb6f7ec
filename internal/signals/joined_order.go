package signals

import (
	"math"
	"sort"

	"tracecheck/grammar"
	"tracecheck/internal/engine"
	"tracecheck/internal/play"
)

// order numbers the lines that packs read across all the members of a timeline, as if they were one log's.
type order struct {
	lines    []placed
	ofMember map[*play.Member][]int // each member's indexes in lines
	// extent is that of the whole, once the order is finished.
	extent engine.Session
}

// placed is a member's line, with its number in the order and its time on the timeline's clock.
type placed struct {
	number int
	member *play.Member
	line   int
	t      float64
}

// newOrder numbers a timeline's lines from after+1. The timelines of one host follow each other, as its sessions do.
func newOrder(t *play.Timeline, after int) *order {
	s := t.Host().Judged()
	for _, m := range t.Members {
		s.StartT = min(s.StartT, m.Span.StartT+m.Shift)
	}
	return &order{lines: []placed{{after + 1, t.Host(), s.FirstLine, s.StartT}}, ofMember: map[*play.Member][]int{}}
}

// place adds a member's next line, and returns its number and its time, which never steps back.
// Lines of one file that no other comes between stay as far apart as they are there, since packs may count on that.
func (o *order) place(m *play.Member, line int, at float64) (number int, when float64) {
	last := o.lines[len(o.lines)-1]
	next := placed{last.number + 1, m, line, max(last.t, math.Round((at+m.Shift)*1e6)/1e6)}
	if last.member == m && line == last.line && len(o.ofMember[m]) > 0 {
		return last.number, last.t
	} else if last.member == m && line > last.line {
		next.number = last.number + line - last.line
	}
	o.lines, o.ofMember[m] = append(o.lines, next), append(o.ofMember[m], len(o.lines))
	return next.number, next.t
}

// finish ends the order with the host's last line.
func (o *order) finish(host *play.Member) {
	o.extent = host.Judged()
	o.extent.LastLine, _ = o.place(host, o.extent.LastLine, o.extent.EndT)
	o.extent.FirstLine, o.extent.StartT, o.extent.Side = o.lines[0].number, o.lines[0].t, grammar.NoSide
}

// numberBefore returns the number of the last line before a time.
func (o *order) numberBefore(at float64) int {
	return o.lines[max(sort.Search(len(o.lines), func(i int) bool { return o.lines[i].t >= at })-1, 0)].number
}

// LineAt returns a member's first line that a pack reads at or after a time of its timeline.
func (l *Loaded) LineAt(m *play.Member, at float64) int {
	if o := l.orders[m.Timeline]; o != nil {
		own := o.ofMember[m]
		if i := sort.Search(len(own), func(i int) bool { return o.lines[own[i]].t >= at }); i < len(own) {
			return o.lines[own[i]].line
		}
	}
	return m.Span.LastLine + 1
}
