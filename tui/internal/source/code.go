package source

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"tracecheck/internal/decode"
	"tracecheck/rules"
)

// Code is where a line of a log leads in the game's code.
type Code struct {
	// Stops are the statement that printed the line, and then the calls of a fault's stack.
	Stops []Stop
	// Ambiguous is set if several statements fit the line. The Stops are then those.
	Ambiguous bool
}

// Stop is a line of code. Its Path is "" if the file is not at hand.
type Stop struct {
	rules.Place
	// Text is the lines around it, of which the first has the number FirstLine.
	Text      []string
	FirstLine int
}

// Where says "Source/House/Grab.cpp:412", or "" for a call with no file.
func (s Stop) Where() string {
	if s.Line == 0 {
		return s.File
	}
	return fmt.Sprintf("%s:%d", s.File, s.Line)
}

// First returns the first stop whose file is at hand. It never chooses among statements.
func (c Code) First() (Stop, bool) {
	if i := slices.IndexFunc(c.Stops, func(s Stop) bool { return s.Path != "" }); i >= 0 && !c.Ambiguous {
		return c.Stops[i], true
	}
	return Stop{}, false
}

// Code returns where a line leads. It has no stops if nothing is known.
func (c *Catalog) Code(_ context.Context, log *Log, line int) (Code, error) {
	statements, stack := c.reported(log, line)
	code := Code{Ambiguous: len(statements) > 1 && len(stack) == 0}
	for _, statement := range statements {
		code.add(statement)
	}
	for _, call := range stack {
		place := rules.Place{File: call.File[strings.LastIndexAny(call.File, `/\`)+1:], Line: call.Line}
		if call.Source != nil {
			place = *call.Source
		}
		place.Function = call.Function
		code.add(place)
	}
	return code, nil
}

// reported returns what the report says of a line's statement and stack.
func (c *Catalog) reported(log *Log, line int) (statements []rules.Place, stack []rules.Frame) {
	for _, crash := range log.Crashes {
		if crash.Line == line {
			return crash.Source, crash.Stack
		}
	}
	for i := range c.Results {
		r := &c.Results[i]
		if r.LogID != log.ID {
			continue
		} else if n := slices.IndexFunc(r.Sites, func(g rules.Group) bool { return g.FirstLine == line }); n >= 0 {
			return r.Sites[n].Source, r.Sites[n].Stack
		} else if n := slices.IndexFunc(r.Evidence, func(e rules.Evidence) bool { return e.Line == line }); n >= 0 {
			statements = r.Evidence[n].Source
		}
	}
	return statements, nil
}

// linesAround is how far to each side of a stop the source is read.
const linesAround = 30

// add leaves out a place that it has already, as an ensure's own line and the first call of its stack are one.
func (c *Code) add(place rules.Place) {
	if place.Path != "" && slices.ContainsFunc(c.Stops, func(s Stop) bool { return s.Path == place.Path && s.Line == place.Line }) {
		return
	}
	stop := Stop{Place: place, FirstLine: max(place.Line-linesAround, 1)}
	if file, err := os.Open(place.Path); err == nil {
		defer func() { _ = file.Close() }() // it was only read
		lines, err := decode.NewLines(file, "", 1<<16)
		for err == nil && lines.Next() && lines.Number <= place.Line+linesAround {
			if lines.Number >= stop.FirstLine {
				stop.Text = append(stop.Text, strings.Clone(lines.Text))
			}
		}
	}
	c.Stops = append(c.Stops, stop)
}
