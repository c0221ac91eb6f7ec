package grammar

import (
	"strconv"
	"strings"
)

// Field is one value of a line.
type Field struct {
	// Key is the value's label: "필요", "Old.X", "HP.2" for the 20 of
	// "HP: 10/20". It is "" for a bare number or a lone word.
	Key string
	// Phrase is every word before the value. It ends in Key, and is longer
	// where the first words seem to belong to the sentence.
	Phrase   string
	IsNumber bool
	Number   float64
	Unit     string
	Text     string // the value, if it is no number

	at span // of the value, where it is one token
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

func (c clause) appendFields(fields []Field, p plan) []Field {
	for _, s := range p {
		f := Field{Phrase: c.at(s.label), Key: c.key(s.label)}
		switch s.op {
		case opNumber, opAxis:
			t := &c.tokens[s.value-1]
			f.IsNumber, f.Number, f.Unit, f.at = true, t.number, t.unit, c.span(s.value)
			if s.op == opAxis {
				f = f.part(c.at(s.extra))
			} else if s.extra > 1 && s.label != 0 {
				f = f.part(strconv.Itoa(s.extra))
			}
		case opText:
			f.Text, f.at = c.at(s.value), c.span(s.value)
		case opFirstWord:
			first, _, more := strings.Cut(c.at(s.value), " ")
			if !more && s.extra != 0 { // a heading, as in "Input: Gate=0"
				continue
			}
			f.Text = first
		case opWords:
			f = loneWords(c.at(s.value))
		case opZeros:
			fields = c.appendZeros(fields, f, s.value)
			continue
		}
		fields = append(fields, f)
	}
	return fields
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
		return lastTwo // "(상한 45.0) 높이초과 발 높이 102.1": the first word remarks on the bracket
	}
	return run
}

// loneWords reads "답면" as a value, and "state falling" as a label and a value.
func loneWords(run string) Field {
	last, whole := lastWords(run, 1)
	if whole {
		return Field{Text: run}
	}
	label := strings.TrimRight(run[:len(run)-len(last)], " \t")
	return Field{Key: label, Phrase: label, Text: last}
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
