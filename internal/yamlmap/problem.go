package yamlmap

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"tracecheck/internal/lang"
)

// Pos is a place in a file, counted from 1.
type Pos struct {
	File         string
	Line, Column int
}

func (p Pos) String() string {
	if p.Line == 0 {
		return p.File
	}
	return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column)
}

// Problem is one mistake and its likely fix.
type Problem struct {
	At      Pos
	Message lang.Worded
}

// Problems is every mistake in a file, as one error.
type Problems []Problem

// In words the problem, on one line.
func (p Problem) In(l lang.Lang) string {
	return p.At.String() + ": " + strings.ReplaceAll(p.Message.In(l), "\n", `\n`) // a key may hold a line end
}

// Addf notes a mistake, once.
func (ps *Problems) Addf(at Pos, english string, args ...any) {
	added := Problem{at, lang.Messagef(english, args...)}
	if !slices.ContainsFunc(*ps, func(p Problem) bool { return p.At == at && p.In(lang.English) == added.In(lang.English) }) {
		*ps = append(*ps, added)
	}
}

// Err returns nil if there are no problems.
func (ps Problems) Err() error {
	if len(ps) == 0 {
		return nil
	}
	return ps
}

func (ps Problems) Error() string { return ps.In(lang.English) }

// In words the problems in the order of the file, a line for each.
func (ps Problems) In(l lang.Lang) string {
	sorted := slices.Clone(ps)
	slices.SortStableFunc(sorted, func(a, b Problem) int {
		return cmp.Or(cmp.Compare(a.At.Line, b.At.Line), cmp.Compare(a.At.Column, b.At.Column))
	})
	lines := make([]string, len(sorted))
	for i, p := range sorted {
		lines[i] = p.In(l)
	}
	return strings.Join(lines, "\n")
}
