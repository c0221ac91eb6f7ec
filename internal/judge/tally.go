package judge

import (
	"cmp"
	"context"
	"database/sql"
	"maps"
	"math"
	"math/bits"
	"slices"

	"tracecheck/internal/compile"
	"tracecheck/internal/duck"
)

// place is one session of one log.
type place struct{ logID, session int }

// lineSet holds line numbers, 64 to a word.
type lineSet map[int]uint64

func (s lineSet) count() (n int) {
	for _, word := range s {
		n += bits.OnesCount64(word)
	}
	return n
}

func (s lineSet) without(other lineSet) lineSet {
	rest := lineSet{}
	for at, word := range s {
		if word &^= other[at]; word != 0 {
			rest[at] = word
		}
	}
	return rest
}

// first returns the lowest lines, at most n of them.
func (s lineSet) first(n int) []int {
	lines := []int{}
	for _, at := range slices.Sorted(maps.Keys(s)) {
		for word := s[at]; word != 0; word &= word - 1 {
			if len(lines) == n {
				return lines
			}
			lines = append(lines, at*64+bits.TrailingZeros64(word))
		}
	}
	return lines
}

// tally sums up a rule's findings in one session.
type tally struct {
	judged, bad lineSet
	excused     map[int]lineSet // by reason
	hints       map[int]bool
	sites       map[string]lineSet
	marks       map[string]bool
	worst       extreme
}

// extreme is the judged line with the least margin; a bad one, if there is any.
type extreme struct {
	line                 int
	bad                  bool
	value, bound, margin sql.NullFloat64
}

func (e extreme) worseThan(other extreme) bool {
	if other.line == 0 || e.bad != other.bad {
		return other.line == 0 || e.bad
	}
	room := func(e extreme) float64 {
		if e.margin.Valid {
			return e.margin.Float64
		}
		return math.Inf(1)
	}
	return cmp.Or(cmp.Compare(room(e), room(other)), cmp.Compare(e.line, other.line)) < 0
}

// tallyFindings brings the findings over as bit sets, which is both small and
// exact: a line that two checks look at counts once.
func tallyFindings(ctx context.Context, schema duck.Schema, rule *compile.Rule) (map[place]*tally, error) {
	tallies := map[place]*tally{}
	var row findingsRow
	err := schema.Each(ctx, `
		SELECT log_id, session, coalesce(mark, ''), status, coalesce(why, 0), if(status = 1, site, NULL), line // 64,
			bit_or(1::UBIGINT << (line % 64)::UBIGINT),
			coalesce(arg_min(line, margin), min(line)), arg_min(value, margin), coalesce(arg_min(bound, margin), min(bound)), min(margin)
		FROM (`+rule.Findings+`) WHERE line > 0 GROUP BY ALL`,
		func() error {
			if tallies[row.place] == nil {
				tallies[row.place] = newTally()
			}
			tallies[row.place].add(&row)
			return nil
		},
		&row.logID, &row.session, &row.mark, &row.status, &row.why, &row.site, &row.at, &row.lines,
		&row.worst.line, &row.worst.value, &row.worst.bound, &row.worst.margin)
	return tallies, err
}

type findingsRow struct {
	place
	mark            string
	status, why, at int
	site            sql.NullString
	lines           uint64
	worst           extreme
}

func newTally() *tally {
	return &tally{
		judged: lineSet{}, bad: lineSet{}, excused: map[int]lineSet{},
		hints: map[int]bool{}, sites: map[string]lineSet{}, marks: map[string]bool{},
	}
}

func addTo[K comparable](sets map[K]lineSet, key K, row *findingsRow) {
	if sets[key] == nil {
		sets[key] = lineSet{}
	}
	sets[key][row.at] |= row.lines
}

func (t *tally) add(row *findingsRow) {
	if compile.Status(row.status) == compile.Excused {
		addTo(t.excused, row.why, row)
		return
	}
	t.judged[row.at] |= row.lines
	t.marks[row.mark] = true
	if row.worst.bad = compile.Status(row.status) == compile.Bad; row.worst.bad {
		t.bad[row.at] |= row.lines
		t.hints[row.why] = true
	}
	if row.site.Valid {
		addTo(t.sites, row.site.String, row)
	}
	if row.worst.worseThan(t.worst) {
		t.worst = row.worst
	}
}

// covered is a rule's coverage in one session.
type covered struct {
	lines int
	span  float64
	marks map[string]float64 // the longest span under each
}

func tallyCoverage(ctx context.Context, schema duck.Schema, query string) (map[place]*covered, error) {
	all := map[place]*covered{}
	var at place
	var mark string
	var lines int
	var span, markedSpan float64
	err := schema.Each(ctx, "SELECT log_id, session, coalesce(mark, ''), lines, span, marked_span FROM ("+query+")", func() error {
		if all[at] == nil {
			all[at] = &covered{marks: map[string]float64{}}
		}
		c := all[at]
		c.lines, c.span, c.marks[mark] = c.lines+lines, max(c.span, span), markedSpan
		return nil
	}, &at.logID, &at.session, &mark, &lines, &span, &markedSpan)
	return all, err
}
