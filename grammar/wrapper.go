package grammar

import (
	"encoding/json"
	"regexp"
	"strings"
	"time"
)

const (
	wrapperReach = 200 // how far into a line another tool may push the engine's
	maxWrappers  = 4   // around one line
)

// knownWrapper matches the prefixes that are plain to see even before a line with no stamp and no
// category. Their times say when the output was collected, so they are not used.
var knownWrapper = regexp.MustCompile(`^(?:` +
	`(?:\d{4}-)?\d\d-\d\d \d\d:\d\d:\d\d\.\d+ .{0,80}?UE4?\s*(?:\(\s*\d+\))?: ?` + // logcat
	`|[VDIWEF]/UE4?\s*\(\s*\d+\): ?` +
	`|\[?\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(?:[.,]\d+)?(?:Z|[+-]\d\d:?\d\d)?\]? ` + // a date, then GitLab's stream or macOS's process
	`(?:\d\d[OE][ +]|[\w.-]+\[\d+:\w+\] (?:\[UE\d?\] )?)?` +
	`|\[?\d?\d:\d\d:\d\d(?:\.\d+)?(?: [AP]M)?\]?(?: +:)? ` + // a clock
	`|[a-z][a-z\d_.-]*[-_]\d+ +\| ` + // Docker Compose
	`)`)

var (
	clockTime = regexp.MustCompile(`\d:\d\d:\d\d`)
	colour    = regexp.MustCompile("\x1b\\[[0-9;]*[mK]")
)

// Unwrap returns a line as the engine printed it, without what other tools
// put around it: a clock, the name of a container or a stream, Docker's JSON.
func Unwrap(line string) string {
	for range maxWrappers {
		text := line[skipBlanks(line, 0):]
		if quoted, isQuote := strings.CutPrefix(text, ">"); isQuote && (quoted == "" || strings.IndexByte(" \t>[", quoted[0]) >= 0 || startsWithCategory(quoted)) {
			line = strings.TrimPrefix(quoted, " ") // a paste from an issue
			continue
		}
		if len(text) < 6 || hasShapeOfDate(text) || startsWithStamp(text) || startsWithEngineCategory(text) {
			break
		}
		if inner, ok := readDockerRecord(text); ok {
			line = inner
		} else if n := wrapperLength(text); n > 0 {
			line = text[n:]
		} else {
			break
		}
	}
	return line
}

// wrapperLength measures what stands before the engine's line. A wrapper that
// we do not know is found by what follows it: a stamp, or a category such as LogNet.
func wrapperLength(text string) int {
	if _, _, ok := readJSON(text); ok {
		return 0
	}
	if frame, rest := readFrame(text); frame >= 0 && startsWithCategory(rest) { // a stamp that has lost its time
		return len(text) - len(rest)
	}
	reach := text[:min(len(text), wrapperReach)]
	if mayBeKnownWrapper(reach) {
		if n := len(knownWrapper.FindString(reach)); n > 0 {
			return n
		}
	}
	for at := 1; at < len(reach); at++ {
		switch c := text[at]; {
		case c != '[' && c != 'L':
		case c == '[' && startsWithFullStamp(text[at:]):
			if before := text[:at]; isNameByte(text[at-1]) || startsWithCategory(before) && !endsAsWrapper(before) { // a cut line
				return 0
			}
			return at
		case !isNameByte(text[at-1]) && startsWithEngineCategory(text[at:]):
			if !isWrapperBeforeCategory(text[:at], text[at:]) {
				return 0
			}
			return at
		}
	}
	return 0
}

// mayBeKnownWrapper spares most lines the regular expression.
func mayBeKnownWrapper(s string) bool {
	return isDigit(s[0]) || s[1] == '/' || s[0] == '[' && isDigit(s[1]) || s[0] >= 'a' && strings.Contains(s, " | ")
}

