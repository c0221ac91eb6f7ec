package grammar

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

// Field is one value of a line.
type Field struct {
	// Key is the value's label: "필요", "Old.X", "HP.2" for the 20 of
	// "HP: 10/20". It is "" for a bare number or a lone word.
	Key string
	// Phrase is every word before the value. It ends in Key, and is longer
	// where the first words seem to belong to the sentence.
	Phrase string
	// Alias is a plainer label, if the value has one: "Shield.to" for the -5 of "Shield 40 -> -5",
	// "Pos.Z" for the 3 of "Pos 1, 2, 3", or "damage" for the 35 of "took 35 damage".
	Alias    string
	IsNumber bool
	Number   float64
	// Unit is a word that [UnitOf] knows, or else any that touches the number.
	Unit string
	// Word follows a number that has no Unit. It may be a unit that the grammar does not know, or the start of a label.
	Word string
	// Text is the value if it is no number. It also has the digits of a whole number that is too long for Number to hold exactly.
	Text  string
	Doubt Doubt
	// Bound says that an = or a : stands before the value, which tells it from the next word of a sentence.
	Bound bool

	at  span
	end int32 // see End
}

// Span returns where the value stands in the line's Body, without its unit.
// It is 0, 0 for a zero that the engine left out of V(…).
func (f *Field) Span() (start, end int) { return int(f.at.start), int(f.at.end) }

// End returns where the text that casts doubt on the value ends in the line's Body: the arrow
// of a change, the last number of several, or the colon after an index. Otherwise it is the end of Span.
func (f *Field) End() int { return int(max(f.end, f.at.end)) }

const exactDigits = 15

// LongDigits returns a whole number that has more digits than a float64 always holds. It is "" for any other number.
func LongDigits(number string) string {
	if digits := strings.TrimLeft(number, "+-"); len(digits) > exactDigits && skipDigits(digits, 0) == len(digits) {
		return number
	}
	return ""
}

// clause is a stretch of tokens that a plan was made for.
type clause struct {
	text   string
	tokens []token
}

func (c clause) span(position int) span {
	if position == 0 {
		return span{}
	}
	t := &c.tokens[position-1]
	return span{int32(t.start), int32(t.end)}
}

func (c clause) at(position int) string {
	at := c.span(position)
	return c.text[at.start:at.end]
}

func (c clause) kind(position int) kind {
	if position < 1 || position > len(c.tokens) {
		return 0
	}
	return c.tokens[position-1].kind
}

func (c clause) appendFields(fields []Field, p plan) []Field {
	taken := 0 // the words that were last read as the label of the number before them
	for i := range p {
		s := &p[i]
		f := Field{Phrase: c.at(s.label), Key: c.key(s.label), at: c.span(s.value)}
		f.Bound = c.isBound(f.at.start) || s.op == opText && s.value == 0
		switch s.op {
		case opNumber, opAxis:
			t := &c.tokens[s.value-1]
			f.IsNumber, f.Number, f.Unit, f.Alias = true, t.number, t.unit, c.alias(s)
			f.Text = LongDigits(c.at(s.value))
			c.readWordAfter(&f, s.value)
			c.readDoubt(&f, s, p[i+1:])
			if f.Alias == "" && c.labelFollows(s, taken) {
				f.Alias, taken = sentenceLabel(c.at(s.value+1)), s.value+1
			}
			switch {
			case s.labelEnd != 0:
				f.Key, f.Phrase = "", ""
			case s.op == opAxis:
				f = f.part(c.at(s.extra))
			case s.extra > 1 && s.label != 0:
				f = f.part(strconv.Itoa(s.extra))
			}
		case opText:
			if f.Text = c.at(s.value); s.value == 0 {
				end := c.span(s.label + 1).end
				f.at = span{end, end}
			} else {
				f.Doubt = c.tokens[s.value-1].doubt
			}
		case opFirstWord:
			first, _, more := strings.Cut(c.at(s.value), " ")
			if !more && s.extra != 0 { // a heading, as in "Input: Gate=0"
				continue
			}
			f.Text, f.at.end = first, f.at.start+int32(len(first))
		case opWords:
			f = loneWords(c.at(s.value), f.at)
			f.Bound = c.isBound(f.at.start)
		case opZeros:
			start := len(fields)
			fields = c.appendZeros(fields, Field{Phrase: f.Phrase, Key: f.Key}, s.value)
			for i := start; i < len(fields) && s.change != "" && s.label != 0; i++ {
				fields[i].Alias = c.alias(s) + fields[i].Phrase[len(f.Phrase):]
			}
			continue
		}
		fields = append(fields, f)
	}
	return fields
}

func (c clause) isBound(start int32) bool {
	last, _ := utf8.DecodeLastRuneInString(strings.TrimRight(c.text[:start], " \t\"'\\{[("))
	return last == '=' || last == ':' || last == '＝' || last == '：'
}

// readWordAfter takes the word after a number, unless it is all of the next value's label or goes on with a sentence.
func (c clause) readWordAfter(f *Field, number int) {
	if f.Unit != "" || c.kind(number+1) != kindWords {
		return
	}
	word, _, more := strings.Cut(c.at(number+1), " ")
	switch next := c.kind(number + 2); {
	case !more && next != 0 && next != kindBreak && next != kindClose && next != kindOpen && next != kindName, isSmallWord(word):
	case UnitOf(word).Name != "" && (!more || next != kindBind && next != kindNumber):
		f.Unit = word
	default:
		f.Word = word
	}
}

