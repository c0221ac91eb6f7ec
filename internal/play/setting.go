package play

import (
	"math"
	"sort"
	"strconv"
	"strings"

	"tracecheck/ingest"
)

// setting is a value that holds from a line until the next setting. It is "" where the log does not show it.
type setting struct {
	line  int
	value string
}

func formatNumber(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }

// Turns are the lines of a file at which a condition starts to hold, stops, starts again, and so on.
type Turns []int

// At reports whether the condition holds at a line.
func (t Turns) At(line int) bool { return sort.SearchInts(t, line+1)%2 == 1 }

// Throughout reports whether it holds from one line to another.
func (t Turns) Throughout(first, last int) bool {
	return t.At(first) && sort.SearchInts(t, first+1) == sort.SearchInts(t, last+1)
}

// Somewhere reports whether it holds at any line from one to another.
func (t Turns) Somewhere(first, last int) bool {
	return t.At(first) || sort.SearchInts(t, first+1) < sort.SearchInts(t, last+1)
}

// Turns follows a condition through the file.
func (f *File) Turns(c Condition) (turns Turns) {
	for _, s := range f.settings(c) {
		if c.metBy(s.value) != (len(turns)%2 == 1) {
			turns = append(turns, s.line)
		}
	}
	return turns
}

// settings lists, in order, the values of what a condition is about.
func (f *File) settings(c Condition) (all []setting) {
	switch strings.ToLower(c.name) {
	case "clients":
		return f.clients
	case "fps":
		return f.frameRates()
	}
	for _, v := range f.CVars {
		if !c.Reads(v.Name) {
			continue
		}
		if n := len(all) - 1; n >= 0 && all[n].line > v.Line { // the last value had not yet run out
			all = all[:n]
		}
		if all = append(all, setting{v.Line, v.Value}); f.lastsUntil(v) < math.MaxInt {
			all = append(all, setting{f.lastsUntil(v) + 1, ""})
		}
	}
	return all
}

// isEmulation reports whether a name is that of a setting of network emulation, such as PktLag.
func isEmulation(name string) bool { return strings.HasPrefix(strings.ToLower(name), "pkt") }

// lastsUntil returns the last line that a value holds for, unless another replaces it. A console
// variable lasts as long as the editor. Emulated lag belongs to a net driver, which ends with its play.
func (f *File) lastsUntil(c ingest.CVar) int {
	plays := f.Sessions[1:]
	next := sort.Search(len(plays), func(i int) bool { return plays[i].LastLine >= c.Line })
	if !isEmulation(c.Name) || next == len(plays) {
		return math.MaxInt
	}
	return plays[next].LastLine
}

// clientCount counts the clients of a session by the server's lines, or by their own if the server's are elsewhere.
type clientCount struct {
	session, joined, welcomed int
	hosts                     bool // a client has joined it
}

func (c *clientCount) follow(counts []setting, e *ingest.Entry) []setting {
	if e.Session != c.session || e.Event == ingest.SessionEnd {
		*c = clientCount{session: e.Session}
	}
	switch e.Event {
	case ingest.ClientJoined:
		c.joined++
	case ingest.ServerWelcomed:
		c.welcomed++
	case ingest.ClientLeft:
		c.joined = max(c.joined-1, 0)
	case ingest.ServerLeft:
		c.welcomed = max(c.welcomed-1, 0)
	case ingest.SessionStart, ingest.SessionEnd, ingest.WorldUp:
	default:
		return counts
	}
	count := c.joined
	if c.hosts = c.hosts || count > 0; !c.hosts {
		count = min(c.welcomed, 1)
	}
	return append(counts, setting{e.Line, strconv.Itoa(count)})
}
