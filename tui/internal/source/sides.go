package source

import (
	"slices"

	"tracecheck/grammar"
)

// isOf reports whether a kind of line is of a side in a session. Interleaved lines have no one session, so there any will do.
func (l *Lines) isOf(k Kind, session int, side grammar.Side) bool {
	return k.Side == side && (k.Session == session || l.origins != nil)
}

// HasSide reports whether a session has lines of a side.
func (l *Lines) HasSide(session int, side grammar.Side) bool {
	return slices.ContainsFunc(l.kinds, func(k Kind) bool { return l.isOf(k, session, side) })
}

// Around returns count of a side's lines in a session, half of them before a line if it can.
func (l *Lines) Around(line, session int, side grammar.Side, count int) []int32 {
	wanted := make([]bool, len(l.kinds))
	for i, k := range l.kinds {
		wanted[i] = l.isOf(k, session, side)
	}
	collect := func(from, step int) (found []int32) {
		for n := from; n >= 1 && n <= l.Count() && len(found) < count; n += step {
			if wanted[l.kindOf[n-1]] {
				found = append(found, int32(n))
			}
		}
		return found
	}
	before, after := collect(line-1, -1), collect(line, 1)
	before = before[:min(len(before), max(count/2, count-len(after)))]
	slices.Reverse(before)
	return append(before, after[:min(len(after), count-len(before))]...)
}
