package compile

import (
	"cmp"
	"strings"

	"tracecheck/internal/sqltext"
	"tracecheck/internal/yamlmap"
)

// A line finds its episode by hash joins, with no sorting. Holding it against each episode of
// its series would be quadratic, so a series' lines are cut into as many slots as it has episodes,
// and an episode is listed under each slot that it touches: about two rows for each.
// One episode heads each series. Its first slot gives the width, which is cheaper than DISTINCT.
const slotsSQL = `
SELECT *, unnest(range(low // width, high // width + 1)) AS slot
FROM (SELECT *, (max(high) OVER k - min(low) OVER k) // count(*) OVER k + 1 AS width, row_number() OVER k = 1 AS heads
	FROM (SELECT {by}, first_line::INTEGER AS first_line, start_t, {low} AS low, {high} AS high FROM {episode})
	WHERE low <= high WINDOW k AS (PARTITION BY {by}))`

// place is where something lies among such episodes, given its line and its time.
func (r *relation) place(line, t string) string {
	if r.timed {
		return "(" + t + " * 1e6)::BIGINT"
	}
	return line + "::BIGINT"
}

// needSlots adds the step that lists an episode under its slots.
func (c *compiler) needSlots(episode *relation, at yamlmap.Pos) {
	if episode.slotNeeds == nil {
		slots := Table{"__slots_" + episode.name,
			columns(episode.episode + " INTEGER, first_line INTEGER, start_t DOUBLE, low BIGINT, high BIGINT, width BIGINT, heads BOOLEAN, slot BIGINT")}
		query := episode.fill(slotsSQL, "low", episode.place("first_line", "start_t"), "high", episode.place("last_line", "end_t"))
		episode.slotNeeds = c.needsOf(func() { episode.slots = c.create("TABLE", slots, query, at, episode.sources...) })
	}
	c.need(episode.slotNeeds)
}

func (r *relation) fill(sql string, more ...string) string {
	return fill(sql, append(more, "episode", r.from, "by", r.episode, "name", sqltext.Name(r.name),
		"slots", sqltext.Name("__slots_"+r.name))...)
}

// join is the SQL that joins the lines l to their episode e.
func (s *scope) join(episode *relation, kind string) string {
	return episode.fill(`LEFT JOIN (SELECT {by}, width FROM {slots} WHERE heads AND slot = low // width) w ON w.{by} = l.{key}
		{kind} JOIN {slots} e ON e.slot = {place} // w.width AND e.{by} = l.{key} AND {place} >= e.low AND {place} <= e.high`,
		"kind", kind, "key", s.source.col(episode.episode), "place", episode.place("l."+s.source.col("line"), "l."+s.source.col("t")))
}

// withEpisodes applies during: and outside: to some rows.
func (s *scope) withEpisodes(from string) string {
	if s.outside != nil {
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
	return s.during.fill("(SELECT {kept}, e.first_line::INTEGER AS {name}, elapsed(e.start_t, l.{t}) AS since_start FROM {from} l {join})",
		"kept", kept, "t", cmp.Or(s.lineTime, s.source.col("t")), "from", from, "join", s.join(s.during, ""))
}
