// Package compile turns a pack into SQL over its signal tables. Every rule
// becomes the same two relations: its findings, a row for each thing that it
// looked at, and its coverage, the stretches that exercised it.
package compile

import (
	"context"
	"slices"
	"strings"
	"sync"

	"tracecheck/internal/duck"
	"tracecheck/internal/lang"
	"tracecheck/internal/pack"
	"tracecheck/internal/sqltext"
	"tracecheck/internal/yamlmap"
)

// Compiler compiles one pack. It builds the pack's tables and episodes in
// DuckDB as the rules come to need them. Only Rule is safe for concurrent use.
type Compiler struct {
	*shared
	building []string
	problems yamlmap.Problems
	failure  error // of the run, not of the pack
}

// shared is what rules that are compiled side by side have in common.
type shared struct {
	pack   *pack.Pack
	schema duck.Schema
	// strict makes it try each fragment by itself, so that a mistake is
	// reported where it stands and in the pack's own words.
	strict    bool
	mutex     sync.Mutex
	relations map[string]*build // by lower-case name
}

// build is a relation that one rule makes and others may wait for.
type build struct {
	done     chan struct{}
	result   *relation // nil if it is broken
	problems yamlmap.Problems
}

// relation is something to select from.
type relation struct {
	name    string // as the pack calls it
	from    string // a table's name or a bracketed SELECT
	columns []duck.Column
	parent  *relation // what a selection selects from
	// episode is set on an episode: the column that joins it to lines.
	episode string

	mutex  sync.Mutex // for what follows
	made   bool       // it exists in DuckDB under its name
	lookup lookup
}

// New starts compiling a pack whose given tables exist in its schema.
func New(p *pack.Pack, db *duck.DB, tables map[string][]duck.Column) *Compiler {
	c := &Compiler{shared: &shared{pack: p, schema: db.In(p.Name.Text), relations: map[string]*build{}}}
	ready := make(chan struct{})
	close(ready)
	for name, columns := range tables {
		c.relations[strings.ToLower(name)] = &build{done: ready, result: &relation{name: name, from: sqltext.Name(name), columns: columns, made: true}}
	}
	return c
}

// Schema returns where the compiler's SQL must run.
func (c *Compiler) Schema() duck.Schema { return c.schema }

// Verify compiles all of a pack, and returns every mistake in its SQL. Run it
// on empty tables in a sealed database, before trusting the pack with anything else.
func (c *Compiler) Verify(ctx context.Context) (yamlmap.Problems, error) {
	c.strict = true
	for _, table := range c.pack.Tables {
		c.relation(ctx, table.Key, table.Key.At)
	}
	for _, episode := range c.pack.Episodes {
		c.relation(ctx, episode.Key, episode.Key.At)
	}
	for i := range c.pack.Rules {
		c.rule(ctx, &c.pack.Rules[i])
		c.verifyPlot(ctx, c.pack.Rules[i].Plot, c.pack.Rules[i].Of)
	}
	c.verifyPlot(ctx, c.pack.Plot, pack.Scalar{})
	for i := range c.pack.Figures {
		c.figure(ctx, &c.pack.Figures[i])
	}
	if c.pack.Compare != nil && c.pack.Plot != nil && len(c.problems) == 0 {
		c.aligned(ctx)
	}
	return c.problems, c.failure
}

func (c *Compiler) err() error {
	if c.failure != nil {
		return c.failure
	}
	return c.problems.Err()
}

// report notes that DuckDB refused the SQL made from what stands at at.
func (c *Compiler) report(ctx context.Context, at yamlmap.Pos, err error) {
	if ctx.Err() != nil {
		c.failure = lang.Errorf("%s: %w", at, context.Cause(ctx))
		return
	}
	c.problems.Addf(at, "%s", plainly(duck.Explain(err)))
}

func (c *Compiler) names() []string {
	return slices.Concat(c.pack.Signals.Keys(), c.pack.Tables.Keys(), c.pack.Episodes.Keys(),
		[]string{pack.SessionsTable, pack.CVarsTable, pack.ActorsTable})
}

