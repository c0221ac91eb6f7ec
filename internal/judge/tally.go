package judge

import (
	"cmp"
	"context"
	"database/sql"
	"fmt"
	"maps"
	"math"
	"slices"

	"tracecheck/internal/compile"
	"tracecheck/internal/pack"
	"tracecheck/internal/play"
)

// tally sums up a rule's findings in one part.
type tally struct {
	// lines and worst are by status. A line may be under several.
	lines   [compile.Bad + 1]lineSet
	worst   [compile.Bad + 1]extreme
	excused map[int]lineSet // by reason
	// hints has the reasons of the bad rows; doubtHints and doubtAdvice have those of the doubtful ones.
	hints, doubtHints, doubtAdvice map[int]bool
	sites, known                   map[string]lineSet
	// marks and pieces are where it judged a line without a doubt.
	marks  map[string]bool
	pieces map[int]bool
}

func newTally() *tally {
	return &tally{
		lines: [...]lineSet{{}, {}, {}, {}}, excused: map[int]lineSet{}, hints: map[int]bool{}, doubtHints: map[int]bool{},
		doubtAdvice: map[int]bool{}, sites: map[string]lineSet{}, known: map[string]lineSet{},
		marks: map[string]bool{}, pieces: map[int]bool{},
	}
}

// only returns the lines that have a status and no greater one.
func (t *tally) only(status compile.Status) lineSet {
	lines := t.lines[status]
	for _, greater := range t.lines[status+1:] {
		lines = lines.without(greater)
	}
	return lines
}

// extreme is the finding with the least margin.
type extreme struct {
	line                 int
	value, bound, margin sql.NullFloat64
}

func (e extreme) worseThan(other extreme) bool {
	room := func(e extreme) float64 {
		if e.margin.Valid {
			return e.margin.Float64
		}
		return math.Inf(1)
	}
	return other.line == 0 || cmp.Or(cmp.Compare(room(e), room(other)), cmp.Compare(e.line, other.line)) < 0
}

// findingsSQL brings the findings over as bit sets, which is both small and exact: a line that two
// checks look at counts once. The three arg_min pick one row, so a value is shown with its own limit.
// Margins have six places, which leaves room in rank for the earlier line to win a tie.
const findingsSQL = `
SELECT log_id, session, %s AS piece, coalesce(mark::VARCHAR, ''), status, coalesce(why, 0), coalesce(doubt, 0), %s AS bad_site,
	line // 64 AS word, bit_or(1::UBIGINT << (line & 63)::UBIGINT),
	coalesce(arg_min(line, rank), min(line)), arg_min_null(value, rank), if(count(rank) > 0, arg_min_null(bound, rank), min(bound)), min(margin)
FROM (SELECT *, if(margin = '-inf', (line & 63) - 1e15, margin + (line & 63) * 1e-9) AS rank FROM (%s) WHERE line > 0)
GROUP BY log_id, session, piece, mark, status, why, doubt, bad_site, word`

type findingsRow struct {
	place
	mark           string
	status         compile.Status
	why, doubt, at int
	site           sql.NullString
	lines          uint64
	worst          extreme
}

func (r *Run) countFindings(ctx context.Context, e *evaluation) (map[*play.Part]*tally, error) {
	tallies := map[*play.Part]*tally{}
	if mayHaveRows, err := r.prepareFindings(ctx, e); !mayHaveRows {
		return tallies, err
	}
	var row findingsRow
	site := "NULL::BOOLEAN" // a cheaper key than text
	if slices.ContainsFunc(e.rule.Spec.AllChecks(), func(c pack.Check) bool { return c.Site.Given() }) {
		site = fmt.Sprintf("if(status = %d, site, NULL)", compile.Bad)
	}
	err := e.schema.Each(ctx, fmt.Sprintf(findingsSQL, r.pieces.pieceSQL, site, e.findings), func() error {
		known := false
		if name := r.plan.Settings.Site; name != nil && row.site.Valid {
			row.site.String, known = name(e.Pack.RuleID(e.rule.Spec), row.site.String)
		}
		for _, part := range r.partsAt(row.place) {
			if tallies[part] == nil {
				tallies[part] = newTally()
			}
			if known {
				addTo(tallies[part].known, row.site.String, &row)
			} else {
				tallies[part].add(&row)
			}
		}
		return nil
	}, &row.logID, &row.session, &row.piece, &row.mark, &row.status, &row.why, &row.doubt, &row.site, &row.at, &row.lines,
		&row.worst.line, &row.worst.value, &row.worst.bound, &row.worst.margin)
	return tallies, e.fault(err)
}

func addTo[K comparable](sets map[K]lineSet, key K, row *findingsRow) {
	if sets[key] == nil {
		sets[key] = lineSet{}
	}
	sets[key][row.at] |= row.lines
}

func (t *tally) add(row *findingsRow) {
	t.lines[row.status][row.at] |= row.lines
	if row.worst.worseThan(t.worst[row.status]) {
		t.worst[row.status] = row.worst
	}
	switch row.status {
	case compile.Excused:
		addTo(t.excused, row.why, row)
	case compile.OK:
		t.marks[row.mark], t.pieces[row.piece] = true, true
	case compile.Doubt:
		t.doubtHints[row.why], t.doubtAdvice[row.doubt] = true, true
	case compile.Bad:
		t.hints[row.why] = true
	}
	if row.site.Valid {
		addTo(t.sites, row.site.String, row)
	}
}

// failDoubts makes the doubtful lines bad.
func (t *tally) failDoubts() {
	t.lines[compile.Bad].add(t.lines[compile.Doubt])
	maps.Copy(t.hints, t.doubtHints)
	if t.worst[compile.Doubt].worseThan(t.worst[compile.Bad]) {
		t.worst[compile.Bad] = t.worst[compile.Doubt]
	}
}

// covered is a rule's coverage in one part.
type covered struct {
	lines int
	span  float64
	// marks and pieces have the longest span under each mark and in each piece.
	marks  map[string]float64
	pieces map[int]float64
}

func (r *Run) countCoverage(ctx context.Context, e *evaluation) (map[*play.Part]*covered, error) {
	all, coverage := map[*play.Part]*covered{}, e.rule.Coverage
	if coverage == nil {
		return all, nil
	} else if mayHaveRows, err := e.prepareUnlessEmpty(ctx, coverage.Rows); !mayHaveRows {
		return all, err
	}
	var at place
	var mark string
	var lines int
	var span, markedSpan, pieceSpan float64
	query := "SELECT log_id, session, piece, coalesce(mark, ''), lines, span, marked_span, piece_span FROM (" +
		coverage.Summary(r.pieces.partSQL, r.pieces.pieceSQL) + ")"
	err := e.schema.Each(ctx, query, func() error {
		for _, part := range r.partsAt(at) {
			if all[part] == nil {
				all[part] = &covered{marks: map[string]float64{}, pieces: map[int]float64{}}
			}
			c := all[part]
			c.lines, c.span = c.lines+lines, max(c.span, span)
			c.marks[mark], c.pieces[at.piece] = max(c.marks[mark], markedSpan), max(c.pieces[at.piece], pieceSpan)
		}
		return nil
	}, &at.logID, &at.session, &at.piece, &mark, &lines, &span, &markedSpan, &pieceSpan)
	return all, e.fault(err)
}
