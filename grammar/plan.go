package grammar

import (
	"cmp"
	"slices"
)

// A plan says which tokens of a shape make which fields.
type plan []step

// step makes one field. Its numbers are token positions from 1; 0 is none.
type step struct {
	op    op
	label int
	value int
	// labelEnd is the last token of a label that has an index, as in "Slot 1: 50".
	labelEnd int
	parent   int    // the label of the brackets around it
	change   string // "from" or "to", in a change
	axis     string // which part a number of "1, 2, 3" is
	extra    int    // opNumber: its place in "10/20", from 1; opAxis: the axis; opFirstWord: the : after the run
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
			p.addPhrase(it.Phrase, i+1 < len(items) && items[i+1].isLoneWords())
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

func (it item) isLoneWords() bool {
	return it.Phrase != nil && it.Phrase.Bind == 0 && it.Phrase.Value == nil
}

// addPhrase adds a label's values. Lone words that follow may be the label of the last number.
func (p *plan) addPhrase(ph *phrase, wordsFollow bool) {
	start, first := len(*p), ph.Value
	switch {
	case ph.Late == nil && wordsFollow && first.Series != nil && len(first.Series.Rest) == 1: // "HP 5, 3 enemies"
		first.Series.Rest[0].Comma = false
		fallthrough
	case ph.Late == nil:
		p.addValue(ph.Words, first)
	case ph.Bind != 0: // "Target: BP_Wolf_C_1 = 5"
		p.addValue(ph.Words, first)
		start = len(*p)
		p.addValue(0, ph.Late)
	case first.lastNumber() != 0: // "Slot 1: 50" and "Slot[1] = 50"
		p.addValue(ph.Words, first)
		start = len(*p)
		p.addValue(ph.Words, ph.Late)
		for i := start; i < len(*p); i++ {
			(*p)[i].labelEnd = first.lastNumber()
		}
	default:
		if first.Group != nil && first.Group.Compact == 0 {
			p.addItems(first.Group.Items)
		} else {
			p.addValue(ph.Words, first)
		}
		start = len(*p)
		p.addValue(ph.Words, ph.Late)
	}
	p.addChanges(start, ph.Changes)
}

// lastNumber returns the position of the last number of a value that has no words, or 0.
func (v *value) lastNumber() int {
	switch {
	case v.Series != nil && len(v.Series.Rest) > 0:
		return v.Series.Rest[len(v.Series.Rest)-1].Number
	case v.Series != nil:
		return v.Series.First
	case v.Vector != nil:
		return v.Vector[len(v.Vector)-1].Number
	case v.Group != nil && len(v.Group.Items) == 1 && v.Group.Items[0].Value != nil:
		return v.Group.Items[0].Value.lastNumber()
	}
	return 0
}

// addChanges marks the steps from start on as an old value, and adds the values that it changed to.
func (p *plan) addChanges(start int, changes []*value) {
	if len(changes) == 0 {
		return
	}
	var old step
	if start < len(*p) {
		old = (*p)[start]
	}
	p.mark(start, "from")
	last := start
	for _, v := range changes {
		last = len(*p)
		p.addValue(old.label, v)
	}
	p.mark(last, "to")
	for i := start; i < len(*p); i++ {
		if s := &(*p)[i]; s.op == opNumber && s.label == old.label {
			s.extra, s.labelEnd = i-start+1, old.labelEnd
		}
	}
}

// mark names one side of a change. Of "40/100", only the first number gets the name.
func (p *plan) mark(start int, change string) {
	for i := start; i < len(*p); i++ {
		if s := &(*p)[i]; s.op != opNumber || s.axis != "" || s.extra <= 1 {
			s.change = change
		}
	}
}

func (p *plan) addValue(label int, v *value) {
	for _, c := range v.Vector {
		*p = append(*p, step{op: opAxis, label: label, value: c.Number, extra: c.Axis})
	}
	if v.Series != nil {
		p.addSeries(label, v.Series, 0, false)
	}
	if v.Text != 0 {
		*p = append(*p, step{op: opText, label: label, value: v.Text})
	}
	if v.Group != nil {
		p.addGroup(label, v.Group)
	}
}

// addSeries numbers a label's values from before+1. Two to four that no slash parts are
// also a vector; but of two with only a space between them, the second has no label.
func (p *plan) addSeries(label int, s *series, before int, inBrackets bool) {
	slashes := slices.ContainsFunc(s.Rest, func(m more) bool { return m.Slash })
	isVector := len(s.Rest) > 0 && len(s.Rest) < len(axes) && !slashes && (inBrackets || len(s.Rest) > 1 || s.Rest[0].Comma)
	for i, m := range append([]more{{Number: s.First}}, s.Rest...) {
		next := step{op: opNumber, value: m.Number, extra: before + i + 1}
		if isVector {
			next.axis = axes[i : i+1]
		} else if i > 0 && !m.Slash && !inBrackets && (slashes || len(s.Rest) == 1) {
			label = 0
		}
		next.label = label
		*p = append(*p, next)
	}
}

const axes = "XYZW"

// addGroup gives the label the values that open the brackets: HP:[10/20], Pos=(1, 2, 3),
// Old(X=1). From the first label inside the brackets on, values have their own labels.
func (p *plan) addGroup(label int, g *group) {
	items, taken := g.Items, 0
	for ; len(items) > 0 && items[0].Phrase == nil; items = items[1:] {
		start := len(*p)
		switch v := items[0].Value; {
		case v == nil || (v.Series != nil && g.Compact != 0): // V(0)
		case v.Series != nil:
			p.addSeries(label, v.Series, taken, true)
			taken += len(*p) - start
		default:
			p.addValue(label, v)
			taken++
		}
		if len(items) > 2 && items[1].Arrow && items[2].Value != nil { // Shield(40 -> -5)
			p.addChanges(start, []*value{items[2].Value})
			items, taken = items[2:], taken+1
		}
	}
	switch {
	case g.Compact != 0:
		*p = append(*p, step{op: opZeros, label: label, value: g.Compact})
	case label == 0 || taken > 0:
	case len(items) == 1 && items[0].isLoneWords(): // Result={Success}
		*p = append(*p, step{op: opText, label: label, value: items[0].Phrase.Words})
		return
	default:
		*p = append(*p, step{op: opWords, value: label})
	}
	start := len(*p)
	p.addItems(items)
	for i := start; i < len(*p); i++ {
		(*p)[i].parent = cmp.Or((*p)[i].parent, label)
	}
}
