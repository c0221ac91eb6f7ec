package signals

import (
	"container/heap"
	"context"
	"math"

	"tracecheck/grammar"
	"tracecheck/ingest"
	"tracecheck/internal/compile"
	"tracecheck/internal/duck"
	"tracecheck/internal/play"
)

// OrderTable says, for each line of a joined play's order, which line of which log it is. It is in the default schema.
var OrderTable = compile.Table{Name: "__order", Columns: []duck.Column{
	{Name: "joined_log", Type: "INTEGER"}, {Name: "joined_line", Type: "INTEGER"},
	{Name: "own_log", Type: "INTEGER"}, {Name: "own_session", Type: "INTEGER"}, {Name: "own_line", Type: "INTEGER"},
}}

// memberCursor reads the records of one member of a timeline.
type memberCursor struct {
	*fileCursor
	*play.Member
	index       int // among the members
	first, last int
	at          float64 // the record's time on the timeline's clock
}

func (c *memberCursor) advance() bool {
	for c.next() && c.line <= c.last {
		if c.session == c.Session && c.line >= c.first {
			if c.prefix.Clock != grammar.NoClock { // a line with no stamp stays with the one before it
				c.at = max(c.at, c.t+c.Shift)
			}
			return true
		}
	}
	return false
}

// earliest is a heap of the members that have records left.
type earliest []*memberCursor

func (h earliest) Len() int      { return len(h) }
func (h earliest) Swap(i, j int) { h[i], h[j] = h[j], h[i] }
func (h earliest) Less(i, j int) bool {
	return h[i].at < h[j].at || h[i].at == h[j].at && h[i].index < h[j].index
}
func (h *earliest) Push(any) { panic("signals: nothing is added to the heap") }
func (h *earliest) Pop() any {
	*h = (*h)[:len(*h)-1]
	return nil
}

// clientNumbers gives each process of a timeline, and each client within one, a number of its own. The host's keep theirs.
type clientNumbers struct {
	last  int
	given map[[2]int]int // by member and by the number that its line states
}

func (n *clientNumbers) of(member, stated int) int {
	if member == 0 {
		return stated
	}
	key := [2]int{member, stated}
	if n.given[key] == 0 {
		n.last++
		n.given[key] = n.last
	}
	return n.given[key]
}

// loadTimeline loads the members' lines as those of one session, in order of time, and returns its extent.
func (l *loader) loadTimeline(ctx context.Context, db *duck.DB, t *play.Timeline) (ingest.Session, error) {
	var all, waiting earliest
	for i, m := range t.Members {
		s := m.File.Sessions[m.Session]
		c := &memberCursor{l.merged(m.File.ID, s.FirstLine), m, i, s.FirstLine, s.LastLine, s.StartT + m.Shift}
		if all = append(all, c); c.advance() {
			waiting = append(waiting, c)
		}
	}
	host := t.Host()
	numbers := clientNumbers{l.census[host.File].clients[host.Session].most, map[[2]int]int{}}
	for heap.Init(&waiting); len(waiting) > 0; {
		c := waiting[0]
		if err := l.take(ctx, db, c.File, c.record, func(r *row) { c.onTimeline(r, &numbers) }); err != nil {
			return ingest.Session{}, err
		}
		if c.advance() {
			heap.Fix(&waiting, 0)
		} else {
			heap.Pop(&waiting)
		}
	}
	for _, c := range all {
		if err := c.err(); err != nil {
			return ingest.Session{}, err
		}
	}
	return t.End(), nil
}

// onTimeline gives a row the timeline's log, session, order, clock and mark.
func (c *memberCursor) onTimeline(r *row, numbers *clientNumbers) {
	t := c.Timeline
	r.line, r.t = t.Place(c.Member, r.line, c.at-c.Shift)
	r.logID, r.session, r.timed, r.uncertainty = t.LogID(), t.Host().Session, true, c.Uncertainty
	r.mark, r.instance = t.MarkAt(r.t, r.mark), numbers.of(c.index, r.instance)
	host := t.Host().File.Sessions[t.Host().Session]
	if r.prefix.Clock = grammar.Elapsed; !host.Start.IsZero() {
		r.prefix.Clock, r.prefix.Micros = grammar.Date, host.Start.UnixMicro()+int64(math.Round((r.t-host.StartT)*1e6))
	}
}

func (l *loader) writeOrder(ctx context.Context, db *duck.DB) error {
	w, err := db.NewWriter(ctx)
	if err != nil {
		return err
	}
	defer w.Close()
	if err := w.Exec(ctx, "CREATE TABLE "+OrderTable.Name+duck.Define(OrderTable.Columns)); err != nil {
		return err
	}
	return w.Insert(duck.Table{Name: OrderTable.Name}, func(a *duck.Appender) error {
		for _, t := range l.Play.Timelines {
			for _, placed := range t.Order() {
				a.Int(t.LogID())
				a.Int(placed.Order)
				a.Int(placed.Member.File.ID)
				a.Int(placed.Member.Session)
				a.Int(placed.Line)
				if err := a.EndRow(); err != nil {
					return err
				}
			}
		}
		return nil
	})
}
