package grammar

import "strings"

// Prefix is what the engine writes before a message:
// [time][frame]Category: Verbosity: message.
type Prefix struct {
	Stamp
	Category  string // "" when absent
	Verbosity string // "" when absent, which the engine means as Log
	Message   string // the rest of the line
}

// ReadPrefix splits a line into its prefix and its message. It looks through what other
// tools wrap around a line (see [Unwrap]), the editor's relays and the engine's own -JsonStdOut.
func ReadPrefix(line string) Prefix {
	var p Prefix
	if stamp, rest, ok := readStamp(line); ok {
		p.Stamp = stamp
		p.readCategory(rest)
	} else {
		p = readUnwrapped(Unwrap(line))
	}
	for range maxWrappers {
		if !p.readRelayed() {
			break
		}
	}
	return p
}

// readUnwrapped reads a line as the engine printed it.
func readUnwrapped(line string) (p Prefix) {
	stamp, rest, _ := readStamp(line[skipBlanks(line, 0):])
	if recorded, message, ok := readJSON(rest); ok && stamp.Clock == NoClock {
		stamp, rest = recorded, message
	}
	p.Stamp = stamp
	p.readCategory(rest)
	if p.Clock == NoClock && p.Category == "" && isFromMessageLog(p.Message) {
		p.Category, p.Verbosity = "PIE", "Error"
	}
	return p
}

// isFromMessageLog recognises a Blueprint's error as the Message Log window copies it, without the "PIE: Error: " of the log file.
func isFromMessageLog(message string) bool {
	message = strings.TrimPrefix(message, "Error ") // UE4 copies the icon's name too
	return strings.HasPrefix(message, "Blueprint Runtime Error:") || strings.HasPrefix(message, "블루프린트 런타임 오류:")
}

func (p *Prefix) readCategory(s string) {
	name, rest, ok := cutName(s)
	switch {
	case !ok || name == "Server" || name == "Client":
		p.Message = s
	case isVerbosity(name):
		p.Verbosity, p.Message = name, rest
	default:
		p.Category, p.Message = name, rest
		if name, after, ok := cutName(rest); ok && isVerbosity(name) {
			p.Verbosity, p.Message = name, after
		}
	}
}

// cutName takes a leading "Name:" that a space, the line's end or, as in old
// engines, a verbosity follows.
func cutName(s string) (name, rest string, ok bool) {
	i := 0
	for i < len(s) && isNameByte(s[i]) {
		i++
	}
	if i == 0 || i == len(s) || s[i] != ':' || isDigit(s[0]) {
		return "", s, false
	}
	name, rest = s[:i], s[i+1:]
	if rest == "" {
		return name, "", true
	}
	if rest[0] == ' ' {
		return name, rest[1:], true
	}
	next, _, found := strings.Cut(rest[:min(len(rest), len("VeryVerbose:"))], ":")
	if found && isVerbosity(next) {
		return name, rest, true
	}
	return "", s, false
}

func isVerbosity(word string) bool {
	switch word {
	case "Fatal", "Error", "Warning", "Display", "Verbose", "VeryVerbose":
		return true
	}
	return false
}

func isDigit(c byte) bool    { return c-'0' < 10 }
func isLetter(c byte) bool   { return (c|0x20)-'a' < 26 }
func isUpper(c byte) bool    { return c-'A' < 26 }
func isNameByte(c byte) bool { return nameBytes[c] }

var nameBytes = func() (table [256]bool) {
	for c := range table {
		table[c] = isLetter(byte(c)) || isDigit(byte(c)) || c == '_'
	}
	return table
}()

func skipDigits(s string, i int) int {
	for i < len(s) && isDigit(s[i]) {
		i++
	}
	return i
}

func skipBlanks(s string, i int) int {
	for i < len(s) && (s[i] == ' ' || s[i] == '\t') {
		i++
	}
	return i
}
