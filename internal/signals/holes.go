package signals

import (
	"strings"

	"tracecheck/grammar"
	"tracecheck/ingest"
	"tracecheck/internal/lang"
	"tracecheck/internal/pack"
)

// Where says which template matched a line, and where.
type Where struct {
	Template *pack.Template
	Text     string // the end of the message that was searched
	Indexes  []int  // as Template.Match gives them
}

// mayMatch is a quick test that is true of every message which the signal's templates match.
func (s *Signal) mayMatch(message string) bool {
	for _, t := range s.templates {
		if t.MayMatch(message) {
			return true
		}
	}
	return len(s.templates) == 0
}

func (s *Signal) matchTemplate(e *ingest.Entry, head *grammar.Line) Where {
	for _, t := range s.templates {
		if match := t.Match(head.Body); match != nil {
			return Where{t, head.Body, match}
		}
		if len(head.Body) == len(e.Message) {
			continue
		}
		if match := t.Match(e.Message); match != nil {
			return Where{t, e.Message, match}
		}
	}
	return Where{}
}

// readHoles reads each hole as a field with the same text would be read.
func (s *Signal) readHoles(r *reading, at Where, line *grammar.Line, values []value) {
	for i, hole := range at.Template.Holes {
		index, start, end := s.fieldIndex(hole.Name), at.Indexes[2*i+2], at.Indexes[2*i+3]
		f, text := &s.fields[index], at.Text[start:end]
		var problem *lang.Message
		if f.kind == pack.TypeNumber {
			values[index], problem = f.readNumberHole(at, start, end, line)
			r.noteCut(f, text, endsLine(at.Text[end:]))
		} else {
			values[index], problem = f.asCompared(text)
			values[index].known = true
		}
		r.note(problem)
	}
}

// readNumberHole asks the grammar about a hole that takes only part of a value, such as the 1 of "1,250". A
// template may take a value apart only if it matches all of it, as "{minutes:number}:{seconds:number}" does.
func (f *field) readNumberHole(at Where, start, end int, line *grammar.Line) (v value, problem *lang.Message) {
	v.number, v.known = grammar.ParseNumber(strings.ReplaceAll(at.Text[start:end], ",", ""))
	shift := len(at.Text) - len(line.Body)
	for i := range line.Fields {
		found := &line.Fields[i]
		from, to := found.Span()
		from, to = from+shift, to+shift
		isTakenApart := from >= at.Indexes[0] && to <= at.Indexes[1] && (from != start || to != end)
		switch {
		case to <= start || from >= end || isTakenApart:
		case found.IsNumber && from >= start-1 && from <= start, found.IsNumber && from < at.Indexes[0]:
			return value{known: true, number: found.Number}, f.unitProblem(found.Unit)
		case !found.IsNumber && severalDigitGroups.MatchString(found.Text):
			return value{}, f.notOneNumber(found.Text)
		}
	}
	return v, nil
}
