package source

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"tracecheck/grammar"
	"tracecheck/internal/term"
)

// maxFields bounds the fields of one tag, for a category whose lines are all different sentences.
const maxFields = 500

// field is every number that one tag printed under one label.
type field struct {
	tag, unit string
	name      fieldName
	lines     []int32
	values    []float64
}

// fieldName tells apart the repeats of a label in a line, from 0.
type fieldName struct {
	label  string
	repeat int
}

type tagFields struct {
	tag    string
	byName map[fieldName]*field
}

func (x *indexer) addNumbers(of *tagFields, line int32, parsed []grammar.Field) {
	for i := range parsed {
		if !parsed[i].IsNumber {
			continue
		}
		name := fieldName{label: parsed[i].Key}
		f := of.byName[name]
		for f != nil && f.lines[len(f.lines)-1] == line {
			name.repeat++
			f = of.byName[name]
		}
		if f == nil && len(of.byName) == maxFields {
			continue
		} else if f == nil {
			name.label = strings.Clone(name.label)
			f = &field{tag: of.tag, unit: strings.Clone(parsed[i].Unit), name: name}
			of.byName[name], x.fields = f, append(x.fields, f)
		}
		f.lines, f.values = append(f.lines, line), append(f.values, parsed[i].Number)
	}
}

// WholeLog stands for every session.
const WholeLog = -1

// Signal is a numeric field of a tag, within a session.
type Signal struct {
	Tag, Label, Unit string
	Count            int
	Extent           term.Range // of its finite values

	field   *field
	session int
}

// Signals lists a session's signals: the game's tags first, the busiest first, and fields in their lines' order.
func (l *Lines) Signals(session int) (all []Signal) {
	busiest := map[string]int{}
	for _, f := range l.fields {
		s := Signal{Tag: f.tag, Label: f.name.label, Unit: f.unit, field: f, session: session}
		if s.Label == "" || f.name.repeat > 0 {
			s.Label += fmt.Sprint("#", f.name.repeat+1)
		}
		low, high := math.Inf(1), math.Inf(-1)
		_, values := l.numbers(s)
		for _, v := range values {
			if v < low && v >= -math.MaxFloat64 {
				low = v
			}
			if v > high && v <= math.MaxFloat64 {
				high = v
			}
		}
		if s.Count = len(values); s.Count > 0 {
			s.Extent.Include(low, high)
			all, busiest[s.Tag] = append(all, s), max(busiest[s.Tag], s.Count)
		}
	}
	slices.SortStableFunc(all, func(a, b Signal) int {
		return cmp.Or(tagsFirst(a.Tag, b.Tag), cmp.Compare(busiest[b.Tag], busiest[a.Tag]), cmp.Compare(a.Tag, b.Tag))
	})
	return all
}

// numbers returns a signal's lines and values, which must not be changed.
func (l *Lines) numbers(s Signal) (lines []int32, values []float64) {
	f := s.field
	switch {
	case s.session == WholeLog || len(l.sessions) == 1:
		return f.lines, f.values
	case s.session > 0:
		from, _ := slices.BinarySearch(f.lines, int32(l.sessions[s.session].FirstLine))
		to, _ := slices.BinarySearch(f.lines, int32(l.sessions[s.session].LastLine+1))
		return f.lines[from:to], f.values[from:to]
	}
	for i, line := range f.lines { // what lies outside PIE is in pieces
		if l.kinds[l.kindOf[line-1]].Session == 0 {
			lines, values = append(lines, line), append(values, f.values[i])
		}
	}
	return lines, values
}
