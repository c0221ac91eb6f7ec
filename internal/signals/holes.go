package signals

import (
	"cmp"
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
func (m *Matcher) readHoles(hit *Hit) {
	s, at := hit.Signal, hit.Where
	for i, hole := range at.Template.Holes {
		index := s.fieldIndex(hole.Name)
		f := &s.fields[index]
		var problem *lang.Message
		if f.kind == pack.TypeNumber {
			hit.values[index], problem = m.readNumberHole(hit, f, at.Indexes[2*i+2], at.Indexes[2*i+3])
		} else {
			hit.values[index], problem = f.asCompared(at.Text[at.Indexes[2*i+2]:at.Indexes[2*i+3]])
			hit.values[index].known = true
		}
		hit.note(problem)
	}
}

// readNumberHole reads the grammar's value at the place of a hole. The template may take only a part
// of that value if it spells out the rest, as "{minutes:number}:{seconds:number}" does.
func (m *Matcher) readNumberHole(hit *Hit, f *field, start, end int) (value, *lang.Message) {
	at, line := hit.Where, m.line
	found, shift := valueAt(line, at.Text, start, end)
	if !isNumeric(found) && (start == 0 || !isWordRune(rune(at.Text[start-1]))) { // it stands inside a tag or a quotation
		line = m.spare.Parse("", "v="+at.Text[start:min(len(at.Text), end+maxLabel)])
		found, shift = &line.Fields[0], start-len("v=")
	}
	from, to := found.Span()
	isExact := found.IsNumber && from+shift == start && to+shift == end
	switch {
	case isExact && found.Doubt == grammar.Whole:
	case isNumeric(found) && !at.spells(from+shift, start, end, found.End()+shift):
		if problem := f.doubtProblem(line, found); problem != nil {
			return value{}, problem
		}
	case !isExact:
		part := grammar.Field{IsNumber: true}
		part.Number, _ = grammar.ParseNumber(strings.ReplaceAll(at.Text[start:end], ",", "")) // the hole admits only numbers
		part.Text = grammar.LongDigits(at.Text[start:end])
		hit.noteCut(f, at.Text[start:end], endsLine(at.Text[end:]))
		found = &part
	}
	return hit.Signal.readNumber(&hit.reading, f, line, found)
}

// valueAt returns the value that overlaps a stretch of text, or an empty one. The line's body begins at shift in text.
func valueAt(line *grammar.Line, text string, start, end int) (found *grammar.Field, shift int) {
	shift = len(text) - len(line.Body)
	for i := range line.Fields {
		if from, to := line.Fields[i].Span(); to+shift > start && from+shift < end {
			return &line.Fields[i], shift
		}
	}
	return &grammar.Field{}, shift
}

// spells reports whether the template has words of its own for the text that lies between from and to,
// around the hole from start to end. It has none if it still matches with something else in that place.
func (at Where) spells(from, start, end, to int) bool {
	if from < at.Indexes[0] || to > at.Indexes[1] {
		return false
	}
	const other = " \x00 "
	return (from >= start || at.Template.Match(at.Text[:from]+other+at.Text[start:]) == nil) &&
		(to <= end || at.Template.Match(at.Text[:end]+other+at.Text[to:]) == nil)
}

// nearMiss refuses a line that a template would match if its values were plain numbers in the template's unit.
// Skipping "took 1.9k ms" or "took 2 s" under "took {t:number} ms" would hide the very line that fails.
func (m *Matcher) nearMiss(s *Signal, e *ingest.Entry) *lang.Message {
	for _, t := range s.templates {
		if !t.HasNumbers() || !t.MayMatch(e.Message) {
			continue
		}
		hole, from := t.Misfit(e.Message)
		line := m.parse(e)
		head := strings.TrimSuffix(e.Message, line.Body)
		for i := 0; hole == "" && i < min(len(line.Fields), maxPlaces); i++ {
			if start, _ := line.Fields[i].Span(); damageEnd(t, line, i) > start {
				before, after := line.Body[:start], line.Body[damageEnd(t, line, i):]
				hole, from = cmp.Or(t.NumberAt(before, after), t.NumberAt(head+before, after)), line.Body[start:]
			}
		}
		if hole != "" {
			return lang.Messagef("fits the template but for %s, which is not plainly one number in its unit: %q",
				hole, strings.Clone(strings.ToValidUTF8(from[:min(len(from), 40)], "")))
		}
	}
	return nil
}

// damageEnd returns the end of a value that may stand where a template wants a plain number in its own unit, or 0.
func damageEnd(t *pack.Template, line *grammar.Line, i int) int {
	found := &line.Fields[i]
	_, end := found.Span()
	unit, after := cmp.Or(found.Unit, found.Word), strings.TrimLeft(line.Body[end:], " \t")
	switch {
	case found.Doubt == grammar.Unclear:
		return end
	case !t.HasWords(): // it would take any message of one value for its own
	case found.Doubt == grammar.Changes && i+1 < len(line.Fields):
		return line.Fields[i+1].End()
	case found.Doubt != grammar.Whole, found.Phrase != "" && isUnknown(found.Text):
		return found.End()
	case t.HasUnitLike(unit) && strings.HasPrefix(after, unit):
		return len(line.Body) - len(after) + len(unit)
	}
	return 0
}
