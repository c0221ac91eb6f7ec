package play

import (
	"math"
	"slices"

	"tracecheck/grammar"
	"tracecheck/ingest"
)

// SessionCategory is the category of the facts that measure a play, such as its frame rate.
const SessionCategory = "session"

// Fact is a line that tracecheck adds to a play, to say what no one line of the log
// does. It stands just after the line of its Moment. Only a signal that names its
// category reads it: [SessionCategory], or ingest.NoteCategory for the process's health.
type Fact struct {
	ingest.Moment
	Category, Text string
}

// Facts lists what the whole file shows, in order of line.
func (f *File) Facts() []Fact {
	facts := append(f.measureFacts(), f.healthFacts()...)
	slices.SortStableFunc(facts, func(a, b Fact) int { return a.Line - b.Line })
	return facts
}

// Entry returns a fact as a line of the file.
func (f *File) Entry(fact Fact) ingest.Entry {
	e := ingest.Entry{Line: fact.Line, Session: fact.Session, T: fact.T}
	e.Category, e.Message, e.Frame = fact.Category, fact.Text, -1
	if s := f.Sessions[fact.Session]; !s.Start.IsZero() {
		e.Clock, e.Micros = grammar.Date, s.Start.UnixMicro()+int64(math.Round((fact.T-s.StartT)*1e6))
	} else if s.Timed {
		e.Clock = grammar.Elapsed
	}
	return e
}
