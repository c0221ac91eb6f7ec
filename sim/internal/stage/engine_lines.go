package stage

import "strings"

// StartPIE opens a play session on a map such as "House".
func (l *Log) StartPIE(level string) {
	l.Printf("LogPlayLevel: Creating play world package: /Game/Maps/UEDPIE_0_%s", level)
}

// EndPIE closes the session.
func (l *Log) EndPIE() { l.Printf("LogPlayLevel: Display: Shutting down PIE online subsystems") }

// Join writes both sides of a client's arrival, as one-process PIE does.
func (l *Log) Join(level, client string) {
	l.Printf("LogNet: Welcomed by server (Level: /Game/Maps/UEDPIE_0_%s)", level)
	l.Printf("LogNet: Join succeeded: %s", client)
}

// Command echoes text typed into the console.
func (l *Log) Command(text string) { l.Printf("Cmd: %s", text) }

// SetCVar writes the echo and the answer of a console variable being set.
func (l *Log) SetCVar(name, value string) {
	l.Command(name + " " + value)
	l.Printf("%s = %q", name, value)
}

// PktLag writes the echo and the answer of emulated lag being set.
func (l *Log) PktLag(milliseconds int) {
	l.Printf("Cmd: NetEmulation.PktLag %d", milliseconds)
	l.Printf("LogNet: PktLag set to %d", milliseconds)
}

// Mark writes what typing a mark leaves behind. An empty word ends the mark.
func (l *Log) Mark(word string) {
	text := strings.TrimSpace("mark " + word)
	l.Command(text)
	l.Printf("Command not recognized: %s", text)
}
