package store

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"tracecheck/internal/duck"
	"tracecheck/internal/judge"
	"tracecheck/internal/lang"
	"tracecheck/internal/sqltext"
	"tracecheck/rules"
)

// table is one folder of the export.
type table struct{ folder, columns, from string }

// Export exports logs that were judged in run, and returns the folders that it wrote to.
func Export(ctx context.Context, dir string, plan *judge.Plan, run *judge.Run, snapshots []*Snapshot) (folders []string, err error) {
	tables := []table{{"logs", "* EXCLUDE (sha256)", "logs"}, {"verdicts", "*", "verdicts"}}
	references := []duck.Reference{{Name: "logs"}}
	for _, view := range Views[1:] {
		tables, references = append(tables, table{view, "*", view}), append(references, duck.Reference{Name: view})
	}
	for _, p := range run.Packs {
		for _, name := range p.Signals.Keys() {
			tables = append(tables, table{p.Name.Text + "." + name, "*", sqltext.Name(p.Name.Text) + "." + sqltext.Name(name)})
			references = append(references, duck.Reference{Schema: p.Name.Text, Name: name})
		}
	}
	db, err := duck.Open(duck.DefaultMemory)
	if err != nil {
		return nil, err
	}
	defer db.Close()
	if _, err := FillViews(ctx, db, ViewSource{Snapshots: snapshots, Plan: plan}, references); err != nil {
		return nil, err
	}
	if err := loadVerdicts(ctx, db, run.Report); err != nil {
		return nil, err
	}
	// logs goes last, so that a reader who finds a log there finds all of it.
	for _, t := range append(tables[1:], tables[0]) {
		for _, snap := range snapshots {
			if err := writeFile(ctx, db, filepath.Join(dir, t.folder, "sha256="+snap.SHA256), t, snap.ID); err != nil {
				return nil, err
			}
		}
		folders = append(folders, t.folder)
	}
	return folders, nil
}

// writeFile replaces a file only once it is whole. Spark and Hive ignore the draft, whose name starts with a dot.
func writeFile(ctx context.Context, db *duck.DB, folder string, t table, logID int) error {
	draft, err := filepath.Abs(filepath.Join(folder, "."+rand.Text()+".tmp"))
	if err == nil {
		err = os.MkdirAll(folder, 0o777)
	}
	if err != nil {
		return err
	}
	err = db.Exec(ctx, fmt.Sprintf("COPY (SELECT %s FROM %s WHERE #1 = %d) TO %s (FORMAT parquet, COMPRESSION zstd)", t.columns, t.from, logID, sqltext.String(draft)))
	if err == nil {
		return os.Rename(draft, filepath.Join(folder, "data.parquet"))
	}
	_ = os.Remove(draft) // there may be none
	return lang.Errorf("%s: %s", folder, duck.Explain(err))
}

func loadVerdicts(ctx context.Context, db *duck.DB, report *rules.Report) error {
	w, err := db.NewWriter(ctx)
	if err != nil {
		return err
	}
	defer w.Close()
	err = w.Exec(ctx, `CREATE TABLE verdicts (log_id INTEGER, session INTEGER, rule VARCHAR, verdict VARCHAR,
		judged INTEGER, bad INTEGER, excused INTEGER, worst DOUBLE, "limit" DOUBLE, margin DOUBLE, unit VARCHAR)`)
	return errors.Join(err, w.Insert(duck.Table{Name: "verdicts"}, func(a *duck.Appender) error {
		for _, r := range report.Results {
			a.Int(r.LogID)
			a.Int(r.Session)
			a.Text(r.Rule)
			a.Text(string(r.Verdict))
			a.Int(r.Judged)
			a.Int(r.Bad)
			a.Int(r.Excused)
			for _, x := range []*float64{r.Worst, r.Limit, r.Margin} {
				if x == nil {
					a.Null()
				} else {
					a.Float(*x)
				}
			}
			a.TextOrNull(r.Unit)
			if err := a.EndRow(); err != nil {
				return err
			}
		}
		return nil
	}))
}
