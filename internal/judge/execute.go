package judge

import (
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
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
	done  bool
	empty atomic.Bool // it is done, and its table has no rows
}

func newExecution(program *compile.Program, db *duck.DB) *execution {
	return &execution{program, db.In(program.Pack.Name.Text), make([]stepState, len(program.Steps))}
}

// prepare runs those of a query's steps that have not run. One that was stopped may be tried again.
func (x *execution) prepare(ctx context.Context, q compile.Query) error {
	q.Sources = nil
	_, err := x.prepareUnlessEmpty(ctx, q)
	return err
}

// prepareUnlessEmpty is prepare, but stops once it is known that the query has no rows. It reports whether the query is to be run.
func (x *execution) prepareUnlessEmpty(ctx context.Context, q compile.Query) (bool, error) {
	for _, i := range q.Needs {
		if err := x.step(ctx, i); err != nil {
			return false, lang.Errorf("%s: %w", x.Steps[i].At, duck.Plain(err))
		} else if x.anyIsEmpty(q.Sources) {
			return false, nil
		}
	}
	return true, nil
}

func (x *execution) anyIsEmpty(steps []int) bool {
	return slices.ContainsFunc(steps, func(i int) bool { return x.steps[i].empty.Load() })
}

func (x *execution) step(ctx context.Context, i int) error {
	state, sql := &x.steps[i], x.Steps[i].SQL
	state.Lock()
	defer state.Unlock()
	if state.done {
		return nil
	} else if x.anyIsEmpty(x.Steps[i].Sources) {
		sql = x.Steps[i].IfEmpty
	}
	rows, err := x.schema.Create(ctx, sql)
	state.done = err == nil
	state.empty.Store(state.done && rows == 0)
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
