package compile

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"tracecheck/internal/lang"
	"tracecheck/internal/pack"
)

// Status is what a rule made of one thing that it looked at.
type Status int

// The statuses, as the findings' status column has them.
const (
	OK Status = iota
	Bad
	Excused
)

// Rule is a compiled rule.
type Rule struct {
	Spec *pack.Rule
	// Findings is a SELECT with the columns log_id, session, line, series, t,
	// mark, status, why, site, value, bound and margin. A line may have several
	// rows: a bad one then counts, or else an ok one. margin is the room left
	// before bound, and minus infinity where a field is not finite.
	Findings string
	// Reasons are what why counts from 0: the hint of a bad row, or the excuse of an excused one.
	Reasons []pack.Text
	// Blind marks the excuses that mean "could not be judged", not "is fine".
	Blind map[int]bool
	// Coverage is a SELECT with the columns log_id, session, mark, lines, span
	// (the longest stretch, in seconds) and marked_span (the longest under the
	// mark). It is "" if any judged line is coverage.
	Coverage string
	// NeedsSpan is how long a stretch must be.
	NeedsSpan float64
	// Notes has the SQL condition of each of the rule's notes, over NoteColumns.
	Notes []string
}

// Rule compiles a rule, and builds the tables that it reads.
func (c *Compiler) Rule(ctx context.Context, spec *pack.Rule) (*Rule, error) {
	own := &Compiler{shared: c.shared}
	r := own.rule(ctx, spec)
	if err := context.Cause(ctx); err != nil {
		return nil, lang.Errorf("%s: rule %s: %w", spec.At, spec.ID.Text, err)
	}
	return r, own.err()
}

func (c *Compiler) rule(ctx context.Context, spec *pack.Rule) *Rule {
	r := &Rule{Spec: spec, Blind: map[int]bool{}}
	if spec.TestedWhen != nil {
		r.Coverage, r.NeedsSpan = c.coverage(ctx, spec), c.quantity(spec.TestedWhen.Spans)
	}
	var checks []string
	for _, check := range spec.AllChecks() {
		before := len(c.problems)
		if sql := c.check(ctx, r, &check); sql != "" && len(c.problems) == before {
			c.try(ctx, check.At, sql)
			checks = append(checks, "("+sql+")")
		}
	}
	r.Findings = strings.Join(checks, "\nUNION ALL\n")
	for _, note := range spec.Notes {
		r.Notes = append(r.Notes, c.noteCondition(ctx, note))
	}
	c.verifyPlaceholders(slices.Concat(r.Reasons, []pack.Text{spec.Title, spec.ToTest}), spec.Notes)
	return r
}

// reason returns the why of a text.
func (r *Rule) reason(text pack.Text) string {
	i := slices.Index(r.Reasons, text)
	if i < 0 {
		i, r.Reasons = len(r.Reasons), append(r.Reasons, text)
	}
	r.Blind[i] = text == noValue || text == noTime || text == noServerLine || text == endsTooSoon
	return fmt.Sprint(i)
}

func (c *Compiler) coverage(ctx context.Context, rule *pack.Rule) string {
	spec, before := *rule.TestedWhen, len(c.problems)
	if !spec.Of.Given() {
		spec.Of = rule.Of
	}
	s := c.scope(ctx, spec.Selection, spec.At)
	if s == nil || !c.require(s.source, spec.At, "tested_when:", "log_id", "session") {
		return ""
	}
	each, all, start, end := "NULL", "true", s.source.col("t"), s.source.col("t")
	switch {
	case spec.Each.Given():
		each = s.expression(ctx, spec.Each, anything)
	case s.during != nil:
		each = s.rows.col(s.during.name)
	case s.source.has("start_t") && s.source.has("end_t"): // each row is a stretch by itself
		each, start, end = "start_t", "start_t", "end_t"
	}
	if spec.All.Given() {
		all = s.expression(ctx, spec.All, condition)
	}
	if spec.Spans.Given() && start == "NULL" {
		c.require(s.source, spec.Spans.At, "spans:", "t")
	}
	sql := fill(coverageSQL, "log_id", s.source.col("log_id"), "session", s.source.col("session"), "mark", s.source.col("mark"),
		"group", s.group, "each", each, "all", all, "start", start, "end", end, "from", s.from(s.settled()))
	if len(c.problems) > before {
		return ""
	}
	c.try(ctx, spec.At, sql)
	return sql
}

const coverageSQL = `
SELECT log_id, session, mark, sum(lines)::BIGINT AS lines, coalesce(max(span), 0) AS span, coalesce(max(round(t1 - t0, 6)), 0) AS marked_span
FROM (
	SELECT *, round(max(t1) OVER w - min(t0) OVER w, 6) AS span
	FROM (
		SELECT __log AS log_id, __session AS session, __mark AS mark, __group, __each,
			count(*) AS lines, min(__start) AS t0, max(__end) AS t1, bool_and(__all) AS holds
		FROM (SELECT {log_id} AS __log, {session} AS __session, {mark}::VARCHAR AS __mark, {group} AS __group, {each} AS __each,
			{start}::DOUBLE AS __start, {end}::DOUBLE AS __end, coalesce({all}, false) AS __all FROM {from})
		GROUP BY ALL)
	WINDOW w AS (PARTITION BY log_id, session, __group, __each) QUALIFY bool_and(holds) OVER w)
GROUP BY ALL`
