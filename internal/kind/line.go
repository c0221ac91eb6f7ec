package kind

import (
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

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

// Filler is a pattern, for Go and for SQL, that matches "Category: message" if the line has no kind of its own: a blank
// line, a banner, a frame of a call stack, the place of a Blueprint fault, or what goes before or after an HTTP request's own line.
const Filler = `^[^:]*: [\s=*-]*$` +
	`|^[^:]*: \s*(\[Callstack\]|Stack: *$|Script Stack \(|=== (Handled \w+|Critical error): ===|(begin|end): stack for UAT)` +
	`|^[^:]*: \s*(0x[0-9A-Fa-f]+ )?[\w.+-]+\.(dll|DLL|exe|so|dylib)!` +
	`|^LogOutputDevice: \s*(\S+[.:]\S+\s*$|\[?0x[0-9A-Fa-f]{8,})` +
	`|^LogScript: (\s|Script Msg called by|Script call stack)` +
	`|^LogHttp: (\w+: libcurl info message cache|.* outstanding Http [Rr]equests|Sleeping .* to wait for)`

var (
	filler = lazily(Filler)
	// A function is followed by an offset in its code, which changes with every edit.
	scriptPlace = lazily(`^\s+Function /[^.]*\.(.*?)(?::[0-9A-F]{4,})?\s*$|^Script Msg called by: (\S+)`)
	inPlace     = []rewrite{replace("K2Node_", `(K2Node_[A-Za-z]+)_\d+`, "$1"), replace("Masked", `MaskedName\d*`, Name)}
	// editorsHost matches where the editor sends its telemetry, and fetches its news and its store.
	editorsHost = lazily(`\bdatarouter[.\w-]*\.epicgames\.com|/datarouter/api/|\bunrealengine\.com|\bfab\.com|editor[\w.-]*\.epicgames\.com`)
)

// IsFiller reports whether a line matches [Filler].
func IsFiller(category, message string) bool {
	return filler().MatchString(category + ": " + clip(message))
}

// A Blueprint fault names its place, and a failed HTTP request its host, in the next [LinesBelow] lines of its category.
const (
	ScriptCategory = "LogScript"
	HTTPCategory   = "LogHttp"
	LinesBelow     = 4
)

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

// IsEditorsTraffic reports whether a line tells of the editor's own request to Epic. Whether that fails depends on the
// network and on when the editor was closed, and says nothing of the game.
func IsEditorsTraffic(category, message string, below []string) bool {
	if category != HTTPCategory {
		return false
	}
	request, _, _ := strings.Cut(message, " ")
	return editorsHost().MatchString(message) || slices.ContainsFunc(below, func(line string) bool {
		return strings.HasPrefix(line, request+" libcurl info") && editorsHost().MatchString(line)
	})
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

// WithCategory puts a line's category, if it has one, before its message or its kind.
func WithCategory(category, text string) string {
	if category == "" {
		return text
	}
	return category + ": " + text
}

// Clip shortens a line or a kind for a terminal. It keeps the end too, since that often names the asset or the function.
func Clip(text string) string {
	const width, end = 170, 60
	if term.Width(text) > width {
		return term.Clip(text, width-end) + ansi.TruncateLeft(text, term.Width(text)-end, "")
	}
	return text
}
