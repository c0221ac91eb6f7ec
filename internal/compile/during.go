package compile

import (
	"context"
	"strings"

	"tracecheck/internal/sqltext"
	"tracecheck/internal/yamlmap"
)

// lookup is how lines find their episode. Each way uses hash joins, and sorts nothing.
type lookup int

const (
	undecided lookup = iota
	noEpisodes
	// direct holds a line against each episode of its series.
	direct
	// slotted is for series with many episodes, where direct would be
	// quadratic. A series' lines are cut into as many slots as it has episodes,
	// and an episode is listed under each slot that it touches: about two rows for each.
	slotted
)

const mostForDirect = 16

// index decides an episode's lookup, and builds what that needs.
func (c *Compiler) index(ctx context.Context, episode *relation, at yamlmap.Pos) bool {
	episode.mutex.Lock()
	defer episode.mutex.Unlock()
	if episode.lookup != undecided {
		return true
	}
	var most int
	err := c.schema.Each(ctx, episode.fill("SELECT coalesce(max(n), 0) FROM (SELECT count(*) AS n FROM {episode} GROUP BY {by})"), nil, &most)
	chosen := direct
	if err == nil && most > mostForDirect {
		chosen, err = slotted, c.schema.Exec(ctx, episode.fill(slotsSQL))
	} else if most == 0 && !c.strict {
		chosen = noEpisodes
	}
	if err != nil {
		c.report(ctx, at, err)
		return false
	}
	episode.lookup = chosen
	return true
}

const slotsSQL = `
CREATE TABLE {slots} AS
SELECT {by}, first_line, last_line, start_t, width, unnest(range(first_line // width, last_line // width + 1)) AS slot
FROM (SELECT {by}, first_line::INTEGER AS first_line, last_line::INTEGER AS last_line, start_t,
		((max(last_line) OVER k - min(first_line) OVER k) // count(*) OVER k + 1)::INTEGER AS width
	FROM {episode} WHERE first_line <= last_line WINDOW k AS (PARTITION BY {by}));
CREATE TABLE {widths} AS SELECT DISTINCT {by}, width FROM {slots}`

func (r *relation) fill(sql string, more ...string) string {
	return fill(sql, append(more, "episode", r.from, "by", r.episode, "name", sqltext.Name(r.name),
		"widths", sqltext.Name("__widths_"+r.name), "slots", sqltext.Name("__slots_"+r.name))...)
}

// join is the SQL that joins the lines l to their episode e.
func (s *scope) join(episode *relation, kind string) string {
	sql := "{kind} JOIN {episode} e ON "
	switch episode.lookup {
	case noEpisodes:
		return episode.fill(sql+"false", "kind", kind)
	case slotted:
		sql = "LEFT JOIN {widths} w ON w.{by} = l.{key} {kind} JOIN {slots} e ON e.slot = l.{line} // w.width AND "
	}
	return episode.fill(sql+"e.{by} = l.{key} AND l.{line} >= e.first_line AND l.{line} <= e.last_line",
		"kind", kind, "key", s.source.col(episode.episode), "line", s.source.col("line"))
}

// withEpisodes applies during: and outside: to some rows.
func (s *scope) withEpisodes(from string) string {
	if s.outside != nil && s.outside.lookup != noEpisodes {
		from = "(SELECT l.* FROM " + from + " l " + s.join(s.outside, "ANTI") + ")"
	}
	if s.during == nil {
		return from
	}
	kept := "l.*"
	var replaced []string
	for _, column := range s.source.columns {
		if s.isAdded(column) {
			replaced = append(replaced, sqltext.Name(column.Name))
		}
	}
	if replaced != nil {
		kept += " EXCLUDE (" + strings.Join(replaced, ", ") + ")"
	}
	return s.during.fill("(SELECT {kept}, e.first_line::INTEGER AS {name}, round(l.{t} - e.start_t, 6) AS since_start FROM {from} l {join})",
		"kept", kept, "t", s.source.col("t"), "from", from, "join", s.join(s.during, ""))
}
