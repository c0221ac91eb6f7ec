package report

import (
	"math"
	"slices"
	"strings"

	"tracecheck/internal/lang"
	"tracecheck/internal/term"
)

// The text report is built whole, as blocks of ranked rows. If it is longer than a screen, the rows that matter least are left out.
const (
	screenLines = 60 // with the warnings and errors
	cutWidth    = 160
)

// rank says how long a row stays: the lower, the longer. The rows of one tier are numbered upwards from it.
type rank int

const tierSize = 1000

const (
	always rank = iota * tierSize
	firstErrors
	newestPlays
	firstFaults // one for each broken rule
	unmetRules
	nextSteps
	firstWarnings
	faults
	firstDetails
	hints
	measuredRules
	moreDetails
	recentPlays
	notes
	// ifAllFits is for rows that only a whole report shows.
	ifAllFits
)

func (r rank) plus(n int) rank { return r + rank(min(n, tierSize-1)) }

// row is a line of a block. Its cells must be safe to print.
type row struct {
	rank  rank
	cells []string
	// plays and faults are how many of those it stands for.
	plays, faults int
	// name, if the row is left out, is listed in its place.
	name string
}

func line(r rank, text string) row { return row{rank: r, cells: []string{text}} }

// block is a heading, which stays as long as any row does, and a table.
type block struct {
	heading, indent string
	rows            []row
	// joins is set if the block gives up the blank line above it on a full screen.
	joins bool
}

func (b *block) add(r rank, cells ...string) { b.rows = append(b.rows, row{rank: r, cells: cells}) }

// screen is a text report.
type screen struct {
	lang        lang.Lang
	diagnostics block // for standard error
	blocks      []block
	closing     string // the verdict and what follows it
}

// text returns what goes to standard error and to standard output.
func (s *screen) text(all bool) (diagnostics, out string) {
	limit := rank(math.MaxInt)
	if !all && s.height(limit) > screenLines {
		limit = s.highestThatFits()
	}
	return s.diagnostics.text(limit, s.lang), s.body(limit)
}

func (s *screen) highestThatFits() rank {
	ranks := []rank{always}
	for _, b := range append([]block{s.diagnostics}, s.blocks...) {
		for _, r := range b.rows {
			ranks = append(ranks, min(r.rank, ifAllFits-1))
		}
	}
	slices.Sort(ranks)
	fits := always
	for _, limit := range slices.Compact(ranks) {
		if height := s.height(limit); height <= screenLines {
			fits = limit
		} else if height > 2*screenLines {
			break
		}
	}
	return fits
}

// height counts the lines of the rows up to a rank, without laying them out.
func (s *screen) height(limit rank) int {
	height := 0
	for _, b := range s.blocks {
		n := b.height(limit)
		if n > 0 && height > 0 && b.standsApart(limit) {
			n++
		}
		height += n
	}
	if limit < ifAllFits {
		height += 2 // what was left out, and a blank line
	}
	return s.diagnostics.height(limit) + height + 1 + strings.Count(s.closing, "\n")
}

// standsApart reports whether a blank line comes before the block.
func (b *block) standsApart(limit rank) bool { return !b.joins || limit > ifAllFits }

func (b *block) height(limit rank) (height int) {
	moreFaults := 0
	for _, r := range b.rows {
		if r.rank <= limit {
			height++
		} else if r.faults > 0 {
			moreFaults = 1
		}
	}
	if height > 0 {
		height += moreFaults + min(len(b.heading), 1)
	}
	return height
}

func (s *screen) body(limit rank) string {
	var text strings.Builder
	for _, b := range s.blocks {
		shown := b.text(limit, s.lang)
		if shown != "" && text.Len() > 0 && b.standsApart(limit) {
			text.WriteString("\n")
		}
		text.WriteString(shown)
	}
	if limit < ifAllFits {
		text.WriteString("\n" + term.Faint(s.leftOut(limit)) + "\n")
	}
	return strings.TrimPrefix(text.String()+"\n", "\n") + s.closing
}

func (b *block) text(limit rank, l lang.Lang) string {
	table, moreFaults := term.Table{Indent: b.indent}, 0
	var names []string
	for _, r := range b.rows {
		if r.rank > limit {
			if moreFaults += r.faults; r.name != "" {
				names = append(names, r.name)
			}
			continue
		}
		cells := slices.Clone(r.cells)
		if last := &cells[len(cells)-1]; limit < ifAllFits && r.faults > 0 {
			*last = clipMiddle(*last)
		}
		table.Add(cells...)
	}
	if table.Empty() {
		return ""
	}
	if more := term.Faint(l.Sprintf("and %d more sites", moreFaults)); names != nil {
		table.Add(more + ": " + term.Clip(strings.Join(names, ", "), 20*cutWidth))
	} else if moreFaults > 0 {
		table.Add(more)
	}
	return strings.TrimPrefix(b.heading+"\n", "\n") + table.String()
}

// clipMiddle keeps the end of a fault's text, which says where it happened.
func clipMiddle(text string) string {
	if term.Width(text) <= cutWidth {
		return text
	}
	return strings.TrimSuffix(term.Clip(text, 2*cutWidth/3), "…") + term.ClipStart(text, cutWidth/3)
}

// leftOut says "Left out: 37 plays, 12 other lines. --all shows everything."
func (s *screen) leftOut(limit rank) string {
	plays, faults, others := 0, 0, 0
	for _, b := range append([]block{s.diagnostics}, s.blocks...) {
		for _, r := range b.rows {
			if r.rank > limit && r.plays+r.faults == 0 {
				others++
			} else if r.rank > limit {
				plays, faults = plays+r.plays, faults+r.faults
			}
		}
	}
	var parts []string
	if faults > 0 {
		parts = append(parts, s.lang.Sprintf("%d faults", faults))
	}
	if plays > 0 {
		parts = append(parts, s.lang.Sprintf("%d earlier plays", plays))
	}
	if others > 0 {
		parts = append(parts, s.lang.Sprintf("%d lines of detail", others))
	}
	return s.lang.Sprintf("Left out to fit the screen: %s. --all shows everything.", strings.Join(parts, ", "))
}
