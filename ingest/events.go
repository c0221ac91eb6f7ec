package ingest

import (
	"regexp"
	"strings"
	"time"

	"tracecheck/grammar"
)

// Event says what a line tells about the play itself.
type Event uint8

// The events. Most lines are none.
const (
	NoEvent         Event = iota
	SessionStart          // also a client that joins late
	SessionEnd            // the session's last line
	MarkSet               // or cleared
	CVarShown             // one of Summary.CVars
	Recompiled            // Live Coding or a hot reload changed code, or a Blueprint was compiled
	ClientJoined          // printed by a server
	ServerWelcomed        // printed by a client
	DedicatedServer       // the process is one
	EngineVersion
	WorldUp      // gives the local time
	ClientLeft   // printed by a server, of a player who had joined
	ServerLeft   // printed by a client
	Crashed      // the line of one of Health.Crashes, or a less telling one before it; never one that may only talk of a crash
	EnsureReason // one of Health.Reasons
	Progress     // any other line that shows a world, a test or the process to begin or end, or that may tell of a crash
)

// Moment is a place in a log.
type Moment struct {
	Line, Session int
	T             float64
}

// NoteCategory is the category of the lines that tracecheck itself writes into a trimmed log.
const NoteCategory = "LogTracecheck"

// Note is a text at a place in a log, such as a message of [NoteCategory].
type Note struct {
	Moment
	Text string
}

// CVar is a console variable's value, as one line shows it.
type CVar struct {
	Moment
	Name, Value string
	// Typed is set if the line answers a set in the console, and not a query or an ini file.
	Typed bool
}

var (
	cvarEcho   = regexp.MustCompile(`^([A-Za-z_][\w.]*) = "(.*?)"\s*(LastSetBy: .*)?$`)
	emulation  = regexp.MustCompile(`^(Pkt\w+) set to (\S+)`)
	serverFlag = regexp.MustCompile(`(?i)^Command ?Line:.*\s-server(\s|$)|^Platform=\w+Server\b`)
	serverPak  = regexp.MustCompile(`^Mounting pak file .*-(Windows|Linux)Server\.pak`)
	// blueprintCompile matches the page that the Compile button opens, whose title is translated. The
	// compile before a play has a longer title, and is left out: it can recur with nothing changed.
	blueprintCompile = regexp.MustCompile(`^New page: (?:Compile \S+|\S+ (?:컴파일|をコンパイル))\s*$`)
)

// readEvent recognises the lines that stay English in every editor language.
func (s *scanner) readEvent(e *Entry) Event {
	m := e.Message
	category := e.Category
	if e.Relayed { // only its marks count, since its other lines describe another process
		category = "LogTemp"
	}
	switch category {
	case "LogPlayLevel":
		return s.readPlayLevel(m)
	case "Cmd":
		if word, rest, _ := strings.Cut(strings.TrimSpace(m), " "); strings.EqualFold(word, "mark") {
			return s.setMark(rest)
		}
	case "":
		if event := max(s.readPlayLevel(m), s.readEcho(e), s.readOpening(m), readRecompile(m)); event != NoEvent {
			return event
		}
	case NoteCategory:
		if encoded, isReport := strings.CutPrefix(m, reportNote); isReport {
			s.report = reportOfNote(encoded)
		} else if strings.HasPrefix(m, "Trimmed") {
			s.Notes = append(s.Notes, Note{s.moment(), strings.Clone(m)})
		}
	case "LogConsoleResponse":
		return s.readEcho(e)
	case "LogConfig":
		return s.readConfig(e)
	case "BlueprintLog":
		if blueprintCompile.MatchString(m) {
			return Recompiled
		}
	case "LogNet":
		return s.readNet(e)
	case "LogLiveCoding", "LogHotReload", "LogClass":
		return readRecompile(m)
	case "LogWorld":
		return s.readWorld(e)
	case "LogInit":
		return s.readInit(m)
	case "LogPakFile":
		if strings.HasPrefix(m, "Mounting pak") && serverPak.MatchString(m) {
			return DedicatedServer
		}
	}
	if head := m[:min(len(m), 160)]; strings.HasPrefix(m, "[") && (strings.Contains(head, "k]") || strings.Contains(head, "K]")) {
		if line := s.parser.Head(e.Category, m); strings.EqualFold(line.Tag, "mark") {
			return s.setMark(line.Body)
		}
	}
	return NoEvent
}

