package rules

import "time"

// Report is the outcome of one call.
type Report struct {
	Schema  int     `json:"schema"`
	Verdict Verdict `json:"verdict"` // Pass, Fail, Error or Untested
	// Unproven says why the report could not pass even if nothing had failed.
	Unproven   []string     `json:"unproven"`
	Logs       []Log        `json:"logs"`
	Errors     []string     `json:"errors"`
	Unreadable []Unreadable `json:"unreadable"` // at most 1,000; Log.Unreadable counts them all
	Rules      []Rule       `json:"rules"`
	Results    []Result     `json:"results"`
	// Plays are the sessions of several logs that were judged as one play.
	Plays []Play `json:"plays"`
	// PassedOver are the files of a folder that are no log of a play, such as a build tool's, and the copies of logs that were read.
	PassedOver []string `json:"passed_over,omitempty"`
}

// Log is a log that was read.
type Log struct {
	ID         int       `json:"log_id"` // within this report
	Path       string    `json:"path"`
	Lines      int       `json:"lines"`
	Sessions   int       `json:"sessions"` // how many PIE sessions it has
	Unreadable int       `json:"unreadable"`
	Warnings   []string  `json:"warnings"`
	Judged     []Session `json:"judged_sessions"`
	Stamp      string    `json:"stamp,omitempty"`  // the hash of its sources, from trim --stamp; several are joined by commas
	Stale      bool      `json:"stale,omitempty"`  // it lacks the stamp that check --stamp asks for, so its results are untested
	Stored     *Stored   `json:"stored,omitempty"` // only from ingest
	// Crashes are listed whatever the packs and the sessions that are judged. Only engine/no-crash fails on them.
	// Warnings has a line for each too.
	Crashes []Crash `json:"crashes,omitempty"`
	// Tests are the automation tests that it shows, whatever the packs.
	Tests []Test `json:"tests,omitempty"`
	// Faults counts its judged faults and failed connections, whatever the packs. Crashes and tests are not among them.
	Faults int `json:"-"`
	// Notices are the Warnings that tell of no crash.
	Notices []string `json:"-"`
}

// Crash is a fault that stopped the process.
type Crash struct {
	Line    int    `json:"line"` // the log's last, if only the crash report tells of it
	Session int    `json:"session"`
	Message string `json:"message"`
	// Site is the same for the same crash in any log.
	Site string `json:"site"`
	// Type is from the crash report beside the log.
	Type string `json:"type,omitempty"`
	// Frames words the first of Stack, each as a function, a file and a line.
	Frames []string `json:"frames,omitempty"`
	Stack  []Frame  `json:"stack,omitempty"`
	Source []Place  `json:"source,omitempty"`
}

// Frame is a call in a stack, the innermost first. A stack has only the game's own calls, if it has any.
type Frame struct {
	Function string `json:"function"`
	File     string `json:"file,omitempty"` // as the machine that built the game has it
	Line     int    `json:"line,omitempty"`
	Source   *Place `json:"source,omitempty"`
}

// Place is a line of the game's source. A list of several holds the candidates for a line of the log that fits them all.
type Place struct {
	File     string `json:"file"` // with forward slashes, as in Source/House/Grab.cpp
	Line     int    `json:"line"`
	Function string `json:"function,omitempty"`
	// Path opens the file on this machine.
	Path string `json:"-"`
}

// Test is one run of an automation test.
type Test struct {
	Path    string   `json:"path"`
	Result  string   `json:"result"` // passed, failed, skipped or unfinished
	Line    int      `json:"line"`
	Session int      `json:"session"`
	Seconds float64  `json:"seconds,omitempty"`
	Errors  []string `json:"errors,omitempty"`
}

// Stored says what ingest did with a log.
type Stored struct {
	ID     int    `json:"log_id"` // in the database
	Status string `json:"status"` // added, grown, same or shorter
}

// Session is one play that was judged, or one part of it. Session 0 is what lies outside PIE.
type Session struct {
	Number int    `json:"session"`
	Part   string `json:"part,omitempty"` // a, b and so on, if the session has parts
	// Outside is set on the lines of a process that lie outside PIE: session 0, or the first of a process that was appended to the log.
	Outside   bool      `json:"outside,omitempty"`
	FirstLine int       `json:"first_line"`
	LastLine  int       `json:"last_line"`
	Map       string    `json:"map,omitempty"`
	Played    time.Time `json:"played,omitzero"` // in the player's zone, if the log shows it
	Seconds   float64   `json:"seconds,omitempty"`
	FPS       float64   `json:"fps,omitempty"`
	Clients   int       `json:"clients,omitempty"` // the most that were connected at once
	// Unended is set if the log stops in it: it is still running, or was killed, or crashed without a word.
	Unended bool `json:"unended,omitempty"`
	// Recompiled and Set say what changed since the session before, or during this one.
	Recompiled bool     `json:"recompiled,omitempty"`
	Set        []string `json:"set,omitempty"` // "name value"
	// Typed are the values in force that were typed by hand, here or earlier in the log, as "name value".
	Typed []string `json:"typed,omitempty"`
	// Build counts from 1 in each log, and rises after a recompile or a change of tuning.
	Build int `json:"build"`
	// Lines counts the lines that the packs read.
	Lines int `json:"lines"`
}

