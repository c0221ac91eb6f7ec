package trim

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"time"

	"tracecheck/grammar"
	"tracecheck/ingest"
)

// format writes a line as the engine would, without what another tool put around it.
func format(p grammar.Prefix) string {
	text := formatStamp(p.Stamp)
	if p.Clock != grammar.NoClock && p.Frame >= 0 {
		text += fmt.Sprintf("[%3d]", p.Frame)
	} else if p.Clock != grammar.NoClock {
		text += " "
	}
	for _, name := range []string{p.Category, p.Verbosity} {
		if name != "" {
			text += name + ": "
		}
	}
	return text + p.Message
}

// relayed keeps another process's line from passing for the editor's own.
func relayed(e *ingest.Entry, p grammar.Prefix) grammar.Prefix {
	if !e.Relayed {
		return p
	}
	return grammar.Prefix{Stamp: p.Stamp, Category: "LogPlayLevel", Message: format(p)}
}

func formatStamp(s grammar.Stamp) string {
	at := time.UnixMicro(s.Micros).UTC()
	switch s.Clock {
	case grammar.Date:
		return fmt.Sprintf("[%s:%03d]", at.Format("2006.01.02-15.04.05"), at.Nanosecond()/1e6)
	case grammar.Elapsed:
		whole, fraction, _ := strings.Cut(strconv.FormatFloat(float64(s.Micros)/1e6, 'f', 6, 64), ".")
		return "[" + strings.Repeat("0", max(0, 4-len(whole))) + whole + "." + fraction[:2] + strings.TrimRight(fraction[2:], "0") + "]"
	case grammar.Timecode:
		seconds := s.Micros / 1e6
		return fmt.Sprintf("[%02d:%02d:%02d:%02d]", seconds/3600, seconds/60%60, seconds%60, s.Subframe)
	}
	return ""
}

func readsAs(text string, p grammar.Prefix) bool {
	return !strings.ContainsAny(text, "\r\n") && grammar.ReadPrefix(text) == p
}

// rewrap is for a line that the engine's form cannot hold, such as one of -JsonStdOut with a line break in it.
func rewrap(e *ingest.Entry, p grammar.Prefix) string {
	record := map[string]string{"message": format(p)}
	if p.Clock == grammar.Date && p.Frame < 0 {
		record["time"] = time.UnixMicro(p.Micros).UTC().Format(time.RFC3339Nano)
		record["message"] = format(grammar.Prefix{Category: p.Category, Verbosity: p.Verbosity, Message: p.Message})
	}
	if encoded, err := json.Marshal(record); err == nil && readsAs(string(encoded), p) {
		return string(encoded)
	}
	if head, ok := strings.CutSuffix(e.Text, e.Message); ok {
		return head + p.Message
	}
	return format(p)
}
