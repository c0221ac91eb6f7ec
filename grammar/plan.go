package grammar

// A plan says which tokens of a shape make which fields.
type plan []step

// step makes one field. Its numbers are token positions from 1; 0 is none.
type step struct {
	op    op
	label int
	value int
	extra int // opNumber: its place in "10/20", from 1; opAxis: the axis; opFirstWord: the : after the run
}

type op uint8

const (
	opNumber    op = iota
	opText         // label=word
	opFirstWord    // "State: Falling Speed: 3", where one run holds a value and the next label
	opWords        // lone words
	opAxis         // Old.X
	opZeros        // the components that V(…) left out; value is the bracket
)

func planOf(shape []byte) plan {
	tree, err := parseShape(shape)
	if err != nil { // the grammar accepts every shape that the lexer makes; a fuzz target holds it to that
		return nil
	}
	var p plan
	p.addItems(tree.Items)
	return p
}

func (p *plan) addItems(items []item) {
	for i := 0; i < len(items); i++ {
		switch it := items[i]; {
		case it.Value != nil:
			p.addValue(0, it.Value)
		case it.Phrase == nil:
		case it.Phrase.Value != nil:
			p.addValue(it.Phrase.Words, it.Phrase.Value)
		case it.Phrase.Bind == 0:
			*p = append(*p, step{op: opWords, value: it.Phrase.Words})
		case i+1 < len(items) && items[i+1].Phrase != nil:
			next := items[i+1].Phrase
			s := step{op: opFirstWord, label: it.Phrase.Words, value: next.Words, extra: next.Bind}
			if next.Bind == 0 && next.Value == nil {
				s.op, i = opText, i+1
			}
			*p = append(*p, s)
		default: // a label whose value is missing
			*p = append(*p, step{op: opText, label: it.Phrase.Words})
		}
	}
}

func (p *plan) addValue(label int, v *value) {
	for _, c := range v.Vector {
		*p = append(*p, step{op: opAxis, label: label, value: c.Number, extra: c.Axis})
	}
	p.addNumbers(label, v.Numbers, 0)
	if v.Text != 0 {
		*p = append(*p, step{op: opText, label: label, value: v.Text})
	}
	if v.Group != nil {
		p.addGroup(label, v.Group)
	}
}

func (p *plan) addNumbers(label int, numbers []int, before int) {
	for i, n := range numbers {
		*p = append(*p, step{op: opNumber, label: label, value: n, extra: before + i + 1})
	}
}

// addGroup gives the label the values that open the brackets: HP:[10/20],
// Pos=(1, 2, 3), Old(X=1). From the first label inside, the group speaks for itself.
func (p *plan) addGroup(label int, g *group) {
	items, taken := g.Items, 0
	for ; len(items) > 0 && items[0].Phrase == nil; items = items[1:] {
		switch v := items[0].Value; {
		case v == nil || (v.Numbers != nil && g.Compact != 0): // V(0)
		case v.Numbers != nil:
			p.addNumbers(label, v.Numbers, taken)
			taken += len(v.Numbers)
		default:
			p.addValue(label, v)
			taken++
		}
	}
	switch {
	case g.Compact != 0:
		*p = append(*p, step{op: opZeros, label: label, value: g.Compact})
	case label == 0 || taken > 0:
	case len(items) == 1 && items[0].Phrase.Value == nil && items[0].Phrase.Bind == 0: // Result={Success}
		*p = append(*p, step{op: opText, label: label, value: items[0].Phrase.Words})
		return
	default:
		*p = append(*p, step{op: opWords, value: label})
	}
	p.addItems(items)
}