// isWrapperBeforeCategory tells "app | LogNet: up" from a game's own "speed 3 LogCount: 2" and "Arena: LogCount: 2".
func isWrapperBeforeCategory(before, rest string) bool {
	if startsWithCategory(before) {
		return false // ReadPrefix looks inside the categories that relay lines
	}
	var inner Prefix
	inner.readCategory(rest)
	return inner.Verbosity != "" || endsAsWrapper(before) || clockTime.MatchString(before)
}

func endsAsWrapper(s string) bool {
	s = strings.TrimRight(s, " \t")
	return strings.IndexByte("]):|>", s[len(s)-1]) >= 0
}

// hasShapeOfDate spares nearly every line a second reading of its stamp.
func hasShapeOfDate(s string) bool {
	const end = len(dateLayout) + 1
	return len(s) > end && s[0] == '[' && s[5] == '.' && s[11] == '-' && s[20] == ':' && s[end] == ']'
}

func startsWithStamp(s string) bool {
	_, _, ok := readStamp(s)
	return ok
}

// startsWithFullStamp is for the middle of a line, where a date alone may be the game's own text.
func startsWithFullStamp(s string) bool {
	stamp, rest, ok := readStamp(s)
	return ok && (stamp.Clock == Date && stamp.Frame >= 0 || startsWithCategory(rest))
}

func startsWithEngineCategory(s string) bool {
	return len(s) > 4 && s[:3] == "Log" && isUpper(s[3]) && startsWithCategory(s)
}

func startsWithCategory(s string) bool {
	_, _, ok := cutName(s)
	return ok && isUpper(s[0])
}

// readDockerRecord reads a line of Docker's json-file driver.
func readDockerRecord(line string) (string, bool) {
	if line[0] != '{' || !strings.Contains(line, `"stream"`) {
		return "", false
	}
	var record struct {
		Log *string `json:"log"`
	}
	if json.Unmarshal([]byte(line), &record) != nil || record.Log == nil {
		return "", false
	}
	return colour.ReplaceAllString(strings.Trim(*record.Log, "\r\n\uFEFF"), ""), true
}

// readJSON reads a line of -JsonStdOut.
func readJSON(line string) (Stamp, string, bool) {
	if !strings.HasPrefix(line, "{") {
		return Stamp{}, "", false
	}
	var record struct {
		Time    string  `json:"time"`
		Message *string `json:"message"`
	}
	if json.Unmarshal([]byte(line), &record) != nil || record.Message == nil {
		return Stamp{}, "", false
	}
	if stamp, rest, ok := readStamp(*record.Message); ok {
		return stamp, rest, true
	}
	for _, layout := range []string{time.RFC3339Nano, "2006-01-02T15:04:05.999999999"} {
		if t, err := time.Parse(layout, record.Time); err == nil {
			return Stamp{Clock: Date, Micros: t.UnixMicro(), Frame: -1}, *record.Message, true
		}
	}
	return Stamp{Frame: -1}, *record.Message, true
}

// readRelayed replaces the prefix with that of a child process's line, if the message is one: the
// editor relays them as "UATHelper: Packaging (Windows): LINE" and, for Launch On, "LogPlayLevel: LINE".
func (p *Prefix) readRelayed() bool {
	child, isTask := p.Message, false
	switch p.Category {
	case "UATHelper":
		if end := strings.Index(child[:min(len(child), wrapperReach)], "): "); end >= 0 { // the task's name is translated
			child, isTask = child[end+len("): "):], true
		}
	case "LogPlayLevel":
		child = strings.TrimPrefix(child, "UAT: ")
	case "":
		return false
	default: // any category may repeat a whole line
		if len(child) < 2 || !isDigit(child[1]) || !startsWithFullStamp(child) {
			return false
		}
	}
	inner := readUnwrapped(Unwrap(child))
	if inner.Clock == NoClock {
		if !strings.HasPrefix(inner.Category, "Log") && !(isTask && strings.HasPrefix(inner.Message, "[")) {
			return false
		}
		inner.Stamp = p.Stamp
	}
	*p = inner
	return true
}