func normalMark(mark string) string {
	return strings.Clone(strings.ToLower(strings.Trim(mark, " \t\"'")))
}

func (s *scanner) setMark(mark string) Event {
	s.mark, s.markTyped = normalMark(mark), true
	return MarkSet
}

func readRecompile(m string) Event {
	succeeded := strings.HasPrefix(m, "Live coding succeeded") && !strings.Contains(m, "no code changes")
	if succeeded || strings.HasPrefix(m, "HotReload took") {
		return Recompiled
	}
	return NoEvent
}

func (s *scanner) readEcho(e *Entry) Event {
	if !strings.Contains(e.Message, ` = "`) {
		return NoEvent
	}
	match := cvarEcho.FindStringSubmatch(e.Message)
	if match == nil {
		return NoEvent
	}
	return s.addCVar(match[1], match[2], match[3] == "")
}

// readConfig reads a value from an ini file: "Set CVar [[name:value]]" or, if the
// variable's module is not loaded yet, "CVar [[name:value]] deferred".
func (s *scanner) readConfig(e *Entry) Event {
	verb, rest, _ := strings.Cut(e.Message, "CVar [[")
	name, rest, _ := strings.Cut(rest, ":")
	end := strings.LastIndex(rest, "]]")
	if name == "" || end < 0 || verb != "Set " && verb != "Setting " && !strings.HasPrefix(rest[end:], "]] deferred") {
		return NoEvent
	}
	return s.addCVar(name, rest[:end], false)
}

func (s *scanner) addCVar(name, value string, typed bool) Event {
	s.CVars = append(s.CVars, CVar{
		Moment: s.moment(),
		Name:   strings.Clone(name), Value: strings.Clone(value), Typed: typed,
	})
	return CVarShown
}

func (s *scanner) readNet(e *Entry) Event {
	switch {
	case strings.HasPrefix(e.Message, "Join succeeded"):
		return ClientJoined
	case strings.HasPrefix(e.Message, "Welcomed by server"):
		return ServerWelcomed
	case strings.HasPrefix(e.Message, "UNetConnection::Close:") && !strings.Contains(e.Message, "PC: NULL"):
		if strings.Contains(e.Message, "IsServer: YES, PC: ") {
			return ClientLeft
		} else if strings.Contains(e.Message, "IsServer: NO, PC: ") {
			return ServerLeft
		}
	case strings.HasPrefix(e.Message, "Pkt"):
		if match := emulation.FindStringSubmatch(e.Message); match != nil {
			return s.addCVar(match[1], match[2], true)
		}
	}
	return NoEvent
}

func (s *scanner) readInit(m string) Event {
	if version, ok := strings.CutPrefix(m, "Engine Version: "); ok && s.Engine == "" {
		version, _, _ = strings.Cut(strings.TrimSpace(version), "-")
		s.Engine = strings.Clone(version)
		return EngineVersion
	}
	if (strings.HasPrefix(m, "Command") || strings.HasPrefix(m, "Platform=")) && serverFlag.MatchString(m) {
		return DedicatedServer
	}
	return NoEvent
}

// readOpening keeps the local time of "Log file open", for a log that brings up no world.
func (s *scanner) readOpening(m string) Event {
	if local, ok := strings.CutPrefix(m, "Log file open, "); ok && !s.clock.started {
		s.opened, _ = time.Parse("01/02/06 15:04:05", strings.TrimSpace(local)) // zero if it does not parse
	}
	return NoEvent
}

func (s *scanner) readWorld(e *Entry) Event {
	at := strings.LastIndex(e.Message, " at ")
	if at < 0 || e.Clock != grammar.Date || !strings.HasPrefix(e.Message, "Bringing World") {
		return NoEvent
	}
	local, err := time.Parse("2006.01.02-15.04.05", strings.TrimSpace(e.Message[at+len(" at "):]))
	if err != nil {
		return NoEvent
	}
	s.setZone(local, e)
	return WorldUp
}

func (s *scanner) setZone(local time.Time, e *Entry) {
	if zone := local.Sub(time.UnixMicro(e.Micros)).Round(15 * time.Minute); zone.Abs() <= 14*time.Hour {
		s.Zone = zone
	}
	s.opened = time.Time{}
}