func (c *Compiler) declared(name string) (string, bool) {
	names := c.names()
	i := slices.IndexFunc(names, func(n string) bool { return strings.EqualFold(n, name) })
	if i < 0 {
		return "", false
	}
	return names[i], true
}

// relation returns what a name stands for, or nil after noting a problem.
// Without a name it is the pack's only signal.
func (c *Compiler) relation(ctx context.Context, name pack.Scalar, at yamlmap.Pos) *relation {
	if !name.Given() && len(c.pack.Signals) != 1 {
		c.problems.Addf(at, "say which lines this is about with of: and one of %s", strings.Join(c.pack.Signals.Keys(), ", "))
		return nil
	} else if !name.Given() {
		name = c.pack.Signals[0].Key
	}
	key := strings.ToLower(name.Text)
	declared, ok := c.declared(key)
	if !ok {
		c.problems.Addf(name.At, "no signal, table or episode is called %q; %s", name.Text, lang.Choices(name.Text, c.names()))
		return nil
	}
	if slices.Contains(c.building, key) {
		c.problems.Addf(name.At, "%s depends on itself, through %s; break the circle", declared, strings.Join(c.building, " and "))
		return nil
	}
	return c.buildOnce(ctx, key, declared)
}

// buildOnce cannot wait for ever: rules run side by side only in a verified pack, which has no circles.
func (c *Compiler) buildOnce(ctx context.Context, key, declared string) *relation {
	c.mutex.Lock()
	b, started := c.relations[key]
	if !started {
		b = &build{done: make(chan struct{})}
		c.relations[key] = b
	}
	c.mutex.Unlock()
	if started {
		<-b.done
		for _, problem := range b.problems {
			c.problems.Addf(problem.At, "%s", problem.Message)
		}
		return b.result
	}
	defer close(b.done)
	before := len(c.problems)
	c.building = append(c.building, key)
	if table := c.pack.Tables.Get(declared); table != nil {
		b.result = c.table(ctx, declared, table)
	} else if episode := c.pack.Episodes.Get(declared); episode != nil {
		b.result = c.episode(ctx, declared, episode)
	}
	c.building, b.problems = c.building[:len(c.building)-1], slices.Clone(c.problems[before:])
	return b.result
}

// has reports whether the relation has a column, built in or not.
func (r *relation) has(name string) bool { return r.find(name) != nil }

func (r *relation) find(name string) *duck.Column {
	for i := range r.columns {
		if strings.EqualFold(r.columns[i].Name, name) {
			return &r.columns[i]
		}
	}
	return nil
}

// col returns the SQL for a built-in column, which a field may have pushed aside; NULL if it is absent.
func (r *relation) col(name string) string {
	switch {
	case r.has("_" + name):
		return sqltext.Name("_" + name)
	case r.has(name):
		return sqltext.Name(name)
	}
	return "NULL"
}

func (r *relation) columnNames() []string {
	var names []string
	for _, column := range r.columns {
		if !strings.HasPrefix(column.Name, "__") {
			names = append(names, column.Name)
		}
	}
	return names
}

// require notes the built-in columns that a relation lacks for some purpose.
func (c *Compiler) require(r *relation, at yamlmap.Pos, purpose string, names ...string) bool {
	missing := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return r.col(name) != "NULL" })
	if len(missing) > 0 {
		c.problems.Addf(at, "%s needs the columns %s, which %s lacks; add them to its SELECT", purpose, strings.Join(missing, ", "), r.name)
	}
	return len(missing) == 0
}

// seconds reads a time or a count as an SQL constant.
func (c *Compiler) seconds(s pack.Scalar) string { return sqltext.Number(c.quantity(s)) }

func (c *Compiler) quantity(s pack.Scalar) float64 {
	if !s.Given() {
		return 0
	}
	x, err := c.pack.Quantity(s.Text)
	if err != nil {
		c.problems.Addf(s.At, "%v", err)
	}
	return x
}

// fill replaces each {name} of a piece of our own SQL, in one pass.
func fill(sql string, pairs ...string) string {
	for i := 0; i < len(pairs); i += 2 {
		pairs[i] = "{" + pairs[i] + "}"
	}
	return strings.NewReplacer(pairs...).Replace(sql)
}
