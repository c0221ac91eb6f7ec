package ingest

import (
	"regexp"
	"strings"
	"sync"
)

// Crash is a fault that stopped the process: a crash, a failed assert, a hang, a GPU fault or a lack of memory.
type Crash struct {
	// Moment is the line that tells most about it, or the last line if only the crash report does. A crash
	// just after a play has that play's Session.
	Moment
	Text   string
	Report *CrashReport // nil if there is none

	rank crashRank
	// hearsay is set while only a line that a game could have printed tells of it.
	hearsay bool
}

// crashRank orders the many lines of one crash, from the most telling to the least.
type crashRank int

const (
	namesCause crashRank = iota
	namesKind
	namesSignal
	namesNothing
)

// source says who prints a line. A game's or a test's own line may only talk of a crash.
type source uint8

const (
	fromPlatform source = 1 << iota // the categories of the engine's core
	fromNobody                      // no category, as the crash handler, the shell and logcat print
	fromRenderer                    // an error of the renderer's or a graphics driver's category
	fromAnyError                    // an error of any category but those of tests
	fromBelow                       // an unstamped line below any other entry: the crash handler's, or more of that entry
)

// crashForm is one stock line. The pattern's group, or else its whole match, is the crash's text.
type crashForm struct {
	from    source
	rank    crashRank
	word    string // spares most lines the pattern
	pattern func() *regexp.Regexp
}

func form(from source, rank crashRank, word, pattern string) crashForm {
	// A pattern's ^ allows for a container's name, and for the words with which the engine repeats an error.
	const start = `^\s*(?:[\w.-]+ +\| +)?(?:(?:Error|appError called): *)*`
	return crashForm{from, rank, word, sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(strings.Replace(pattern, "^", start, 1)) })}
}

const (
	fromOutside = fromNobody | fromBelow
	fromEngine  = fromPlatform | fromOutside
)

var crashForms = []crashForm{
	form(fromEngine|fromAnyError, namesCause, "[File:", `^((?:Assertion failed:|Fatal error:|LowLevelFatalError).*\[File:.*)`),
	form(fromPlatform|fromNobody, namesCause, "Assertion failed:", `^(Assertion failed: *(?:[\w(!*&"-].*)?$)`), // a functional test quotes its text
	form(fromPlatform|fromNobody, namesCause, "Fatal error:", `^(Fatal error:.*)`),
	form(fromBelow, namesCause, "Fatal error:", `^(Fatal error:) *$`),
	form(fromEngine, namesCause, "Unhandled Exception:", `^(Unhandled Exception: *(?:EXCEPTION_|SIG|0x|[A-Z_]+\b).*)`),
	form(fromPlatform, namesCause, "Unhandled Exception:", `^(Unhandled Exception:.*)`),
	form(fromEngine, namesKind, "appError called", `appError called:.*`),
	form(fromEngine, namesKind, "LowLevelFatalError", `^(LowLevelFatalError.*)`),
	form(fromEngine, namesKind, `Exception was "`, `^(Exception was "(?:SIG|EXCEPTION_).*)`),
	form(fromEngine, namesKind, "Hang detected on", `^(Hang detected on .*)`),
	form(fromEngine|fromRenderer, namesKind, "timed out waiting for", `^(GameThread timed out waiting for RenderThread.*)`),
	form(fromEngine|fromRenderer, namesKind, "Rendering thread exception", `^(Rendering thread exception:.*)`),
	form(fromEngine|fromRenderer, namesKind, "D3D device being lost", `^(Unreal Engine is exiting due to D3D device being lost.*)`),
	form(fromEngine|fromRenderer, namesKind, "ut of ", `^((?:Ran out of memory allocating|Out of video memory trying to allocate).*)`),
	form(fromPlatform, namesKind, "backup pool", `^(Freeing \d+ bytes from backup pool to handle out of memory.*)`),
	form(fromEngine|fromRenderer, namesKind, "GPU ", `^(GPU (?:crash detected|[Cc]rashed or D3D Device Removed|has crashed).*)`),
	form(fromRenderer, namesKind, "_ERROR_", `(?:DXGI_ERROR_DEVICE_(?:REMOVED|HUNG|RESET)|VK_ERROR_DEVICE_LOST).*`),
	form(fromRenderer, namesKind, "with error ", `with error ((?:E_OUTOFMEMORY|DXGI_ERROR_DRIVER_INTERNAL_ERROR|VK_ERROR_OUT_OF_(?:DEVICE|HOST)_MEMORY).*)`),
	form(fromEngine, namesSignal, "Runnable thread", `^(Runnable thread .* crashed\.)`),
	form(fromEngine, namesSignal, " caught.", `^(Signal (?:[4-8]|11|31) caught\.)\s*$`),
	form(fromEngine, namesSignal, "CrashHandler: ", `Common(?:Unix|Linux)CrashHandler: Signal=\d+`),
	form(fromEngine, namesSignal, "Fatal signal", `(?:libc *(?:\( *\d+\))?: +|\A)(Fatal signal \d+ \(SIG\w+\))`),
	form(fromOutside, namesSignal, "FATAL EXCEPTION", `AndroidRuntime *(?:\( *\d+\))?: +(FATAL EXCEPTION.*)`),
	form(fromOutside, namesSignal, "Segmentation fault", `(?:^|\d +)(Segmentation fault)(?:: 11| *$| +\(core dumped\)|  )`),
	form(fromOutside, namesSignal, "(core dumped)", `(?:Aborted|Bus error|Illegal instruction|Floating point exception|trap) +\(core dumped\)`),
	form(fromEngine, namesNothing, "=== Critical error", `^=== (Critical error): ===`),
	form(fromEngine, namesNothing, "Fatal error!", `^(Fatal error!)`),
	form(fromEngine, namesNothing, "crash handling finished", `^(Engine crash handling finished)`),
	form(fromPlatform, namesNothing, "ShutdownAfterError", `^(Executing StaticShutdownAfterError)`),
	form(fromPlatform, namesNothing, "::RequestExit", `::(RequestExit(?:WithStatus\(1, (?:3|777\d{3})\b|\(1, \S*(?:AbortHandler|CrashContext|HandleError)).*)`),
}

