package compile

import (
	"fmt"
	"slices"
	"strings"

	"tracecheck/internal/duck"
	"tracecheck/internal/pack"
	"tracecheck/internal/sqltext"
)

// ownedSQL gives a line once for each of its owners, in that owner's series. A line with none stays in its own.
// To find owners by time, their lines are summed up in beats as long as the reach, so a line looks at three beats.
const ownedSQL = `
WITH beats AS (
	SELECT {their_run} AS run, {their_series} AS series, floor({their_t} / {beat}) AS beat, min({their_t}) AS first_t, max({their_t}) AS last_t
	FROM {owners} GROUP BY ALL),
own AS NOT MATERIALIZED (SELECT {run} AS run, {series} AS series, {line} AS line, {t} AS t, {objects} AS objects FROM {signal}),
named AS (
	SELECT l.run, l.line, o.series
	FROM (SELECT run, line, unnest(list_append(string_split(objects, ' '), name)) AS name FROM own JOIN actors USING (run, series) WHERE {by_name}) l
	JOIN (FROM actors SEMI JOIN beats USING (series)) o USING (run, name)),
nearby AS (
	SELECT l.run, l.line, b.series
	FROM (SELECT run, line, t, floor(t / {beat}) + unnest([-1, 0, 1]) AS beat FROM own ANTI JOIN named USING (run, line) WHERE {by_time}) l
	JOIN beats b USING (run, beat) WHERE elapsed(l.t, b.first_t) <= {reach} AND elapsed(b.last_t, l.t) <= {reach})
SELECT l.* EXCLUDE ({dropped}) REPLACE (coalesce(o.series, l.{series}) AS {series})
FROM {signal} l LEFT JOIN (FROM named UNION FROM nearby) o ON o.run = l.{run} AND o.line = l.{line}`

// owned compiles belongs_to:. The result stands for the signal everywhere but in a SELECT, which reads the lines as they were loaded.
func (c *compiler) owned(name string, spec *pack.Owner) *relation {
	owners := c.relation(spec.Signal, spec.At)
	if owners == nil || !c.require(owners, spec.At, "belongs_to:", "run", "series", "t") {
		return nil
	}
	loaded := stored(c.made[slices.IndexFunc(c.made, func(t Table) bool { return t.Name == name })])
	reach := c.quantity(spec.ElseWithin)
	pairs := []string{
		"signal", loaded.from, "owners", owners.from, "by_name", fmt.Sprint(spec.By != ""), "by_time", fmt.Sprint(spec.ElseWithin.Given()),
		"reach", sqltext.Number(reach), "beat", sqltext.Number(max(reach, 0.001)),
	}
	for _, column := range []string{"run", "series", "line", "t", "objects"} {
		pairs = append(pairs, column, loaded.col(column), "their_"+column, owners.col(column))
	}
	// seq counted the lines of the old series.
	dropped := []string{loaded.col("seq")}
	if !c.pack.Mentions("objects") {
		dropped = append(dropped, loaded.col("objects"))
	}
	table := Table{"__owned_" + name, slices.DeleteFunc(slices.Clone(loaded.columns), func(column duck.Column) bool {
		return slices.Contains(dropped, sqltext.Name(column.Name))
	})}
	r := c.create("TABLE", table, fill(ownedSQL, append(pairs, "dropped", strings.Join(dropped, ", "))...), spec.At)
	r.name = name
	return r
}
