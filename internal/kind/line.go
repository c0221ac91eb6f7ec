package kind

import (
	"strings"

	"tracecheck/internal/term"
)

// Level is how grave a line is.
type Level int

// The levels. No verbosity means Crash: that takes the whole log to tell.
const (
	Plain Level = iota
	Warning
	Error
	Crash
)

// LevelOf returns the level of a verbosity.
func LevelOf(verbosity string) Level {
	switch verbosity {
	case "Warning":
		return Warning
	case "Error", "Fatal":
		return Error
	}
	return Plain
}

// MarshalText implements encoding.TextMarshaler.
func (l Level) MarshalText() ([]byte, error) {
	return []byte([...]string{"log", "warning", "error", "crash"}[l]), nil
}

// ScriptCategory is that of Blueprint faults, whose place is in the next [ScriptLines] lines of the category.
const (
	ScriptCategory = "LogScript"
	ScriptLines    = 2
)

// Filler is a pattern, for Go and for SQL, that matches "Category: message" if the line has no kind of its own:
// a blank line, a banner, a frame of a call stack, or the place of a Blueprint fault.
const Filler = `^[^:]*: [\s=*-]*$` +
	`|^[^:]*: \s*(\[Callstack\]|Stack: *$|Script Stack \(|=== (Handled \w+|Critical error): ===|(begin|end): stack for UAT)` +
	`|^[^:]*: \s*(0x[0-9A-Fa-f]+ )?[\w.+-]+\.(dll|DLL|exe|so|dylib)!` +
	`|^LogOutputDevice: \s*(\S+[.:]\S+\s*$|\[?0x[0-9A-Fa-f]{8,})` +
	`|^LogScript: (\s|Script Msg called by|Script call stack)`

var (
	filler = lazily(Filler)
	// A function is followed by an offset in its code, which changes with every edit.
	scriptPlace = lazily(`^\s+Function /[^.]*\.(.*?)(?::[0-9A-F]{4,})?\s*$|^Script Msg called by: (\S+)`)
	inPlace     = []rewrite{replace("K2Node_", `(K2Node_[A-Za-z]+)_\d+`, "$1"), replace("Masked", `MaskedName\d*`, Name)}
)

// IsFiller reports whether a line matches [Filler].
func IsFiller(category, message string) bool {
	return filler().MatchString(category + ": " + clip(message))
}

// Place returns the Blueprint function or class that the lines below a fault name, or "".
func Place(below []string) string {
	for _, line := range below {
		if match := scriptPlace().FindStringSubmatch(line); match != nil {
			return match[1] + match[2]
		} else if !IsFiller(ScriptCategory, line) {
			break
		}
	}
	return ""
}

// placeMark stands between a fault and its place, as in the sites of the engine pack.
const placeMark = " @ "

// At adds a place, if there is one, to a message or a kind.
func At(text, place string) string {
	if place == "" {
		return text
	}
	return text + placeMark + apply(inPlace, term.Safe(place))
}

// OfSite returns the kind of a site of the engine pack. Its place is a name, so the numbers there stay.
func (c *Cache) OfSite(site string) string {
	what, place, _ := strings.Cut(site, placeMark)
	if strings.ContainsAny(place, `/\`) {
		return c.Of(site)
	}
	return At(c.Of(what), place)
}
