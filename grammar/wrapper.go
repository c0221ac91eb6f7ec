package grammar

import (
	"encoding/json"
	"regexp"
	"strings"
	"time"
)

// wrapperReach is how far into a line another tool may push the engine's stamp.
const wrapperReach = 200

// foreignStamp matches what logcat and CI servers put before a line. Their
// times say when the output was collected, so they are not used.
var foreignStamp = regexp.MustCompile(`^(?:` +
	`(?:\d{4}-)?\d\d-\d\d \d\d:\d\d:\d\d\.\d+ .{0,80}?UE4?\s*(?:\(\s*\d+\))?: ?` +
	`|[VDIWEF]/UE4?\s*\(\s*\d+\): ?` +
	`|\[?\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(?:[.,]\d+)?(?:Z|[+-]\d\d:?\d\d)?\]? (?:\d\d[OE][ +])?` +
	`|\[?\d\d:\d\d:\d\d(?:\.\d+)?\]?(?: +:)? ` +
	`)\s*`)

// unwrap reads a line that does not begin with the engine's stamp.
func unwrap(line string) (Stamp, string) {
	line = line[skipBlanks(line, 0):]
	if mayBeForeign(line) {
		line = line[len(foreignStamp.FindString(line[:min(len(line), wrapperReach)])):]
	}
	if stamp, rest, ok := readStamp(line); ok {
		return stamp, rest
	}
	if strings.HasPrefix(line, "{") {
		if stamp, message, ok := readJSON(line); ok {
			return stamp, message
		}
	}
	if stamp, rest, ok := findStamp(line); ok {
		return stamp, rest
	}
	return Stamp{Frame: -1}, line
}

func mayBeForeign(s string) bool {
	return len(s) > 8 && (isDigit(s[0]) || s[1] == '/' || (s[0] == '[' && isDigit(s[1])))
}

// findStamp looks for a full date and frame behind a wrapper that we do not know.
func findStamp(line string) (Stamp, string, bool) {
	for at := 0; at < min(len(line), wrapperReach); at++ {
		next := strings.IndexByte(line[at:min(len(line), wrapperReach)], '[')
		if next < 0 {
			break
		}
		at += next
		if stamp, rest, ok := readStamp(line[at:]); ok && stamp.Clock == Date && stamp.Frame >= 0 {
			return stamp, rest, true
		}
	}
	return Stamp{}, "", false
}

// readJSON reads a line of -JsonStdOut.
func readJSON(line string) (Stamp, string, bool) {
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

// readForwarded replaces "UATHelper: Packaging (Windows): LogX: text" with
// the child process's own line, if it is one. The task's name is translated.
func (p *Prefix) readForwarded() {
	_, child, ok := strings.Cut(p.Message[:min(len(p.Message), wrapperReach)], "): ")
	if !ok {
		return
	}
	child = strings.TrimLeft(p.Message[min(len(p.Message), wrapperReach)-len(child):], " \t")
	stamp, rest, stamped := readStamp(child)
	inner := Prefix{Stamp: p.Stamp}
	if stamped {
		inner.Stamp = stamp
	}
	inner.readCategory(rest)
	if stamped || strings.HasPrefix(inner.Category, "Log") || strings.HasPrefix(inner.Message, "[") {
		*p = inner
	}
}