// readDoubt marks a number that is only the first part of what its label names. later are the steps after its own.
func (c clause) readDoubt(f *Field, s *step, later plan) {
	f.Doubt = c.tokens[s.value-1].doubt
	if len(later) == 0 {
		return
	}
	isPart := func(next step) bool { return next.op == opNumber && next.label == s.label && next.extra > s.extra }
	switch next := later[0]; {
	case s.op == opAxis:
	case s.change == "from" && s.extra <= 1:
		arrow := s.value
		for arrow < len(c.tokens) && c.kind(arrow) != kindArrow {
			arrow++
		}
		f.Doubt, f.end = Changes, c.span(arrow).end
	case next.labelEnd != 0 && s.labelEnd == 0:
		f.Doubt, f.end = Indexed, c.span(next.labelEnd+1).end
	case f.Doubt == Size, s.axis == "X", s.extra == 1 && len(later) > 1 && isPart(next) && isPart(later[1]):
		f.Doubt, f.end = max(f.Doubt, Several), c.span(next.value).end
		if f.Alias == "" && s.label != 0 {
			f.Alias = f.Phrase + ".X"
		}
		for i := 1; i < len(later) && isPart(later[i]); i++ {
			f.end = c.span(later[i].value).end
		}
	}
}

// alias names a part of a change or of a vector, or a value whose label has an index. It is "" for any other.
func (c clause) alias(s *step) string {
	label, axis := c.at(s.label), s.axis
	switch {
	case s.label == 0:
		return ""
	case s.labelEnd != 0:
		label += " " + c.at(s.labelEnd)
	case s.parent != 0 && isAxis(label): // "pos":{"x":1,"y":2}
		return c.at(s.parent) + "." + label
	case s.change == "" && axis == "":
		return ""
	}
	if s.change != "" {
		label = strings.TrimSuffix(label, " from") + "." + s.change
	}
	if s.op == opAxis {
		axis = c.at(s.extra)
	}
	if axis != "" {
		label += "." + axis
	}
	return label
}

// labelFollows reports whether the words after a number seem to be its label, as in "took 35 damage".
// Those of "35 damage 20 armor" do only because the clause ends in words.
func (c clause) labelFollows(s *step, taken int) bool {
	if s.op != opNumber || c.kind(s.value+1) != kindWords || isUnit(c.tokens[s.value-1].unit) {
		return false
	}
	if s.label != 0 && (c.kind(s.value-1) != kindWords || s.label != taken && !leadsToNumber(c.at(s.label))) {
		return false
	}
	switch c.kind(s.value + 2) {
	case kindAxis, kindCompact:
		return false
	case kindBind: // "took 35 damage: 65 left" has two numbers for one label, which a rule then refuses
		words := c.at(s.value + 1)
		return takesAmount(c.at(s.label)) && (strings.ToLower(words) == words || !strings.Contains(words, " "))
	case kindNumber:
		return takesAmount(c.at(s.label)) || taken != 0 && s.label == taken || c.kind(c.endOfPairs(s.value)) == kindWords
	}
	return true
}

// endOfPairs returns the position of the last token of the words and numbers that follow each other from a position on.
func (c clause) endOfPairs(position int) int {
	for c.kind(position+1) == kindWords || c.kind(position+1) == kindNumber {
		position++
	}
	if c.kind(position+1) == kindBind {
		return position - 1
	}
	return position
}

// part names a component of f.
func (f Field) part(name string) Field {
	if f.Key == "" {
		f.Key, f.Phrase = name, name
		return f
	}
	lead := len(f.Phrase) - len(f.Key)
	f.Phrase += "." + name
	f.Key = f.Phrase[lead:]
	return f
}

// key picks the label out of the words before a value.
func (c clause) key(label int) string {
	run := c.at(label)
	if strings.IndexByte(run, ' ') < 0 {
		return run
	}
	lastTwo, whole := lastWords(run, 2)
	if end := c.tokens[label-1].end; end < len(c.text) && c.text[end] == '=' {
		// "combat resolved attacker=10", but "Max Speed=600".
		if last, _ := lastWords(run, 1); !whole || (isLetter(last[0]) && !isUpper(last[0])) {
			return last
		}
	}
	if _, three := lastWords(run, 3); !whole && three && label > 1 && c.tokens[label-2].kind == kindClose {
		return lastTwo // "(상한 45.0) 높이초과 발 높이 102.1": the first word is about what is in the brackets
	}
	return run
}

// loneWords reads "답면" as a value, and "state falling" as a label and a value.
func loneWords(run string, at span) Field {
	last, whole := lastWords(run, 1)
	at.start = at.end - int32(len(last))
	if whole {
		return Field{Text: run, at: at}
	}
	label := strings.TrimRight(run[:len(run)-len(last)], " \t")
	return Field{Key: label, Phrase: label, Text: last, at: at}
}

func (c clause) appendZeros(fields []Field, label Field, open int) []Field {
	axes := "XYZ"
	if c.at(open) == "R(" {
		axes = "PYR"
	}
	for i := open; i < len(c.tokens) && c.tokens[i].kind != kindClose; i++ {
		if c.tokens[i].kind == kindAxis {
			axes = strings.Replace(axes, c.at(i+1), "", 1)
		}
	}
	label.IsNumber = true
	for _, axis := range axes {
		fields = append(fields, label.part(string(axis)))
	}
	return fields
}
