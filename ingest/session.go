package ingest

import (
	"maps"
	"math"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"tracecheck/grammar"
)

// Session is one play in the editor, or all that lies outside them.
type Session struct {
	FirstLine, LastLine int // 0 if there are none
	Map                 string
	FPS                 float64   // 0 if the frames do not show it
	Start               time.Time // as stamped, which is UTC by default; zero without dates
	Timed               bool      // whether StartT and EndT are known
	StartT, EndT        float64   // on the clock of Entry.T
	// Side is the side of lines that state none, in a log that is wholly a
	// client's or a dedicated server's.
	Side grammar.Side
}

// play is the scanner's state about sessions.
type play struct {
	session, instance int
	rates             []frameRate // by session
	welcomed          map[int]bool
	joined, dedicated bool
	// early is a welcome outside PIE. An editor that joins a separate server is welcomed just before its play starts.
	early Moment
}

const earlySeconds = 60

const playEnd = "Shutting down PIE online subsystems"

var playWorld = regexp.MustCompile(`^UEDPIE_(\d+)_(.*)`)

func (s *scanner) readPlayLevel(m string) Event {
	if strings.HasPrefix(m, playEnd) && s.play.session > 0 {
		return SessionEnd
	}
	world, ok := strings.CutPrefix(m, "Creating play world package:")
	if !ok {
		return NoEvent
	}
	name, instance := path.Base(strings.TrimSpace(world)), 0
	if match := playWorld.FindStringSubmatch(name); match != nil {
		instance, _ = strconv.Atoi(match[1]) // too many digits give the largest int, which will do
		name = match[2]
	}
	if s.play.session > 0 && s.process.travelling { // a travel to the map that the editor has open copies its world again
		instance = max(instance, s.play.instance)
	} else if s.play.session == 0 || instance <= s.play.instance {
		if s.play.session > 0 || !s.markTyped {
			s.mark = s.firstMark
		}
		s.play.session = len(s.Sessions)
		if s.play.early.Line > 0 && s.entry.T-s.play.early.T <= earlySeconds {
			delete(s.play.welcomed, 0)
			s.play.welcomed[s.play.session] = true
		}
		s.play.early = Moment{}
		s.Sessions = append(s.Sessions, Session{Map: strings.Clone(name)})
	}
	s.play.instance = instance
	return SessionStart
}

func (s *scanner) leaveSession() {
	s.play.session, s.mark, s.markTyped = 0, s.firstMark, false
}

// note adds a line to its session.
func (s *scanner) note(e *Entry) {
	session := &s.Sessions[e.Session]
	if session.FirstLine == 0 {
		session.FirstLine = e.Line
	}
	session.LastLine = e.Line
	if e.Clock != grammar.NoClock && !e.Continues {
		s.noteTime(session, e)
	}
	switch e.Event {
	case Recompiled:
		s.Recompiles = append(s.Recompiles, Moment{e.Line, e.Session, e.T})
	case ClientJoined:
		s.play.joined = true
	case DedicatedServer:
		s.play.dedicated = true
	case ServerWelcomed:
		if s.play.welcomed == nil {
			s.play.welcomed = map[int]bool{}
		}
		if s.play.welcomed[e.Session] = true; e.Session == 0 {
			s.play.early = s.moment()
		}
	}
}

func (s *scanner) noteTime(session *Session, e *Entry) {
	if !session.Timed {
		session.Timed, session.StartT = true, e.T
		if e.Clock == grammar.Date {
			session.Start = time.UnixMicro(e.Micros).UTC()
		}
	}
	session.EndT = e.T
	if !s.opened.IsZero() && e.Clock == grammar.Date {
		s.setZone(s.opened, e)
	}
	for len(s.play.rates) <= e.Session {
		s.play.rates = append(s.play.rates, frameRate{})
	}
	if sample, ok := s.play.rates[e.Session].add(e.T, e.Frame); ok {
		sample.Moment = Moment{e.Line, e.Session, e.T}
		s.Frames = append(s.Frames, sample)
	}
}

func (s *scanner) finishSessions() {
	for n := range s.Sessions {
		session := &s.Sessions[n]
		if n < len(s.play.rates) {
			session.FPS = s.play.rates[n].median()
		}
		switch {
		case s.play.dedicated:
			session.Side = grammar.Server
		case s.play.joined:
		case s.play.welcomed[n], len(s.play.welcomed) > 0 && len(s.play.welcomed) >= len(s.Sessions)-1:
			session.Side = grammar.Client
		}
	}
}

// FrameSample counts the frames between two lines of a session that are half a second or more
// apart. Its Moment is the later line. A gap in which the counter may have gone round has no sample.
type FrameSample struct {
	Moment
	Seconds float64
	Frames  int
}

// frameRate finds the rate at which most frames ran, so that loading and
// breakpoints do not drag it down.
type frameRate struct {
	started bool
	t       float64
	frame   int
	frames  map[int]int // by rounded rate
}

const (
	shortestSample = 0.45 // seconds; stamps are too coarse for less
	longestSample  = 8.0  // past this the counter may have gone round
)

// add takes a line's stamp, and returns the sample that it ends, if any.
func (r *frameRate) add(t float64, frame int) (FrameSample, bool) {
	elapsed := t - r.t
	if frame < 0 || r.started && elapsed >= 0 && elapsed < shortestSample {
		return FrameSample{}, false
	}
	frames, sampled := (frame-r.frame+1000)%1000, r.started && elapsed > 0 && elapsed <= longestSample
	if sampled && frames > 0 {
		if r.frames == nil {
			r.frames = map[int]int{}
		}
		r.frames[int(math.Round(float64(frames)/elapsed))] += frames
	}
	r.started, r.t, r.frame = true, t, frame
	return FrameSample{Seconds: elapsed, Frames: frames}, sampled
}

func (r *frameRate) median() float64 {
	left := 0
	for _, frames := range r.frames {
		left += frames
	}
	left /= 2
	for _, rate := range slices.Sorted(maps.Keys(r.frames)) {
		if left -= r.frames[rate]; left < 0 {
			return float64(rate)
		}
	}
	return 0
}
