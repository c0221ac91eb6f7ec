package source

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"maps"
	"math"
	"slices"
	"strings"
	"sync"
	"time"

	"tracecheck/grammar"
	"tracecheck/ingest"
	"tracecheck/internal/chart"
	"tracecheck/internal/engine"
	"tracecheck/internal/inventory"
	"tracecheck/internal/judge"
	"tracecheck/internal/safefile"
)

// Kind is what lines can be filtered by.
type Kind struct {
	Session int
	// Tag is "" for a line that has none.
	Category, Tag, Verbosity string
	chart.Who
}

// Source is "[tag]", or else the category, as `scan` names it.
func (k Kind) Source() string { return inventory.Name(k.Category, k.Tag) }

// index is a log's lines. Their text is in a spool, and the rest in arrays. It does not change once it is made.
type index struct {
	texts  *safefile.Spool
	spans  []span    // by line, from 0, like the next two
	kindOf []int32   // a place in kinds
	times  []float64 // NaN without a stamp
	kinds  []Kind
	ids    map[Kind]int32

	epoch    time.Time     // the stamp at which times are 0; zero in a log without dates
	zone     time.Duration // the player's offset from the stamps
	sessions []engine.Session
	encoding string
	// events are the lines that a reader must have seen to go on from the end, and lastEntry the line that the next may continue.
	events    []int32
	lastEntry int32
}

// span is the place of a line's text.
type span struct {
	start int64
	size  int32
}

// read adds a log's lines to the index, less the first few, and shows each to visit.
func (x *index) read(ctx context.Context, log ingest.Log, skip int, visit func(*ingest.Entry)) (*ingest.Summary, error) {
	var parser grammar.Parser
	var text []byte
	at := x.texts.Size()
	summary, err := log.Scan(ctx, "", func(e *ingest.Entry) error {
		if e.Line <= skip {
			return nil
		}
		visit(e)
		x.spans, text = append(x.spans, span{at, int32(len(e.Text))}), append(text[:0], e.Text...)
		x.add(e, parser.Names(e.Category, e.Message))
		n, err := x.texts.Write(text)
		at += int64(n)
		return err
	})
	if err == nil {
		x.sessions, x.zone = summary.Sessions, cmp.Or(summary.Zone, x.zone)
	}
	return summary, err
}

func (x *index) add(e *ingest.Entry, parsed *grammar.Line) {
	kind := Kind{e.Session, e.Category, parsed.Tag, e.Verbosity, chart.Who{Actor: parsed.Actor, Side: parsed.Side, Instance: parsed.Instance}}
	id, known := x.ids[kind]
	if !known {
		for _, text := range []*string{&kind.Category, &kind.Tag, &kind.Verbosity, &kind.Actor} {
			*text = strings.Clone(*text)
		}
		id = int32(len(x.kinds))
		x.ids[kind], x.kinds = id, append(x.kinds, kind)
	}
	t, line := math.NaN(), int32(len(x.spans))
	if e.Clock != grammar.NoClock {
		t = e.T
	}
	x.kindOf, x.times = append(x.kindOf, id), append(x.times, t)
	isFirstDate := e.Clock == grammar.Date && x.epoch.IsZero()
	if isFirstDate {
		x.epoch = time.UnixMicro(e.Micros).UTC()
	}
	if isFirstDate || e.Event != engine.NoEvent && !e.Event.IsDetail() {
		x.events = append(x.events, line)
	}
	if !e.Continues {
		x.lastEntry = line
	}
}

// extended returns the index with the lines that the log has gained, without reading the log again: the new lines
// are read after only those earlier ones that began or ended something. It is nil if they cannot be decoded on their own.
func (x *index) extended(ctx context.Context, gained ingest.Log, visit func(*ingest.Entry)) (*index, error) {
	earlier := slices.Compact(slices.Sorted(slices.Values(append(slices.Clone(x.events), x.lastEntry))))
	text, err := x.joined(earlier)
	if err != nil {
		return nil, err
	}
	if strings.HasPrefix(x.encoding, "utf-16") || strings.HasPrefix(x.encoding, "utf-32") {
		gained.Encoding = x.encoding // its mark is at the start of the file
	}
	decoded, err := gained.Scan(ctx, "", func(e *ingest.Entry) error {
		text.WriteString(e.Text + "\n")
		return nil
	})
	if err != nil || decoded.Encoding != x.encoding && decoded.Encoding != "utf-8" || len(decoded.Flaws) > 0 {
		return nil, ctx.Err()
	}
	next := *x
	next.ids = maps.Clone(x.ids)
	_, err = next.read(ctx, judge.TextLog(gained.Name, text.String()), len(earlier), visit)
	return &next, err
}

// from returns a shorter log: the lines from one on, after only those earlier ones that began or ended something.
func (x *index) from(first int, name string) (ingest.Log, error) {
	earlier, _ := slices.BinarySearch(x.events, int32(first))
	lines := slices.Clone(x.events[:earlier])
	for line := first; line <= len(x.spans); line++ {
		lines = append(lines, int32(line))
	}
	text, err := x.joined(lines)
	return judge.TextLog(name, text.String()), err
}

// joined returns the text of some lines, each with its end.
func (x *index) joined(lines []int32) (*bytes.Buffer, error) {
	text, from := &bytes.Buffer{}, textReader{index: x}
	for _, line := range lines {
		own, err := from.read(int(line))
		if err != nil {
			return text, err
		}
		text.Write(own)
		text.WriteByte('\n')
	}
	return text, nil
}

// textReader reads lines' text, quickly if they come in order.
type textReader struct {
	*index
	window []byte
	start  int64
}

// read returns a line's text, which the next call may overwrite.
func (r *textReader) read(line int) ([]byte, error) {
	const windowBytes = 64 << 10
	s := r.spans[line-1]
	if s.start < r.start || s.start+int64(s.size) > r.start+int64(len(r.window)) {
		size := max(windowBytes, int(s.size))
		r.window, r.start = slices.Grow(r.window[:0], size)[:size], s.start
		n, err := r.texts.ReadAt(r.window, s.start)
		if r.window = r.window[:n]; n < int(s.size) {
			return nil, cmp.Or(err, io.ErrUnexpectedEOF)
		}
	}
	return r.window[s.start-r.start:][:s.size], nil
}

// lazyIndex makes a log's index when it is first needed. Several catalogs may share it.
type lazyIndex struct {
	log   ingest.Log
	texts *safefile.Spool
	mutex sync.Mutex
	made  *index
}

func (l *lazyIndex) get(ctx context.Context) (*index, error) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.made == nil {
		x := &index{texts: l.texts, ids: map[Kind]int32{}}
		summary, err := x.read(ctx, l.log, 0, func(*ingest.Entry) {})
		if err != nil {
			return nil, err
		}
		x.encoding, l.made = summary.Encoding, x
	}
	return l.made, nil
}
