package compile

import (
	"context"
	"slices"
	"strings"

	"tracecheck/internal/lang"
	"tracecheck/internal/pack"
	"tracecheck/internal/sqltext"
	"tracecheck/internal/yamlmap"
)

// table compiles an entry of tables:. A selection stays a subquery, and costs no memory.
func (c *Compiler) table(ctx context.Context, name string, t *pack.Table) *relation {
	if t.Select.Given() {
		return c.userSelect(ctx, name, t.Select)
	}
	before := len(c.problems)
	s := c.scope(ctx, t.Selection, t.At)
	if s == nil || len(c.problems) > before {
		return nil
	}
	columns := make([]string, len(s.rows.columns))
	for i, column := range s.rows.columns {
		columns[i] = sqltext.Name(column.Name)
	}
	return &relation{name: name, parent: s.source, columns: s.rows.columns, from: "(SELECT " + strings.Join(columns, ", ") + " FROM " + s.from(s.settled()) + ")"}
}

func (c *Compiler) userSelect(ctx context.Context, name string, text pack.Scalar) *relation {
	tokens := c.tokens(text)
	if len(tokens) == 0 || !c.makeMentioned(ctx, text, tokens) {
		return nil
	}
	r, err := c.store(ctx, name, tokens.String())
	if err != nil {
		c.explain(ctx, text, err, c.knownColumns())
	}
	return r
}

func (c *Compiler) knownColumns() []string {
	var names []string
	c.mutex.Lock()
	defer c.mutex.Unlock()
	for _, b := range c.relations {
		select {
		case <-b.done:
			if b.result != nil {
				names = append(names, b.result.columnNames()...)
			}
		default:
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// store computes a SELECT once, as a table.
func (c *Compiler) store(ctx context.Context, name, query string) (*relation, error) {
	if c.strict {
		if err := c.guard(ctx, query); err != nil {
			return nil, err
		}
	}
	r := &relation{name: name, from: sqltext.Name(name), made: true}
	var err error
	if r.columns, err = c.schema.Store(ctx, r.from, query); err != nil {
		return nil, err
	}
	return r, nil
}

// guard refuses SQL that does more than read the pack's own tables.
func (c *Compiler) guard(ctx context.Context, query string) error {
	references, err := c.schema.DB().Guard(ctx, query)
	for _, r := range references {
		if err == nil && r.Schema != "" && r.Schema != c.pack.Name.Text {
			return lang.Errorf("a pack reads only its own signals and tables, not %s.%s; declare a signal for those lines", r.Schema, r.Name)
		}
	}
	return err
}

// makeMentioned builds the relations that some SQL selects from, under their names.
func (c *Compiler) makeMentioned(ctx context.Context, text pack.Scalar, tokens sqltext.Tokens) bool {
	ok, inFrom := true, []bool{false} // by bracket depth
	var before sqltext.Token
	for _, t := range tokens {
		top := &inFrom[len(inFrom)-1]
		switch {
		case t.Kind == sqltext.Space:
			continue
		case t.Is("("):
			inFrom = append(inFrom, false)
		case t.Is(")"):
			inFrom = inFrom[:max(len(inFrom)-1, 1)]
		case t.Is("from"):
			*top = !before.Is("distinct")
		case t.Is("select"), t.Is("where"), t.Is("by"), t.Is("window"), t.Is("qualify"):
			*top = false
		case *top && (before.Is("from") || before.Is("join") || before.Is(",")):
			if name, declared := c.declared(t.Identifier()); declared {
				ok = c.make(ctx, pack.Scalar{Text: name, At: c.pack.Locate(text, name)}) && ok
			}
		}
		before = t
	}
	return ok
}

func (c *Compiler) make(ctx context.Context, name pack.Scalar) bool {
	r := c.relation(ctx, name, name.At)
	if r == nil {
		return false
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.made {
		return true
	}
	if err := c.schema.Exec(ctx, "CREATE VIEW "+sqltext.Name(r.name)+" AS FROM "+r.from); err != nil {
		c.report(ctx, name.At, err)
		return false
	}
	r.made = true
	return true
}

// try checks, in strict mode, SQL that was put together from checked fragments.
func (c *Compiler) try(ctx context.Context, at yamlmap.Pos, query string) {
	if !c.strict {
		return
	}
	err := c.guard(ctx, query)
	if err == nil {
		err = c.schema.Exec(ctx, query)
	}
	if err != nil {
		c.report(ctx, at, err)
	}
}
