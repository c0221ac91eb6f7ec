package signals

import (
	"slices"
	"strings"

	"tracecheck/ingest"
	"tracecheck/internal/origin"
	"tracecheck/internal/pack"
)

const maxTagKinds = 200

// Census is what reading learnt about a whole file, beside its records.
type Census struct {
	Packs map[*pack.Pack]*PackCensus
	// Tags counts the first tag of the game's lines that no signal took.
	Tags    map[string]int
	Skipped map[*Signal]*Skipped
	// Garbled has the first line, after each event, of each tag that looks wrongly encoded.
	Garbled []Garbled

	lastRead     *Signal
	garbledSince map[string]bool // the garbled tags since the last event, which may have begun a session or a part
	clients      map[int][]int   // by session: the numbers by which its lines name clients, in order
	timeUnits    map[*pack.Pack][]timeUnit
	units        []printedUnit
	measured     map[*pack.Rule][]string // a memo of [pack.Pack.Measured]
}

// PackCensus is what one pack saw in one file.
type PackCensus struct {
	Signals map[*Signal]bool // that have a line, readable or not
	Others  map[string]int   // other messages, by tag
	Printed map[string]bool  // the labels of the one-line rules that some line has
	CutLine int              // the last line, if it was left out as unfinished
}

// Garbled is a line whose tag looks wrongly encoded.
type Garbled struct {
	Session, Line int
	Tag, Text     string
}

func newCensus() *Census {
	return &Census{
		Packs: map[*pack.Pack]*PackCensus{}, Tags: map[string]int{}, Skipped: map[*Signal]*Skipped{},
		garbledSince: map[string]bool{}, clients: map[int][]int{}, timeUnits: map[*pack.Pack][]timeUnit{}, measured: map[*pack.Rule][]string{},
	}
}

// noteHit counts a hit, and reports whether the line is the signal's.
func (c *Census) noteHit(hit *Hit, e *ingest.Entry) bool {
	if hit.Signal == c.lastRead && hit.Outcome == Read && !e.Cut && !hit.Signal.Spec.Loose {
		return true // it tells nothing new
	}
	seen := c.Packs[hit.Signal.Pack]
	if seen == nil {
		seen = &PackCensus{Signals: map[*Signal]bool{}, Others: map[string]int{}, Printed: map[string]bool{}}
		c.Packs[hit.Signal.Pack] = seen
	}
	switch {
	case e.Cut && !hit.cut && (hit.Outcome != Read || hit.sideless != nil):
		seen.CutLine = e.Line
		return false
	case hit.Outcome == Other:
		seen.Others[hit.Signal.Spec.Tags[0].Text]++
		return false
	}
	seen.Signals[hit.Signal], c.lastRead = true, hit.Signal
	for i := hit.Signal.holes; i < len(hit.Signal.fields) && hit.Signal.Spec.Loose; i++ {
		if hit.values[i].printed {
			seen.Printed[hit.Signal.fields[i].spec.Labels[0].Text] = true
		}
	}
	return true
}

// maxClients bounds the clients that one session's lines may name.
const maxClients = 1000

func (c *Census) noteClient(session, instance int) {
	if at, known := slices.BinarySearch(c.clients[session], instance); !known && len(c.clients[session]) < maxClients {
		c.clients[session] = slices.Insert(c.clients[session], at, instance)
	}
}

// onlyClient returns the number of the one client that a session's lines name, or 0.
func (c *Census) onlyClient(session int) int {
	if known := c.clients[session]; len(known) == 1 {
		return known[0]
	}
	return 0
}

func (c *Census) noteTag(tag string, e *ingest.Entry) {
	if _, known := c.Tags[tag]; known {
		c.Tags[tag]++
	} else if len(c.Tags) < maxTagKinds && !origin.IsEngine(e) {
		c.Tags[strings.Clone(tag)] = 1
	}
	if isGarbled(tag) && !c.garbledSince[tag] && len(c.garbledSince) < maxTagKinds {
		tag = strings.Clone(tag)
		c.garbledSince[tag], c.Garbled = true, append(c.Garbled, Garbled{e.Session, e.Line, tag, strings.Clone(quotable(e.Message))})
	}
}

// isGarbled recognises what a wrong encoding makes of Hangul: question marks,
// U+FFFD, or a jumble of accented letters.
func isGarbled(tag string) bool {
	marks, accents, wide := 0, 0, 0
	for _, r := range tag {
		switch {
		case r == '\uFFFD':
			return true
		case r == '?':
			marks++
		case r >= 0x80 && r <= 0xFF:
			accents++
		case r > 0xFF:
			wide++
		}
	}
	return marks > 1 || marks > 0 && wide > 0 || accents > 3
}
