package play

import (
	"context"
	"math"
	"slices"

	"tracecheck/ingest"
	"tracecheck/internal/lang"
	"tracecheck/internal/pack"
)

// Play is all that one call was given.
type Play struct {
	Files []*File // in order of their ids
	// Timelines are the plays that span several files. [Play.Join] finds them.
	Timelines []*Timeline
}

// File is one log of a play.
type File struct {
	ID   int
	Name string
	*ingest.Summary
	Trim TrimNote
	// Measures, if set before Scan, makes the facts of SessionCategory, which costs memory for each frame.
	Measures bool

	// Parts are what is judged, in order of session. [File.Choose] sets them and the next three.
	Parts []*Part
	// Since is the change up to which lines are left out, except those that give context.
	Since ingest.Moment
	// Whole is set if nothing is left out.
	Whole bool
	// SilentAfter lists the sessions that `last` passed over, since the packs have no lines in them.
	SilentAfter []int

	bursts        map[*pack.Pack][]burst
	lastPack      *pack.Pack // whose bursts are lastBursts, which spares most lines the map
	lastBursts    []burst
	event         int // the line of the latest event
	clients       []setting
	clientMoments []ingest.Moment // one for each of clients
	marks         []mark
	cvarsByName   map[string][]*ingest.CVar // in lower case; ValueAt makes it
	handshakes    []handshake
	roles         map[int]role    // by session
	visits        map[int][]visit // by session, for those that a link leads to
	ticks         [][]tick        // by session
}

// burst is lines that one pack reads, with no event between them: so they are of one session, and of one part.
type burst struct {
	session, first, last, lines int
	context                     bool
}

// Scan reads the file from its log, and calls each with every line.
func (f *File) Scan(ctx context.Context, log ingest.Log, mark string, each func(*ingest.Entry) error) (err error) {
	f.bursts, f.roles, f.visits = map[*pack.Pack][]burst{}, map[int]role{}, map[int][]visit{}
	var clients clientCount
	f.Summary, err = log.Scan(ctx, mark, func(e *ingest.Entry) error {
		if e.Event != ingest.NoEvent {
			f.noteEvent(e, &clients)
		}
		if e.Category == "LogNet" || e.Category == "LogHandshake" || e.Event == ingest.WorldUp {
			f.noteConnection(e)
		}
		if f.Measures {
			f.noteFrame(e)
		}
		return each(e)
	})
	if f.event = math.MaxInt; err == nil { // each fact is a burst of its own
		f.Trim = ReadTrimNote(f.Summary)
	}
	return err
}

func (f *File) noteEvent(e *ingest.Entry, clients *clientCount) {
	at := ingest.Moment{Line: e.Line, Session: e.Session, T: e.T}
	if f.event, f.clients = e.Line, clients.follow(f.clients, e); len(f.clients) > len(f.clientMoments) {
		f.clientMoments = append(f.clientMoments, at)
	}
	if e.Event == ingest.MarkSet {
		f.marks = append(f.marks, mark{at, e.Mark})
	}
}

// NoteRead records, during Scan, that a pack reads a line. A line of context only describes its session.
func (f *File) NoteRead(p *pack.Pack, e *ingest.Entry, context bool) {
	if p != f.lastPack {
		f.lastPack, f.lastBursts = p, f.bursts[p]
	}
	if n := len(f.lastBursts) - 1; n >= 0 {
		if b := &f.lastBursts[n]; b.session == e.Session && b.context == context && b.first >= f.event {
			b.last, b.lines = e.Line, b.lines+1
			return
		}
	}
	f.lastBursts = append(f.lastBursts, burst{e.Session, e.Line, e.Line, 1, context})
	f.bursts[p] = f.lastBursts
}

// File returns the file with an id, or nil.
func (p *Play) File(id int) *File {
	if i, found := slices.BinarySearchFunc(p.Files, id, func(f *File, id int) int { return f.ID - id }); found {
		return p.Files[i]
	}
	return nil
}

// Missing returns an error if a choice names a session or a part that no file has. Call it after Choose.
func (p *Play) Missing(c Choice) error {
	most := 0
	for _, f := range p.Files {
		most = max(most, len(f.Sessions)-1)
	}
	for _, r := range c.ranges {
		hasPart := func(f *File) bool { return f.Part(r.from, r.letter) != nil }
		switch {
		case len(p.Files) == 0:
		case r.to > most:
			return lang.Errorf("--session: no log has session %d; the last is %d (0 is what lies outside PIE)", r.to, most)
		case r.letter != "" && !slices.ContainsFunc(p.Files, hasPart):
			return lang.Errorf("--session: no log has the part %d%s; check the log without --session to see its parts", r.from, r.letter)
		}
	}
	return nil
}
