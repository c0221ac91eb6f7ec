package ingest

import (
	"fmt"
	"path"
	"regexp"
	"strconv"
	"strings"

	"tracecheck/grammar"
)

// Health is what a log shows of its process. Each list is in order of line.
type Health struct {
	Crashes []Crash
	Report  *CrashReport // the one beside the log, fatal or not; nil if there is none
	// Worlds are the maps that came up outside PIE, as in a packaged game or a server.
	Worlds []Note
	// Unended has a sentence for each play, process or run of tests that the log leaves open. Most crashes print nothing else.
	Unended []Note
	// Reasons are the messages of failed ensures, each at the line of its condition.
	Reasons []Note
}

// process is the scanner's state about how the process and its plays end.
type process struct {
	begun int // the line at which the latest play or world began
	// open is set while a play or a world has not been seen to end.
	open bool
	// status is that of a forced exit with an error, or 0.
	status int

	// Some projects never print the line that ends a play. There, it has ended once its worlds are torn down and the editor goes on.
	printsEnds bool
	worlds     map[string]bool // by PIE instance
	travelling bool
	tornDown   grammar.Stamp

	test            string // the one that has started and not finished
	found, finished int    // of the run of tests
	onlyListed      bool   // the tests were found for a list, and none has run since
	tested          bool

	ensure Moment // of the last line, if that was a failed ensure
}

func (s *scanner) moment() Moment { return Moment{s.entry.Line, s.play.session, s.entry.T} }

// readHealth follows the process, and gives an event to each line that tells something new about it.
func (s *scanner) readHealth(e *Entry) {
	p := &s.process
	if p.tornDown.Clock != grammar.NoClock && e.Clock != grammar.NoClock && (e.Frame != p.tornDown.Frame || e.Micros > p.tornDown.Micros+1e6) {
		p.open, p.tornDown = false, grammar.Stamp{}
	}
	switch e.Event {
	case SessionStart:
		p.begin(e.Line, e.Message)
		return
	case SessionEnd:
		s.dropHearsay()
		p.open, p.printsEnds, p.travelling = false, true, false
		return
	}
	from, event := sourceOf(e), NoEvent
	if from != 0 {
		event = s.readCrash(e, from)
	}
	switch {
	case event != NoEvent:
	case (from != 0 || p.ensure.Line > 0) && s.readEnsure(e):
		event = EnsureReason
	case !e.Relayed && s.readProgress(e, from):
		event = Progress
	}
	if e.Event == NoEvent {
		e.Event = event
	}
}

func (p *process) begin(line int, message string) {
	if !p.open || p.worlds == nil {
		p.worlds = map[string]bool{}
	}
	p.worlds[pieInstance.FindString(message)] = true
	p.begun, p.open, p.status, p.travelling, p.tornDown = line, true, 0, false, grammar.Stamp{}
}

var (
	pieInstance = regexp.MustCompile(`UEDPIE_\d+_`)
	exitRequest = regexp.MustCompile(`^F\w+Misc::RequestExit(?:WithStatus)?\((?:(?:1|bForce=true), (?:ReturnCode=)?(-?\d+))?`)
	// printedBare matches the lines that the engine may print with no stamp. Any other such line is more of the entry above.
	printedBare = regexp.MustCompile(`^(?:Log file (?:open, |closed)|F\w+Misc::RequestExit|\.\.\.Automation Test |Running Automation: '|\*{4} TEST COMPLETE)`)
	testsFound  = regexp.MustCompile(`^Found (\d+) [Aa]utomation [Tt]ests`)
	testStarted = regexp.MustCompile(`^(?:Test Started\.(?:.*Path=\{(.*?)\}|.*Name=\{(.*?)\})?|Running Automation: '(.*?)')`)
)

func (s *scanner) readProgress(e *Entry, from source) bool {
	switch m := e.Message; {
	case e.Continues && !printedBare.MatchString(m):
		return false
	case from&fromEngine != 0:
		return s.readExit(m) || s.readTests(m)
	case e.Category == "LogWorld":
		return s.readWorlds(e)
	case e.Category == "LogLoad" && strings.HasPrefix(m, "LoadMap: "):
		s.process.travelling = true
		return s.play.session > 0
	case e.Category == "LogPlayLevel" && strings.HasPrefix(m, "PlayLevel: ") && s.process.travelling: // a new play, so the travel failed
		s.process.travelling = false
		return true
	case e.Category == "LogAutomationController", e.Category == "LogAutomationCommandLine":
		return s.readTests(m)
	case e.Category == "LogPlayLevel" && strings.HasPrefix(m, playEnd): // in a paste that lacks the play's start
		s.process.open = false
		return true
	}
	return false
}

func (s *scanner) readWorlds(e *Entry) bool {
	p := &s.process
	switch world, isUp := strings.CutPrefix(e.Message, "Bringing World "); {
	case isUp:
		if p.begin(e.Line, world); s.play.session == 0 {
			world, _, _ = strings.Cut(world, " up for play")
			name, _, _ := strings.Cut(path.Base(world), ".")
			s.Health.Worlds = append(s.Health.Worlds, Note{s.moment(), strings.Clone(pieInstance.ReplaceAllString(name, ""))})
		}
	case s.play.session == 0 || p.printsEnds:
		return false
	case strings.HasPrefix(e.Message, "SeamlessTravel to"):
		p.travelling = true
	case strings.HasPrefix(e.Message, "BeginTearingDown"):
		if delete(p.worlds, pieInstance.FindString(e.Message)); len(p.worlds) == 0 && !p.travelling {
			p.tornDown = e.Stamp
		}
	default:
		return false
	}
	return true
}

