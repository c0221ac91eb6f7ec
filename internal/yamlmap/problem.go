package yamlmap

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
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
	Message string
}

// Problems is every mistake in a file, as one error.
type Problems []Problem

// Add notes a mistake, once.
func (ps *Problems) Add(at Pos, format string, args ...any) {
	oneLine := strings.ReplaceAll(fmt.Sprintf(format, args...), "\n", `\n`) // a key may hold a line end
	if p := (Problem{at, oneLine}); !slices.Contains(*ps, p) {
		*ps = append(*ps, p)
	}
}

// Err returns nil if there are no problems.
func (ps Problems) Err() error {
	if len(ps) == 0 {
		return nil
	}
	return ps
}

func (ps Problems) Error() string {
	sorted := slices.Clone(ps)
	slices.SortStableFunc(sorted, func(a, b Problem) int {
		return cmp.Or(cmp.Compare(a.At.Line, b.At.Line), cmp.Compare(a.At.Column, b.At.Column))
	})
	lines := make([]string, len(sorted))
	for i, p := range sorted {
		lines[i] = p.At.String() + ": " + p.Message
	}
	return strings.Join(lines, "\n")
}
