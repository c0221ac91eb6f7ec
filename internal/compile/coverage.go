package compile

import "tracecheck/internal/pack"

// Coverage is the lines that exercise a rule.
type Coverage struct {
	// Rows is for [Coverage.Summary] to sum up.
	Rows Query
	// Spans is how long a stretch of them must be, in seconds.
	Spans float64
}

func (c *compiler) coverage(rule *pack.Rule) *Coverage {
	spec := *rule.TestedWhen
	if !spec.Of.Given() {
		spec.Of = rule.Of
	}
	return &Coverage{Spans: c.quantity(spec.Spans), Rows: c.sourcedQuery(spec.At, func() (string, []int) { return c.coveredRows(spec) })}
}

func (c *compiler) coveredRows(spec pack.Coverage) (sql string, sources []int) {
	s := c.scope(spec.Selection, spec.At)
	if s == nil || !c.require(s.source, spec.At, "tested_when:", "log_id", "session") {
		return "", nil
	}
	each, all, start, end := "NULL", "true", s.source.col("t"), s.source.col("t")
	switch {
	case spec.Each.Given():
		each = s.expression(spec.Each, anything)
	case s.during != nil:
		each = s.rows.col(s.during.name)
	case s.source.has("start_t") && s.source.has("end_t"): // each row is a stretch by itself
		each, start, end = "start_t", "start_t", "end_t"
	}
	if spec.All.Given() {
		all = s.expression(spec.All, condition)
	}
	if spec.Spans.Given() && start == "NULL" {
		c.require(s.source, spec.Spans.At, "spans:", "t")
	}
	return fill(`SELECT {log_id} AS __log, {session} AS __session, {line}::INTEGER AS __line, {mark}::VARCHAR AS __mark, {group} AS __group,
		{each} AS __each, {start}::DOUBLE AS __start, {end}::DOUBLE AS __end, coalesce({all}, false) AS __all FROM {from}`,
		"log_id", s.source.col("log_id"), "session", s.source.col("session"), "line", s.source.col("line"), "mark", s.source.col("mark"),
		"group", s.group, "each", each, "all", all, "start", start, "end", end, "from", s.from(s.settled())), s.sources()
}

// Summary sums up the covered lines by log_id, session, part, piece and mark. part and piece are
// SQL over the columns log_id and line that divides a session, the second more finely than the first.
// Beside those it has the columns lines, and the longest stretch in seconds: span within the part,
// marked_span within the part and under the mark, and piece_span within the piece.
func (c *Coverage) Summary(part, piece string) string {
	return fill(`
		SELECT log_id, session, part, piece, mark, sum(lines)::BIGINT AS lines,
			coalesce(max(span), 0) AS span, coalesce(max(marked_span), 0) AS marked_span, coalesce(max(piece_span), 0) AS piece_span
		FROM (
			SELECT *, round(max(t1) OVER w - min(t0) OVER w, 6) AS span, {finer}
			FROM (
				SELECT log_id, __session AS session, {part} AS part, {piece} AS piece, __mark AS mark, __group, __each,
					count(*) AS lines, min(__start) AS t0, max(__end) AS t1, bool_and(__all) AS holds
				FROM (SELECT *, __log AS log_id, __line AS line FROM ({rows})) GROUP BY ALL)
			WINDOW w AS (PARTITION BY log_id, session, part, __group, __each) QUALIFY bool_and(holds) OVER w)
		GROUP BY ALL`, "rows", c.Rows.SQL, "part", part, "piece", piece, "finer", finerSpans(part == piece))
}

// finerSpans spares DuckDB two windows where pieces are whole parts, as they nearly always are.
func finerSpans(piecesAreParts bool) string {
	if piecesAreParts {
		return "round(t1 - t0, 6) AS marked_span, round(max(t1) OVER w - min(t0) OVER w, 6) AS piece_span"
	}
	within := func(keys string) string {
		return fill("round(max(t1) OVER {w} - min(t0) OVER {w}, 6)", "w", "(PARTITION BY log_id, session, __group, __each, "+keys+")")
	}
	return within("part, mark") + " AS marked_span, " + within("piece") + " AS piece_span"
}