// readExit reads the lines of a process that ends in order, and the first line of another that is appended to the same file.
func (s *scanner) readExit(m string) bool {
	p := &s.process
	switch {
	case strings.HasPrefix(m, "Log file open, ") && p.begun > 0:
		s.noteUnended(s.previous)
		*p = process{begun: s.entry.Line}
		return true
	case strings.HasPrefix(m, "F") && exitRequest.MatchString(m):
		const interrupted, terminated = 130, 143
		if status, _ := strconv.Atoi(exitRequest.FindStringSubmatch(m)[1]); status != 0 && status != interrupted && status != terminated {
			p.status = status
			return true
		}
	case isShutdownStep(m):
		if s.dropHearsay() {
			p.open = false
			return true
		}
	case !hasAnyPrefix(m, "Engine exit requested", "Log file closed"): // a crash prints these too
		return false
	}
	wasOpen := p.open
	p.open = false
	return wasOpen
}

func isShutdownStep(m string) bool {
	switch strings.TrimSpace(m) {
	case "Preparing to exit.", "Preparing to exit", "Exiting.", "Game engine shut down", "Editor shut down":
		return true
	}
	return false
}

func (s *scanner) readTests(m string) bool {
	p := &s.process
	switch {
	case hasAnyPrefix(m, "Test Completed.", "...Automation Test Succeeded", "...Automation Test Failed"):
		s.dropHearsay()
		p.test, p.tested, p.onlyListed = "", true, false
		p.finished++
	case hasAnyPrefix(m, "**** TEST COMPLETE", "...Automation Test Queue Empty"):
		p.found = 0
	case strings.HasPrefix(m, "Found ") && testsFound.MatchString(m):
		if !s.hasCrashed() {
			s.noteUnfinishedTests(s.previous)
		}
		p.found, _ = strconv.Atoi(testsFound.FindStringSubmatch(m)[1]) // too many digits give the largest int
		p.test, p.finished, p.onlyListed = "", 0, strings.HasSuffix(strings.TrimSpace(m), "Automation Tests")
	case hasAnyPrefix(m, "Test Started.", "Running Automation: '"):
		if p.test != "" && !s.hasCrashed() {
			s.addUnended(s.previous, "test %s.", p.test)
		}
		p.test = "?"
		if names := testStarted.FindStringSubmatch(m); len(names) > 0 && names[1]+names[2]+names[3] != "" {
			p.test = strings.Clone(names[1] + names[2] + names[3])
		}
	default:
		return false
	}
	return true
}

// noteUnended says what is still open at a process's last line, unless a crash explains it.
func (s *scanner) noteUnended(last Moment) {
	switch p := &s.process; {
	case s.ongoingCrash() != nil, s.noteUnfinishedTests(last):
	case p.status != 0 && !p.tested: // failed tests set a status too
		s.addUnended(last, "process but a forced exit with status %d.", p.status)
	case p.open && last.Session > 0:
		s.addUnended(last, "play.")
	case p.open:
		s.addUnended(last, "process.")
	}
}

// noteUnfinishedTests says so if a test or a run of tests is still open, and reports whether one is.
func (s *scanner) noteUnfinishedTests(last Moment) bool {
	switch p := &s.process; {
	case p.test != "":
		s.addUnended(last, "test %s.", p.test)
	case p.finished < p.found && !p.onlyListed:
		s.addUnended(last, "run of tests: %d of %d finished.", p.finished, p.found)
	default:
		return false
	}
	return true
}

// hasCrashed reports whether the current line is part of a crash that is more than hearsay.
func (s *scanner) hasCrashed() bool {
	crash := s.ongoingCrash()
	return crash != nil && !crash.hearsay
}

// addUnended completes a sentence that the engine pack reads, and that reports word in the reader's language.
func (s *scanner) addUnended(at Moment, format string, args ...any) {
	s.Health.Unended = append(s.Health.Unended, Note{at, "The log shows no end of the " + fmt.Sprintf(format, args...)})
}

// readEnsure reports whether a line is the message of the ensure just above it.
func (s *scanner) readEnsure(e *Entry) bool {
	ensure, m := s.process.ensure, strings.TrimSpace(e.Message)
	switch {
	case m == "":
		return false
	case strings.Contains(m, "Ensure condition failed:"):
		s.process.ensure = s.moment()
		return false
	}
	s.process.ensure = Moment{}
	follows := ensure.Line > 0 && e.T-ensure.T < 0.1 && (e.Continues || e.Category == "LogOutputDevice" || e.Category == "")
	if !follows || hasAnyPrefix(m, "Stack:", "[Callstack]", "Script Stack", "===", "…", "0x", "begin: stack", "end: stack") || strings.Contains(m, ".dll!") {
		return false
	}
	s.Health.Reasons = append(s.Health.Reasons, Note{ensure, clip(m, maxCrashText)})
	return true
}

func hasAnyPrefix(text string, prefixes ...string) bool {
	for _, prefix := range prefixes {
		if strings.HasPrefix(text, prefix) {
			return true
		}
	}
	return false
}
