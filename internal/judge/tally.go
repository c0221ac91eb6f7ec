package judge

import (
	"cmp"
	"context"
	"database/sql"
	"fmt"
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
	// sure is where it judged a line without a doubt.
	sure []stretch
}

// tallyOf sums up the rows of one part. A tally is large beside its rows, so it is not kept.
func tallyOf(rows []findingsRow) *tally {
	t := &tally{}
	for i := range rows {
		t.add(&rows[i])
	}
	return t
}

// tally sums up the outcome's rows again, with its doubts as bad lines if they are so many.
func (o *outcome) tally() *tally {
	t := tallyOf(o.rows[o.part])
	if o.doubtsFail {
		t.failDoubts()
	}
	return t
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

// findingsRow is up to 64 lines that a rule judged alike.
type findingsRow struct {
	mark, site            string
	hasSite, isKnown      bool
	status                compile.Status
	piece, why, doubt, at int
	lines                 uint64
	worst                 extreme
}

func (r *Run) countFindings(ctx context.Context, e *evaluation) (map[*play.Part][]findingsRow, error) {
	rows := map[*play.Part][]findingsRow{}
	if mayHaveRows, err := r.prepareFindings(ctx, e); !mayHaveRows {
		return rows, err
	}
	siteSQL := "NULL::BOOLEAN" // a cheaper key than text
	if slices.ContainsFunc(e.rule.Spec.AllChecks(), func(c pack.Check) bool { return c.Site.Given() }) {
		siteSQL = fmt.Sprintf("if(status = %d, site, NULL)", compile.Bad)
	}
	var at place
	var row findingsRow
	var site sql.NullString
	err := e.schema.Each(ctx, fmt.Sprintf(findingsSQL, r.pieces.pieceSQL, siteSQL, e.findings), func() error {
		row.piece, row.site, row.hasSite, row.isKnown = at.piece, site.String, site.Valid, false
		if name := r.plan.Settings.Site; name != nil && site.Valid {
			row.site, row.isKnown = name(e.id, site.String)
		}
		for _, part := range r.partsAt(at) {
			rows[part] = append(rows[part], row)
		}
		return nil
	}, &at.logID, &at.session, &at.piece, &row.mark, &row.status, &row.why, &row.doubt, &site, &row.at, &row.lines,
		&row.worst.line, &row.worst.value, &row.worst.bound, &row.worst.margin)
	return rows, e.fault(err)
}

// with sets a key of a map, which may be nil.
func with[M ~map[K]V, K comparable, V any](m M, key K, value V) M {
	if m == nil {
		m = M{}
	}
	m[key] = value
	return m
}

func (s lineSet) withRow(row *findingsRow) lineSet { return with(s, row.at, s[row.at]|row.lines) }

func (t *tally) add(row *findingsRow) {
	if row.isKnown {
		t.known = with(t.known, row.site, t.known[row.site].withRow(row))
		return
	}
	t.lines[row.status] = t.lines[row.status].withRow(row)
	if row.worst.worseThan(t.worst[row.status]) {
		t.worst[row.status] = row.worst
	}
	switch row.status {
	case compile.Excused:
		t.excused = with(t.excused, row.why, t.excused[row.why].withRow(row))
	case compile.OK:
		if here := (stretch{mark: row.mark, piece: row.piece}); len(t.sure) == 0 || t.sure[len(t.sure)-1] != here {
			t.sure = append(t.sure, here)
		}
	case compile.Doubt:
		t.doubtHints, t.doubtAdvice = with(t.doubtHints, row.why, true), with(t.doubtAdvice, row.doubt, true)
	case compile.Bad:
		t.hints = with(t.hints, row.why, true)
	}
	if row.hasSite {
		t.sites = with(t.sites, row.site, t.sites[row.site].withRow(row))
	}
}

// failDoubts makes the doubtful lines bad.
func (t *tally) failDoubts() {
	for at, word := range t.lines[compile.Doubt] {
		t.lines[compile.Bad] = t.lines[compile.Bad].withRow(&findingsRow{at: at, lines: word})
	}
	for why := range t.doubtHints {
		t.hints = with(t.hints, why, true)
	}
	if t.worst[compile.Doubt].worseThan(t.worst[compile.Bad]) {
		t.worst[compile.Bad] = t.worst[compile.Doubt]
	}
}