// sourceOf is 0 for nearly every line, which then costs nothing more.
func sourceOf(e *Entry) (from source) {
	switch e.Category {
	case "LogWindows", "LogCore", "LogOutputDevice", "LogExit", "LogMemory", "LogMac", "LogIOS", "LogAndroid", "LogLinux", "LogUnix", "LogHAL",
		"LogThreadingWindows":
		from = fromPlatform
	case "", "CommonUnixCrashHandler", "CommonLinuxCrashHandler", "bash", "sh", "libc", "AndroidRuntime":
		from = fromNobody
	}
	if e.Continues && from != 0 {
		from |= fromNobody
	} else if e.Continues {
		from = fromBelow
	}
	switch {
	case e.Verbosity != "Error" && e.Verbosity != "Fatal":
	case strings.HasSuffix(e.Category, "RHI"), hasAnyPrefix(e.Category, "LogRHI", "LogRenderer", "LogRenderCore", "LogMetal", "LogOpenGL"):
		from |= fromAnyError | fromRenderer
	case e.Verbosity == "Fatal", !hasAnyPrefix(e.Category, "LogAutomation", "LogFunctionalTest"):
		from |= fromAnyError
	}
	return from
}

// crashIn returns what a line says of a crash, if it is one of the stock lines.
func crashIn(e *Entry, from source) (text string, rank crashRank, found bool) {
	message := e.Message
	if from&fromNobody != 0 && !e.Continues && e.Category != "" {
		message = e.Category + ": " + message
	}
	for _, f := range crashForms {
		if f.from&from == 0 || !strings.Contains(message, f.word) {
			continue
		}
		if match := f.pattern().FindStringSubmatch(message); match != nil {
			return strings.TrimSpace(match[len(match)-1]), f.rank, true
		}
	}
	return message, namesCause, e.Verbosity == "Fatal" && !e.Continues && message != ""
}

const (
	// crashSeconds is how long the engine may take to print all the lines of one crash.
	crashSeconds = 120
	// stoppingSeconds is how long after a play's last line a crash still belongs to that play.
	stoppingSeconds = 10
	maxCrashText    = 1000
)

// readCrash records the most telling line of each crash, and returns this one's event if it was recorded.
func (s *scanner) readCrash(e *Entry, from source) Event {
	text, rank, found := crashIn(e, from)
	if !found {
		return NoEvent
	}
	crash := Crash{Moment: s.crashMoment(), Text: clip(text, maxCrashText), rank: rank}
	crash.hearsay = rank <= namesKind && from&(fromPlatform|fromNobody|fromRenderer) == 0 && e.Verbosity != "Fatal"
	event := Crashed
	if crash.hearsay {
		event = Progress
	}
	switch last := s.ongoingCrash(); {
	case last != nil && rank < last.rank:
		crash.hearsay = crash.hearsay && last.hearsay
		*last = crash
	case last == nil, rank == namesCause && crash.Text != last.Text:
		s.Health.Crashes = append(s.Health.Crashes, crash)
	case last.hearsay && !crash.hearsay:
		last.hearsay = false
	default:
		return NoEvent
	}
	return event
}

// dropHearsay is for a line that no crashed process prints. It forgets the crashes that were only talked of
// in this play or world, and reports whether there were any. One from before may be that of a process that was restarted.
func (s *scanner) dropHearsay() bool {
	all := s.Health.Crashes
	first := len(all)
	for first > 0 && all[first-1].hearsay && all[first-1].Line > s.process.begun {
		first--
	}
	s.Health.Crashes = all[:first]
	return first < len(all)
}

// ongoingCrash returns the crash that the current line is still part of, or nil.
func (s *scanner) ongoingCrash() *Crash {
	all := s.Health.Crashes
	if n := len(all) - 1; n >= 0 && all[n].Line > s.process.begun && (s.entry.T-all[n].T <= crashSeconds || all[n].T == 0) {
		return &all[n]
	}
	return nil
}

func (s *scanner) crashMoment() Moment {
	m := s.moment()
	if last := len(s.Sessions) - 1; m.Session == 0 && last > 0 && m.T-s.Sessions[last].EndT <= stoppingSeconds && !s.entry.Relayed {
		m.Session = last
	}
	return m
}

// addReport joins a fatal crash report to the crash that the log ends with, or else adds it at the last line.
func (s *scanner) addReport(report *CrashReport) {
	if s.Health.Report = report; report == nil || !report.IsFatal() {
		return
	}
	switch last := s.ongoingCrash(); {
	case last == nil:
		s.Health.Crashes = append(s.Health.Crashes, Crash{Moment: s.crashMoment(), Text: report.Message, Report: report})
	case last.rank > namesKind:
		last.Text, last.Report = report.Message, report
	default:
		last.Report = report
	}
}

// clip also copies the text out of the buffer that lines share.
func clip(text string, most int) string {
	if len(text) <= most {
		return strings.Clone(text)
	}
	return strings.ToValidUTF8(text[:most], "") + "…"
}