// Unreadable is a line that has a signal's tag but cannot be read as that signal.
type Unreadable struct {
	Log     string `json:"log"`
	LogID   int    `json:"log_id"`
	Session int    `json:"session"`
	Part    string `json:"part,omitempty"`
	Line    int    `json:"line"`
	Signal  string `json:"signal"`
	Reason  string `json:"reason"`
	Text    string `json:"text"`
}

// Rule is one rule, pooled over every session of every log.
type Rule struct {
	ID       string  `json:"rule"` // pack/name
	Verdict  Verdict `json:"verdict"`
	Required bool    `json:"required"`
	Title    string  `json:"title"`
	ToTest   string  `json:"to_test"` // what to do in the game
	// Marks are those under which the rule must pass, and MissingMarks those of them under which it did not.
	Marks        []string `json:"marks,omitempty"`
	MissingMarks []string `json:"missing_marks,omitempty"`
	// Conditions and MissingConditions are the same for conditions, such as PktLag>=150.
	Conditions        []string `json:"conditions,omitempty"`
	MissingConditions []string `json:"missing_conditions,omitempty"`
}

// Result is one rule in one session, or in one part of it.
type Result struct {
	Log     string  `json:"log"`
	LogID   int     `json:"log_id"`
	Session int     `json:"session"`
	Part    string  `json:"part,omitempty"`
	Rule    string  `json:"rule"`
	Verdict Verdict `json:"verdict"`
	Judged  int     `json:"judged"` // lines, bad and doubtful ones included
	Bad     int     `json:"bad"`
	Doubts  int     `json:"doubts,omitempty"` // lines that break the rule, but that an ordinary act of the player could explain
	Excused int     `json:"excused"`
	// Worst is the value nearest to its Limit, or furthest past it, and Margin
	// the room left, negative past the limit. They are nil for a rule that
	// measures nothing, and Worst and Margin also if the value is not finite.
	Worst  *float64 `json:"worst"`
	Limit  *float64 `json:"limit"`
	Margin *float64 `json:"margin"`
	Unit   string   `json:"unit,omitempty"`
	// Lines are the first 10,000 bad lines; with Sites, the first of each site.
	Lines []int `json:"lines"`
	// Hint is the likely cause of a failure, or how to test an untested rule.
	Hint string `json:"hint"`
	// JudgedWith is the member of its play that has the lines for the rule, if this one has none.
	JudgedWith *Member `json:"-"`
	// HintIsCause is set if the Hint of a failure is what its pack gives as the cause. Otherwise it only says what to do next.
	HintIsCause bool       `json:"-"`
	Notes       []string   `json:"notes,omitempty"`
	Evidence    []Evidence `json:"evidence,omitempty"` // a few bad lines, or the doubts that leave it untested; the worst first
	Excuses     []Group    `json:"excuses,omitempty"`
	Sites       []Group    `json:"sites,omitempty"`
	Story       []Group    `json:"story,omitempty"`       // for the net pack: the steps of the connection that failed
	KnownSites  []Group    `json:"known_sites,omitempty"` // that the baseline lists, and that do not count
	Marks       []string   `json:"marks,omitempty"`       // under which it passed
	Conditions  []string   `json:"conditions,omitempty"`  // those that were required, and under which it passed
}

// Evidence is a line of a log.
type Evidence struct {
	Line int    `json:"line"`
	Text string `json:"text"` // its message, cut if very long
	// Source is the statement that printed it, if the game's source is known.
	Source []Place `json:"source,omitempty"`
}

// Group is the lines that share an excuse, a site or a step.
type Group struct {
	Name      string `json:"name"`
	Count     int    `json:"count"`
	FirstLine int    `json:"first_line"`
	// Text is what the first line of a site says, with the numbers that Name leaves out.
	Text string `json:"text,omitempty"`
	// Stack and Source lead from a site to the game's code.
	Stack  []Frame `json:"stack,omitempty"`
	Source []Place `json:"source,omitempty"`
}
