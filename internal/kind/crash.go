package kind

import (
	"slices"
	"strings"

	"tracecheck/ingest"
	"tracecheck/internal/engine"
)

// CrashLines follows a log, and knows the many lines that a crash prints. They have no kinds of their own, since the crash is one fault.
type CrashLines struct {
	crashedIn []string // the categories that have told of a crash since the last play began
}

// crashCategories are those in which the engine goes on about a crash.
var crashCategories = []string{"", "LogWindows", "LogCore", "LogOutputDevice", "LogMac", "LogLinux", "LogAndroid", "LogIOS", "LogExit"}

// Has must be given every line, in order. It reports whether this one is a crash's.
func (c *CrashLines) Has(e *ingest.Entry) bool {
	switch {
	case e.Event == engine.Crashed:
		c.crashedIn = append(c.crashedIn, strings.Clone(e.Category))
	case e.Event == engine.SessionStart, e.Event == engine.WorldUp, strings.HasPrefix(e.Text, "Log file open"):
		c.crashedIn = nil
	}
	return e.Verbosity == "Fatal" || c.crashedIn != nil && (slices.Contains(c.crashedIn, e.Category) || slices.Contains(crashCategories, e.Category))
}
