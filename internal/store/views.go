package store

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"tracecheck/grammar"
	"tracecheck/ingest"
	"tracecheck/internal/duck"
	"tracecheck/internal/judge"
	"tracecheck/internal/kind"
	"tracecheck/internal/lang"
	"tracecheck/internal/logcopy"
	"tracecheck/internal/pack"
	"tracecheck/internal/play"
	"tracecheck/rules"
)

// scratch is the in-memory schema for tables that are derived for one call.
const scratch = "__derived"

// ViewSource says what the views show.
type ViewSource struct {
	// The views show the first of these that is given.
	snapshots []*Snapshot
	Logs      []ingest.Log
	Database  Location

	report *rules.Report // of the snapshots, if they have been judged

	Plan *judge.Plan // for its packs, its mark and its time limit
	// Session, unless it is "", narrows the views to some sessions.
	Session string
}

// viewNames are the views that a call will read. The others exist, but may be empty.
type viewNames []string

func (n viewNames) include(views ...string) bool {
	return slices.ContainsFunc(views, func(view string) bool { return slices.Contains(n, view) })
}

// fill makes, in db, the fixed views and the signals of the packs that the
// references name. The database stays open for reading until db is closed. It
// returns how many lines the views cover.
func (s ViewSource) fill(ctx context.Context, db *duck.DB, references []duck.Reference) (lines int, err error) {
	needed, packs, err := s.resolve(references)
	if err != nil {
		return 0, err
	}
	var copies logcopy.Copies
	defer copies.Close()
	var f *file
	snapshots := s.snapshots
	switch {
	case snapshots != nil:
	case len(s.Logs) > 0:
		snapshots, err = s.copyLogs(ctx, &copies)
	default:
		if f, err = s.Database.attachTo(ctx, db); errors.Is(err, ErrMissing) && len(needed)+len(packs) == 0 {
			f, err = nil, nil
		} else if err == nil && (len(packs) > 0 || needed.include("fields", playsView, verdictsView) || s.Session != "") {
			snapshots, err = f.copyWhere(ctx, &copies, "true")
		}
	}
	if err != nil || len(references) == 0 {
		return 0, err
	}
	if err := s.makeViews(ctx, db, f, snapshots, needed); err != nil {
		return 0, err
	}
	chosen := &play.Set{}
	if s.Session != "" || needed.include(playsView) {
		chosen, err = s.readPlay(ctx, snapshots)
	}
	if err == nil && s.Session != "" {
		err = keepChosen(ctx, db, chosen)
	}
	if err == nil {
		err = errors.Join(makePlaysView(ctx, db, chosen), s.loadSignals(ctx, db, packs, snapshots, chosen),
			s.makeVerdictsView(ctx, db, snapshots, needed.include(verdictsView)))
	}
	if err != nil {
		return 0, err
	}
	return lines, db.Each(ctx, "SELECT coalesce(sum(lines), 0)::BIGINT FROM logs", nil, &lines)
}

func (s ViewSource) resolve(references []duck.Reference) (needed viewNames, packs []*pack.Pack, err error) {
	for _, r := range references {
		switch {
		case slices.Contains([]string{"", "main", "memory"}, r.Schema):
			if slices.Contains(views, r.Name) || r.Name == playsView || r.Name == verdictsView {
				needed = append(needed, r.Name)
			}
		case r.Schema == "information_schema":
		case !slices.ContainsFunc(packs, func(p *pack.Pack) bool { return p.Name.Text == r.Schema }):
			p, err := s.Plan.Pack(r.Schema)
			if err != nil {
				return nil, nil, lang.Errorf("%s.%s: %w; give a pack file with --rules", r.Schema, r.Name, err)
			}
			packs = append(packs, p)
		}
	}
	return needed, packs, nil
}

func (s ViewSource) copyLogs(ctx context.Context, copies *logcopy.Copies) (snapshots []*Snapshot, err error) {
	for i, log := range s.Logs {
		snap, err := takeSnapshot(ctx, copies, log, s.Plan.Settings.Mark)
		if err != nil {
			return nil, err
		}
		snap.ID, snap.Path = i+1, log.Name
		snapshots = append(snapshots, snap)
	}
	return snapshots, nil
}

// makeViews defines the fixed views in db. They show f, which is attached to db, or
// the snapshots if f is nil. The view fields always comes from the snapshots.
func (s ViewSource) makeViews(ctx context.Context, db *duck.DB, f *file, snapshots []*Snapshot, needed viewNames) (err error) {
	var copies logcopy.Copies
	defer copies.Close()
	underived, definitions := snapshots, viewsSQL(scratch, scratch, scratch+".lines")
	if f != nil {
		if underived, definitions, err = f.planViews(ctx, &copies, needed); err != nil {
			return err
		}
	}
	w, err := db.NewWriter(ctx)
	if err != nil {
		return err
	}
	defer w.Close()
	err = w.Exec(ctx, "CREATE SCHEMA "+scratch+";"+in(scratch, lastingTables+derivedTables+fieldsTable)+definitions)
	d := derivation{w: w, schema: scratch, lines: needed.include("lines"), longText: math.MaxInt, parser: &grammar.Parser{}, sites: &kind.Cache{},
		watch: s.Database.Watch, activity: lang.Messagef("parsing")}
	for _, snap := range underived {
		if err == nil {
			err = w.Exec(ctx, insertSQL(scratch, snap.Record))
		}
		if err == nil && needed.include(derivedRows...) {
			err = d.add(ctx, snap)
		}
	}
	for i := 0; i < len(snapshots) && err == nil && needed.include("fields"); i++ {
		err = d.addFields(ctx, snapshots[i])
	}
	if err != nil || !needed.include("faults", "tests") {
		return err
	}
	return findCopies(ctx, db, func(ids []int) ([]*Snapshot, error) {
		if f != nil {
			return f.copyWhere(ctx, &copies, hasIDSQL(ids))
		}
		return slices.DeleteFunc(slices.Clone(snapshots), func(s *Snapshot) bool { return !slices.Contains(ids, s.ID) }), nil
	})
}

// planViews returns copies of the logs whose rows the file cannot give, and the SQL of views that take those rows from scratch.
func (f *file) planViews(ctx context.Context, copies *logcopy.Copies, needed viewNames) (underived []*Snapshot, sql string, err error) {
	derived, lines := catalog, catalog+".lines"
	switch {
	case f.outdated():
		if derived, lines = scratch, scratch+".lines"; needed.include(derivedRows...) {
			underived, err = f.copyWhere(ctx, copies, "true")
		}
	case needed.include("lines"):
		underived, err = f.copyWhere(ctx, copies, in(catalog, "log_id IN (SELECT log_id FROM @.lines WHERE message IS NULL)"))
		if len(underived) > 0 {
			lines = fmt.Sprintf("(FROM %s.lines WHERE log_id NOT IN (SELECT log_id FROM %s.logs) UNION ALL FROM %[2]s.lines)", catalog, scratch)
		}
	}
	return underived, viewsSQL(catalog, derived, lines), err
}
