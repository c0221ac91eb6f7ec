package signals

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"tracecheck/grammar"
	"tracecheck/internal/lang"
	"tracecheck/internal/pack"
)

// A number is judged only in a known unit: the one that its rule states, or else the first that its log prints.

// unitState is what one log has shown of a field's unit.
type unitState struct {
	unit    string // that all its numbers must have
	printed string // the first that a line gave
	word    string // an unknown word that followed a number with no unit
	// accepted is the unit and the word of the last number that was not refused. Most lines repeat them.
	accepted    [2]string
	hasAccepted bool
}

// unitDemands is what a pack's rules ask of a field's unit.
type unitDemands struct {
	peers            []*field // that it is compared with
	anyTime, seconds bool
}

var (
	labelInMilliseconds = regexp.MustCompile(`(^|[_ (])ms\)?$|[a-z](Ms|MS)$`)
	labelInSeconds      = regexp.MustCompile(`[_ ](?:s|secs?|seconds)$|[a-z](?:Secs?|Seconds)$`)
	labelOfRate         = regexp.MustCompile(`(?i)per[_ ]?s[a-z]*$`)
)

// unitOfLabels returns the unit of time that a label such as wait_ms or WaitSeconds names, or "".
func unitOfLabels(labels ...string) string {
	for _, label := range labels {
		if labelInMilliseconds.MatchString(label) {
			return "ms"
		} else if labelInSeconds.MatchString(label) && !labelOfRate.MatchString(label) {
			return "s"
		}
	}
	return ""
}

// demandsOn works out what the rules ask of a field. A name that the field's signal lacks is another signal's.
func (s *Signal) demandsOn(f *field) *unitDemands {
	if f.demands != nil {
		return f.demands
	}
	f.demands = &unitDemands{}
	for _, group := range s.alike() {
		if !slices.Contains(group, strings.ToLower(f.name)) {
			continue
		}
		f.demands.anyTime = f.demands.anyTime || slices.Contains(group, pack.AnyTime)
		f.demands.seconds = f.demands.seconds || slices.Contains(group, pack.Seconds)
		for _, name := range group {
			for _, other := range s.siblings {
				if i := other.fieldIndex(name); i >= 0 && &other.fields[i] != f && (other == s || s.fieldIndex(name) < 0) {
					f.demands.peers = append(f.demands.peers, &other.fields[i])
				}
			}
		}
	}
	return f.demands
}

// unitProblem doubts a number whose unit, or the word in the place of one, is not what its field needs.
func (s *Signal) unitProblem(f *field, found *grammar.Field) (problem *lang.Message) {
	if f.hasAccepted && f.accepted[0] == found.Unit && f.accepted[1] == found.Word {
		return nil
	}
	unit, word := strings.Clone(found.Unit), strings.Clone(found.Word)
	printed := unit
	if grammar.UnitOf(unit).Name == "" && (s.knowsWord(unit) || slices.Contains([]string{"st", "nd", "rd", "th", "f"}, unit)) {
		printed = "" // 35dmg, 2nd and 1.0f
	}
	if known := cmp.Or(printed, f.labelUnit); known != "" {
		problem = s.holdToUnit(f, known)
	} else if word != "" && !s.knowsWord(word) && !isSameUnit(word, f.unit) {
		f.word = word
		demands, needed := s.demandsOn(f), f.unit
		if demands.anyTime || demands.seconds {
			needed = cmp.Or(needed, "s")
		}
		for _, peer := range demands.peers {
			if f.hasLatinWord() {
				needed = cmp.Or(needed, peer.unit)
			}
		}
		if needed != "" {
			return f.unknownUnit(needed)
		}
	}
	if problem == nil {
		f.accepted, f.hasAccepted, f.printed = [2]string{unit, word}, true, cmp.Or(f.printed, printed)
	}
	return problem
}

