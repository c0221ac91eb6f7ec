package signals

import (
	"strings"

	"tracecheck/grammar"
	"tracecheck/internal/lang"
	"tracecheck/internal/pack"
)

const (
	maxRefusals = 1000 // kept for each log and pack; the rest are only counted
	maxTagKinds = 200
)

// Census is what loading learnt about one log, beside its rows.
type Census struct {
	Packs map[*pack.Pack]*Tally
	// Tags counts the first tag of lines that no signal took.
	Tags    map[string]int
	Skipped map[*Signal]*Skipped
	// Garbled has the first line of each tag that looks wrongly encoded.
	Garbled []Refusal
}

// Tally is what one pack saw in one log.
type Tally struct {
	Sessions map[int]*SessionTally
	Signals  map[*Signal]int // lines, readable or not
	Others   map[string]int  // other messages, by tag
	Refusals []Refusal
	Flagged  map[string]bool // the labels of an expectation's lone words that some line has
	CutLine  int             // the last line, if it was left out as unfinished

	sideless   []Refusal // refusals if the log proves to be of their side
	last       *SessionTally
	lastNumber int
}

// SessionTally is what one pack saw in one session.
type SessionTally struct {
	Lines, LastLine         int
	Unreadable, LastRefusal int
	AssumedTime             bool
}

// Refusal is an unreadable line.
type Refusal struct {
	Session, Line int
	Signal        *Signal
	Reason        *lang.Message
	Text          string
	side          grammar.Side
}

func (c *Census) tally(p *pack.Pack) *Tally {
	if c.Packs[p] == nil {
		c.Packs[p] = &Tally{Sessions: map[int]*SessionTally{}, Signals: map[*Signal]int{}, Others: map[string]int{}, Flagged: map[string]bool{}}
	}
	return c.Packs[p]
}

func (t *Tally) session(n int) *SessionTally {
	if t.last == nil || t.lastNumber != n {
		if t.Sessions[n] == nil {
			t.Sessions[n] = &SessionTally{}
		}
		t.last, t.lastNumber = t.Sessions[n], n
	}
	return t.last
}

func (t *Tally) noteFlags(hit *Hit) {
	for i := range hit.values {
		if f := &hit.Signal.fields[i]; f.kind == pack.TypeFlag && hit.values[i].number != 0 {
			t.Flagged[f.spec.Labels[0].Text] = true
		}
	}
}

func (t *Tally) refuse(r Refusal) {
	s := t.session(r.Session)
	s.Unreadable, s.LastRefusal = s.Unreadable+1, max(s.LastRefusal, r.Line)
	if len(t.Refusals) < maxRefusals || s.Unreadable == 1 {
		t.Refusals = append(t.Refusals, r)
	}
}

func (c *Census) noteTag(tag string, first Refusal) {
	if _, known := c.Tags[tag]; known {
		c.Tags[tag]++
		return
	}
	garbled := isGarbled(tag)
	if garbled && len(c.Garbled) < maxTagKinds {
		first.Reason, first.Text = lang.Messagef("%s", strings.Clone(tag)), strings.Clone(quotable(first.Text))
		c.Garbled = append(c.Garbled, first)
	} else if len(c.Tags) >= maxTagKinds {
		return
	}
	c.Tags[strings.Clone(tag)] = 1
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
