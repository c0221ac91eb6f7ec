package signals

import (
	"context"
	"errors"
	"io"
	"strings"

	"tracecheck/grammar"
	"tracecheck/ingest"
	"tracecheck/internal/duck"
	"tracecheck/internal/pack"
)

// Loader loads logs into the signal tables of some packs.
type Loader struct {
	Texts Texts

	db        *duck.DB
	matcher   *Matcher
	tables    map[*Signal]*table
	timelines map[*pack.Pack]*timeline
	ordered   []*table
	// fixes are statements to run once the rows are in, for what only a log's end shows.
	fixes  map[*table][]string
	wanted func(p *pack.Pack, column string) bool

	census *Census
	row    row
}

// NewLoader prepares to load. wanted says whether a pack needs a built-in
// column, such as message, that is otherwise left out; it is asked only about
// packs whose tables are made.
func NewLoader(db *duck.DB, packs []*pack.Pack, wanted func(p *pack.Pack, column string) bool) *Loader {
	l := &Loader{db: db, wanted: wanted, tables: map[*Signal]*table{}, timelines: map[*pack.Pack]*timeline{}, fixes: map[*table][]string{}}
	var all []*Signal
	for _, p := range packs {
		tl := &timeline{signals: len(p.Signals), emit: l.emit}
		for i, s := range Of(p) {
			l.tables[s] = &table{Signal: s, index: i, timeline: tl}
			l.ordered, all = append(l.ordered, l.tables[s]), append(all, s)
			tl.periodic = tl.periodic || s.period > 0
		}
		l.timelines[p] = tl
	}
	l.matcher = NewMatcher(all)
	return l
}

// Load reads one log. Ids must rise from call to call. After an error the log
// leaves no rows, and others may still be loaded.
func (l *Loader) Load(ctx context.Context, logID int, r io.Reader, mark string) (*ingest.Summary, *Census, error) {
	l.census = &Census{Packs: map[*pack.Pack]*Tally{}, Tags: map[string]int{}, Skipped: map[*Signal]*Skipped{}}
	l.matcher.startLog()
	summary, err := ingest.Scan(ctx, r, mark, func(e *ingest.Entry) error { return l.visit(ctx, logID, e) })
	for _, tl := range l.timelines {
		err = errors.Join(err, tl.flush())
	}
	if err != nil {
		l.Keep(logID, nil, 0)
		return nil, nil, err
	}
	l.settleSides(logID, summary)
	return summary, l.census, nil
}

func (l *Loader) visit(ctx context.Context, logID int, e *ingest.Entry) error {
	hits, line := l.matcher.Match(e)
	for i := range l.matcher.skipped {
		if hit := &l.matcher.skipped[i]; len(hits) == 0 || hit.Signal.Spec.Loose {
			l.census.noteSkipped(hit, e.Line, line)
		}
	}
	if len(hits) == 0 {
		if line.Tag != "" {
			l.census.noteTag(line.Tag, Refusal{Session: e.Session, Line: e.Line, Text: e.Message})
		}
		return nil
	}
	for i := range hits {
		if err := l.take(ctx, logID, e, line, &hits[i]); err != nil {
			return err
		}
	}
	return l.Texts.add(logID, e.Line, e.Message)
}

func (l *Loader) take(ctx context.Context, logID int, e *ingest.Entry, line *grammar.Line, hit *Hit) error {
	t := l.tables[hit.Signal]
	tally := t.tallyIn(l.census)
	switch {
	case e.Cut && (hit.Outcome != Read || hit.sideless != nil):
		tally.CutLine = e.Line
		return nil
	case hit.Outcome == Other:
		tally.Others[hit.Signal.Spec.Tags[0].Text]++
		return nil
	}
	session := tally.session(e.Session)
	session.Lines, session.LastLine = session.Lines+1, e.Line
	tally.Signals[hit.Signal]++
	if hit.Outcome == Unreadable {
		tally.refuse(Refusal{e.Session, e.Line, hit.Signal, hit.problem, strings.Clone(quotable(e.Message)), ""})
		return nil
	}
	if hit.sideless != nil {
		tally.sideless = append(tally.sideless, Refusal{Session: e.Session, Line: e.Line, Signal: hit.Signal, Reason: hit.sideless, side: hit.sidelessSide})
	}
	if t.appender == nil {
		l.choose(t)
		if err := t.open(ctx, l.db); err != nil {
			return err
		}
	}
	l.row = row{
		table: t, logID: logID, line: e.Line, session: e.Session, t: e.T, timed: e.Clock != grammar.NoClock,
		side: line.Side, instance: line.Instance, actor: line.Actor, ownActor: line.Actor,
		mark: e.Mark, tag: line.Tag, prefix: e.Prefix, values: hit.values,
	}
	if t.actor >= 0 {
		l.row.actor = hit.values[t.actor].text
	}
	if t.joinTags {
		l.row.tags = joinTags(line.Tags)
	}
	if t.findObjects {
		l.row.objects = otherObjects(line)
	}
	if t.Spec.Loose {
		tally.noteFlags(hit)
	}
	return t.timeline.add(&l.row)
}

func (l *Loader) choose(t *table) {
	t.choose(func(column string) bool { return l.wanted(t.Pack, column) })
}

func (l *Loader) emit(r *row) error {
	if r.assumed {
		l.census.tally(r.table.Pack).session(r.session).AssumedTime = true
	}
	return r.table.write(r)
}
