package ingest

import (
	"strings"

	"tracecheck/grammar"
	"tracecheck/internal/engine"
)

// unwrapper takes off what another tool put before each line. The grammar finds an unknown wrapper
// only before a stamp or a category, so the last one is remembered for the lines that have neither.
type unwrapper struct {
	last string
	// hasOwnLines is set once the log has a line of the engine that no editor relays.
	hasOwnLines bool
}

// read returns a line as the engine printed it, and fills in its prefix.
func (u *unwrapper) read(text string, prefix *grammar.Prefix) string {
	line := grammar.Unwrap(text)
	if len(line) == len(text) && u.last != "" && hasShape(text, u.last) {
		line = text[len(u.last):]
	}
	*prefix = grammar.ReadPrefix(line)
	if prefix.Clock != grammar.NoClock || prefix.Category != "" && prefix.Verbosity != "" { // surely the engine's line
		if u.last = ""; len(line) < len(text) && strings.HasSuffix(text, line) {
			u.last = text[:len(text)-len(line)]
		}
	}
	return line
}

// isRelayed reports whether an editor printed the line for another process. In a paste of nothing but such lines, they are the log's own.
func (u *unwrapper) isRelayed(line string, p *grammar.Prefix) bool {
	const stamp = len("[2026.08.10-05.12.33:123][  0]")
	head := line[:max(0, len(line)-len(p.Message)-len(p.Category)-len(p.Verbosity))]
	if len(head) > stamp+len(": : ") || head != "" && head[0] != '[' {
		if strings.Contains(head, "LogPlayLevel: ") || strings.Contains(head, "UATHelper: ") {
			return u.hasOwnLines
		}
	}
	u.hasOwnLines = u.hasOwnLines || strings.HasPrefix(p.Category, "Log") && (p.Category != "LogPlayLevel" || strings.HasPrefix(p.Message, engine.PlayStart))
	return false
}

// hasShape reports whether text begins as wrapper does, but for its digits.
func hasShape(text, wrapper string) bool {
	if len(text) < len(wrapper) {
		return false
	}
	for i := range len(wrapper) {
		if text[i] != wrapper[i] && !(isDigit(text[i]) && isDigit(wrapper[i])) {
			return false
		}
	}
	return true
}

// takeGlued replaces a prefix with that of the last stamped line that begins inside its message, as
// one does when a process was killed in mid-line, or when two write to one file.
func takeGlued(prefix *grammar.Prefix) (found bool) {
	message := prefix.Message
	const longestTime = len("[2026.08.10-05.12.33:123")
	for end := 0; ; end++ {
		next := strings.IndexByte(message[end:], ']')
		if end += next; next < 0 || end+2 >= len(message) {
			return found
		}
		if end == 0 || message[end+1] != '[' || !isDigit(message[end-1]) {
			continue
		}
		from := max(0, end-longestTime)
		if start := strings.LastIndexByte(message[from:end], '['); start >= 0 {
			p := grammar.ReadPrefix(message[from+start:])
			if p.Frame >= 0 && (p.Clock == grammar.Date || p.Category != "") {
				*prefix, found = p, true
			}
		}
	}
}

func isDigit(c byte) bool { return c-'0' < 10 }
