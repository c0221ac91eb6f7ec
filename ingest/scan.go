package ingest

import (
	"context"
	"errors"
	"io"
	"strings"
	"time"

	"tracecheck/grammar"
	"tracecheck/internal/lang"
	"tracecheck/internal/safefile"
)

// Entry is one physical line in its place in the log. Its strings share
// memory with other lines: clone what you keep.
type Entry struct {
	grammar.Prefix
	Line    int    // from 1
	Text    string // the whole decoded line
	Session int    // from 1; 0 outside PIE
	Mark    string
	// T is seconds from the log's first date, or as another clock gives them.
	// It means nothing if Clock is NoClock.
	T float64
	// Continues is set on an unstamped line that belongs to the entry above,
	// whose time, category and verbosity it then has.
	Continues bool
	Cut       bool // the last line, with no line end
	// Relayed is set on a line that an editor repeats for another process, such as a game that it launched.
	Relayed bool
	Event   Event
}

// Summary is what a whole log says about itself.
type Summary struct {
	Lines    int
	Encoding string
	Engine   string // its version, or ""
	// Sessions[n] is PIE session n. Sessions[0] spans the lines outside PIE.
	Sessions   []Session
	CVars      []CVar
	Recompiles []Moment
	Frames     []FrameSample // in order of their lines
	Notes      []Note        // what trim left out, if it wrote the log
	// Zone is the player's offset from the stamps, as far as the log shows it.
	Zone     time.Duration
	Warnings []string // the Flaws, in English
	Flaws    []Flaw
	Health   Health
}

// Scan reads a log, and calls visit, if it is not nil, with each line in
// order. The entry is overwritten after each call. Every session starts under
// mark, which may be "", unless the player typed one just before it.
func Scan(ctx context.Context, r io.Reader, mark string, visit func(*Entry) error) (*Summary, error) {
	return Log{}.scan(ctx, r, mark, visit)
}

func (l Log) scan(ctx context.Context, r io.Reader, mark string, visit func(*Entry) error) (*Summary, error) {
	lines, err := safefile.NewLines(r, l.Encoding, maxLineBytes)
	if err != nil {
		return nil, err
	}
	s := newScanner(mark)
	s.report = l.CrashReport
	produce := func(ctx context.Context, emit func(*Entry)) error {
		for lines.Next() {
			if n := lines.Number; (n%batchSize == 1 || len(lines.Text) > batchBytes) && ctx.Err() != nil {
				return ctx.Err()
			} else if n > maxLines {
				return lang.Errorf("more than the limit of %d million lines; split it", maxLines/1_000_000)
			}
			s.read(&lines.Line)
			emit(&s.entry)
		}
		return lines.Err()
	}
	if visit == nil {
		err = produce(ctx, func(*Entry) {})
	} else {
		err = pipe(ctx, produce, visit)
	}
	if err != nil {
		return nil, err
	}
	return s.finish(lines), nil
}

// Scan opens the log, reads it as [Scan] does but in its Encoding, and closes it.
func (l Log) Scan(ctx context.Context, mark string, visit func(*Entry) error) (*Summary, error) {
	r, err := l.Open()
	if err != nil {
		return nil, err
	}
	summary, err := l.scan(ctx, r, mark, visit)
	return summary, errors.Join(err, r.Close())
}

type scanner struct {
	Summary
	entry    Entry
	above    grammar.Prefix // for a line with no stamp: that of the last entry above it that is not blank
	wrapper  unwrapper
	clock    clock
	play     play
	parser   grammar.Parser
	process  process
	report   *CrashReport
	previous Moment // of the line above

	firstMark, mark string
	markTyped       bool // outside PIE, so it carries into the next session
	opened          time.Time
	reported        map[flawKey]bool
}

func newScanner(mark string) *scanner {
	mark = normalMark(mark)
	return &scanner{Summary: Summary{Sessions: []Session{{}}}, firstMark: mark, mark: mark, reported: map[flawKey]bool{}}
}

func (s *scanner) read(line *safefile.Line) {
	e := &s.entry
	s.previous = s.moment()
	if e.Event == SessionEnd {
		s.leaveSession()
	}
	e.Line, e.Text, e.Cut, e.Event = line.Number, line.Text, line.Cut, NoEvent
	var prefix grammar.Prefix
	own := s.wrapper.read(e.Text, &prefix)
	glued := takeGlued(&prefix)
	if prefix.Clock == grammar.NoClock && (e.Clock != grammar.NoClock || e.Category != "" || e.Message != "") {
		s.above = e.Prefix
	}
	e.Continues = prefix.Clock == grammar.NoClock && s.continues(own, prefix)
	if e.Continues {
		e.Prefix = s.above
		e.Message = own
	} else {
		e.Prefix, e.T = prefix, s.clock.seconds(prefix.Stamp)
		e.Relayed = s.wrapper.isRelayed(own, &prefix)
		e.Event = s.readEvent(e)
	}
	s.readHealth(e)
	e.Session, e.Mark = s.play.session, s.mark
	s.note(e)
	s.noteFlaws(line, glued)
}

// continues decides about a line with no stamp. The engine can be told to stop
// stamping in mid-file, and people append pastes, so a line that plainly
// begins an entry never counts as a continuation.
func (s *scanner) continues(line string, p grammar.Prefix) bool {
	if strings.HasPrefix(p.Message, "[") && s.parser.Head(p.Category, p.Message).Tag != "" {
		return false
	}
	if s.above.Clock == grammar.NoClock {
		return s.above.Category != "" && p.Category == "" && strings.HasPrefix(line, "\t")
	}
	isEngineCategory := len(p.Category) > 3 && strings.HasPrefix(p.Category, "Log") && p.Category[3] <= 'Z'
	return !isEngineCategory && p.Category != "Cmd" && p.Category != "PIE"
}

func (s *scanner) finish(lines *safefile.Lines) *Summary {
	s.Lines, s.Encoding = s.entry.Line, lines.Encoding()
	s.finishSessions()
	if s.Lines > 0 {
		s.addReport(s.report)
		s.noteUnended(s.moment())
	}
	for _, flaw := range s.Flaws {
		s.Warnings = append(s.Warnings, flaw.Cause.Error())
	}
	return &s.Summary
}

// clock turns stamps into seconds.
type clock struct {
	origin   int64
	started  bool
	rate     int // of a timecode, guessed from its highest frame
	timecode float64
}

func (c *clock) seconds(stamp grammar.Stamp) float64 {
	switch stamp.Clock {
	case grammar.Date:
		if !c.started {
			c.origin, c.started = stamp.Micros, true
		}
		return float64(stamp.Micros-c.origin) / 1e6
	case grammar.Timecode:
		for _, rate := range [...]int{24, 25, 30, 48, 50, 60, 120, 1000} {
			if rate > stamp.Subframe {
				c.rate = max(c.rate, rate)
				break
			}
		}
		whole := float64(stamp.Micros / 1e6)
		t := whole + float64(stamp.Subframe)/float64(c.rate)
		if c.timecode < whole+1 { // a higher guess must not turn time back
			t = max(t, c.timecode)
		}
		c.timecode = t
		return t
	}
	return float64(stamp.Micros) / 1e6
}
