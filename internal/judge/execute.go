package judge

import (
	"context"
	"errors"
	"sync"
	"time"

	"tracecheck/internal/compile"
	"tracecheck/internal/duck"
	"tracecheck/internal/lang"
)

// smallRun is the number of lines below which one query cannot keep several
// cores busy. The rules then run side by side, on a thread each; above it they
// take turns, which also bounds memory.
const smallRun = 250_000

// tinyRun is the number of lines below which planning a query takes longer than running it.
const tinyRun = 20_000

// execution runs one program over a run's tables. It is safe for concurrent use.
type execution struct {
	*compile.Program
	schema duck.Schema
	steps  []stepState
}

type stepState struct {
	sync.Mutex
	done bool
}

func newExecution(program *compile.Program, db *duck.DB) *execution {
	return &execution{program, db.In(program.Pack.Name.Text), make([]stepState, len(program.Steps))}
}

// prepare runs those of a query's steps that have not run. One that was stopped may be tried again.
func (x *execution) prepare(ctx context.Context, q compile.Query) error {
	for _, i := range q.Needs {
		if err := x.step(ctx, i); err != nil {
			return lang.Errorf("%s: %w", x.Steps[i].At, duck.Plain(err))
		}
	}
	return nil
}

func (x *execution) step(ctx context.Context, i int) (err error) {
	state := &x.steps[i]
	state.Lock()
	defer state.Unlock()
	if !state.done {
		err = x.schema.Exec(ctx, x.Steps[i].SQL)
	}
	state.done = err == nil
	return err
}

// limit runs a pack's SQL, and stops it when its time is up.
func (r *Run) limit(ctx context.Context, queries func(context.Context) error) error {
	return duck.Limit(ctx, r.allowed, queries)
}

// timeAllowed is how long a pack's SQL may run over so many lines.
func timeAllowed(asked time.Duration, lines int) time.Duration {
	if asked > 0 {
		return asked
	}
	return 20*time.Second + time.Duration(lines)*60*time.Microsecond
}

// seal readies a database for the packs' SQL over so many lines.
func seal(ctx context.Context, db *duck.DB, lines int) (err error) {
	if lines < smallRun {
		err = db.Exec(ctx, "SET threads = 1")
	}
	if lines < tinyRun {
		err = errors.Join(err, db.PlanQuickly(ctx))
	}
	return errors.Join(err, db.DefineFunctions(ctx), db.Seal(ctx))
}