func (s *Signal) holdToUnit(f *field, unit string) *lang.Message {
	demands, known := s.demandsOn(f), grammar.UnitOf(unit)
	switch {
	case isSameUnit(unit, f.unit):
	case f.spec.Unit != "":
		return lang.Messagef("%s is in %s, but is compared with %s; write the limit in %[2]s", f.describe(), unit, f.unit)
	case f.unit != "":
		return lang.Messagef("%s is in %s here, but in %s before; print it in one unit", f.describe(), unit, f.unit)
	case f.word != "":
		return lang.Messagef("%s is in %s here, but in %s before; print it in one unit", f.describe(), unit, f.word)
	}
	if demands.anyTime && known.Seconds == 0 || demands.seconds && known.Seconds != 1 {
		return lang.Messagef("%s is in %s, but is compared with seconds; print it in s", f.describe(), unit)
	}
	for _, peer := range demands.peers {
		if peer.unit != "" && !isSameUnit(unit, peer.unit) {
			return lang.Messagef("%s is in %s, but is compared with %s, which is in %s; print both in one unit", f.describe(), unit, peer.describe(), peer.unit)
		} else if peer.unit == "" && peer.hasLatinWord() && !isSameUnit(unit, peer.word) {
			return peer.unknownUnit(unit)
		}
	}
	f.unit = cmp.Or(f.unit, unit)
	return nil
}

// hasLatinWord reports whether an unknown word after the field looks like a unit by itself. Korean prose often follows a number.
func (f *field) hasLatinWord() bool { return f.word != "" && f.word[0] < utf8.RuneSelf }

func (f *field) unknownUnit(needed string) *lang.Message {
	return lang.Messagef("%s is followed by %q, which may be a unit that is not known; print its unit, such as %s", f.describe(), f.word, needed)
}

func isSameUnit(a, b string) bool {
	if known := grammar.UnitOf(a); known.Name != "" {
		return known == grammar.UnitOf(b)
	}
	return b != "" && strings.EqualFold(strings.TrimSuffix(a, "s"), strings.TrimSuffix(b, "s"))
}

// knowsWord reports whether a word begins one of the signal's labels or choices, and so is no unit.
func (s *Signal) knowsWord(word string) bool {
	starts := func(text string) bool { return strings.HasPrefix(text, s.folded(word)) }
	return slices.ContainsFunc(s.fields, func(f field) bool {
		return slices.ContainsFunc(f.labels, starts) || slices.ContainsFunc(f.choices, starts)
	})
}

// timeUnit is the length of the unit in which a file prints a field.
type timeUnit struct {
	field   string
	seconds float64
}

// noteUnits takes, once a file is read, the units that it gave to fields.
func (c *Census) noteUnits(all []*Signal) {
	for _, s := range all {
		for i := range s.fields {
			f := &s.fields[i]
			if seconds := grammar.UnitOf(cmp.Or(f.unit, f.labelUnit)).Seconds; seconds > 0 {
				c.timeUnits[s.Pack] = append(c.timeUnits[s.Pack], timeUnit{f.name, seconds})
			}
			if f.hasAccepted {
				c.units = append(c.units, printedUnit{s, strings.ToLower(f.name), f.printed})
			}
		}
	}
}

// printedUnit is the unit that a file printed beside a field, or "".
type printedUnit struct {
	signal      *Signal
	field, unit string
}

// Unit returns the unit in which the file prints the value that a rule reports. It is "" if there is none, or several.
func (c *Census) Unit(p *pack.Pack, rule *pack.Rule) (unit string) {
	if !slices.ContainsFunc(c.units, func(u printedUnit) bool { return u.signal.Pack == p && u.unit != "" }) {
		return ""
	}
	names, known := c.measured[rule]
	if !known {
		names = p.Measured(rule)
		c.measured[rule] = names
	}
	for _, u := range c.units {
		switch {
		case u.signal.Pack != p || u.unit == "" || !slices.Contains(names, u.field):
		case p.Signals.Get(rule.Of.Text) != nil && u.signal.Name != rule.Of.Text:
		case unit != "" && !isSameUnit(unit, u.unit):
			return ""
		default:
			unit = cmp.Or(unit, u.unit)
		}
	}
	return unit
}
