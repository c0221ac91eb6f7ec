package judge

import (
	"context"
	"errors"
	"time"

	"tracecheck/internal/compile"
	"tracecheck/internal/duck"
	"tracecheck/internal/pack"
	"tracecheck/internal/signals"
	"tracecheck/internal/yamlmap"
)

// verify joins the mistakes that loading found to those in the pack's SQL.
// Built-in packs are verified by the tests instead, to save each call the time.
func verify(ctx context.Context, p *pack.Pack, loading error, timeout time.Duration) error {
	problems, _ := errors.AsType[yamlmap.Problems](loading)
	if p.Builtin || !pack.IsName(p.Name.Text) {
		return loading
	}
	inSQL, err := Verify(ctx, p, timeout)
	if err != nil && loading == nil {
		return err
	}
	if len(p.Rules) == 0 && loading == nil {
		problems.Addf(p.At, "the pack has no rules; add one under rules:")
	}
	return append(problems, inSQL...).Err()
}

// Verify compiles a pack against empty tables, and returns every mistake in its SQL.
func Verify(ctx context.Context, p *pack.Pack, timeout time.Duration) (problems yamlmap.Problems, err error) {
	db, err := duck.Open(duck.DefaultMemory)
	if err != nil {
		return nil, err
	}
	defer db.Close()
	if err := seal(ctx, db, 0); err != nil {
		return nil, err
	}
	loader := signals.NewLoader(db, []*pack.Pack{p}, func(*pack.Pack, string) bool { return true })
	defer func() { err = errors.Join(err, loader.Close()) }()
	compiler, err := newCompiler(ctx, db, loader, p, nil)
	if err != nil {
		return nil, err
	}
	found := make(chan yamlmap.Problems, 1)
	err = duck.Limit(ctx, timeAllowed(timeout, 0), func(ctx context.Context) error {
		problems, err := compiler.Verify(ctx)
		found <- problems
		return err
	})
	if err != nil {
		return nil, err
	}
	return <-found, nil
}

// seal readies a database for the packs' SQL over so many lines.
func seal(ctx context.Context, db *duck.DB, lines int) (err error) {
	if lines < smallRun {
		err = db.Exec(ctx, "SET threads = 1")
	}
	return errors.Join(err, db.DefineFunctions(ctx), db.Seal(ctx))
}

func newCompiler(ctx context.Context, db *duck.DB, loader *signals.Loader, p *pack.Pack, logs []*loadedLog) (*compile.Compiler, error) {
	tables, err := loader.Finish(ctx, p)
	if err != nil {
		return nil, err
	}
	tables[pack.SessionsTable], tables[pack.CVarsTable] = sessionColumns, cvarColumns
	return compile.New(p, db, tables), writeContext(ctx, db, p, logs)
}

// timeAllowed is how long a pack's SQL may run over so many lines.
func timeAllowed(asked time.Duration, lines int) time.Duration {
	if asked > 0 {
		return asked
	}
	return 20*time.Second + time.Duration(lines)*60*time.Microsecond
}
