package compile

import (
	"context"
	"fmt"
	"slices"

	"tracecheck/internal/pack"
	"tracecheck/internal/sqltext"
)

// test compiles the one test of a check. It reports false if the check has none, which the loader has said.
func (k *checker) test(ctx context.Context) (test, bool) {
	switch spec := k.spec; {
	case spec.Per.Given():
		return k.rate(ctx), true
	case spec.Measure.Given():
		return k.bounds(ctx), true
	case spec.Always.Given():
		return k.condition(ctx, spec.Always, true), true
	case spec.Never.Given():
		return k.condition(ctx, spec.Never, false), true
	case spec.AtLeastOnce.Given():
		return k.atLeastOnce(ctx), true
	case spec.FollowedBy != nil:
		return k.followedBy(ctx)
	case spec.Agree != nil:
		return k.agreement(ctx), true
	}
	return test{}, false
}

func unmeasured(bad string, reads ...pack.Scalar) test {
	return test{bad: bad, value: "NULL", bound: "NULL", margin: "NULL", reads: reads}
}

func rounded(sql string) string { return "round((" + sql + ")::DOUBLE, 6)" }

func measured(value, bound, margin string, reads ...pack.Scalar) test {
	margin = rounded(margin)
	return test{bad: "(NOT isfinite(" + value + "::DOUBLE) OR " + margin + " < 0)", value: rounded(value), bound: bound, margin: margin, reads: reads}
}

// limit compiles a bound, which may be written as a time.
func (k *checker) limit(ctx context.Context, s pack.Scalar) string {
	if x, ok := pack.ParseQuantity(s.Text); ok || !s.Given() {
		return sqltext.Number(x)
	}
	return k.expression(ctx, s, number)
}

func (k *checker) bounds(ctx context.Context) test {
	b := k.spec.Bounds
	value := k.expression(ctx, b.Measure, number)
	reads := []pack.Scalar{b.Measure, b.AtMost, b.AtLeast, b.Equals, b.Within}
	high, low := k.limit(ctx, b.AtMost), k.limit(ctx, b.AtLeast)
	above, below := high+" - "+value, value+" - "+low
	switch {
	case b.Equals.Given():
		off, within := "abs("+value+" - "+k.limit(ctx, b.Equals)+")", k.limit(ctx, b.Within)
		return measured(off, within, within+" - "+off, reads...)
	case !b.AtLeast.Given():
		return measured(value, high, above, reads...)
	case !b.AtMost.Given():
		return measured(value, low, below, reads...)
	}
	nearer := func(ifHigh, ifLow string) string {
		return fmt.Sprintf("CASE WHEN %s < %s THEN %s WHEN %[1]s >= %[2]s THEN %[4]s END", above, below, ifHigh, ifLow)
	}
	return measured(value, nearer(high, low), nearer(above, below), reads...)
}

var negations = map[string]string{"<": ">=", "<=": ">", ">": "<=", ">=": "<", "<>": "=", "!=": "="}

// condition compiles always: or never:. One comparison of numbers also gives a value and a margin.
func (k *checker) condition(ctx context.Context, s pack.Scalar, mustHold bool) test {
	before := len(k.problems)
	holds := k.expression(ctx, s, condition)
	if !mustHold {
		holds = "NOT " + holds
	}
	t := unmeasured("(NOT ("+holds+"))", s)
	if len(k.problems) > before {
		return t
	}
	left, operator, right, ok := k.tokens(s).Comparison()
	if !mustHold {
		operator = negations[operator]
	}
	if !ok || operator == "" || operator == "<>" || operator == "!=" || !k.isNumber(ctx, left) || !k.isNumber(ctx, right) {
		return t
	}
	value, bound := k.compile(ctx, s, left, anything), k.compile(ctx, s, right, anything)
	margin := map[byte]string{'<': bound + " - " + value, '>': value + " - " + bound, '=': "-abs(" + value + " - " + bound + ")"}[operator[0]]
	t.value, t.bound, t.margin = rounded(value), rounded(bound), rounded(margin)
	if operator[0] == '=' && slices.ContainsFunc(right, func(t sqltext.Token) bool { return t.Identifier() != "" }) {
		t.value, t.bound = "(-"+t.margin+")", "0" // two values that move: what matters is how far apart they are
	}
	t.bad = "(" + t.bad + " OR NOT isfinite(" + value + "::DOUBLE))"
	return t
}

func (k *checker) isNumber(ctx context.Context, tokens sqltext.Tokens) bool {
	if slices.ContainsFunc(tokens, func(t sqltext.Token) bool { return t.Kind == sqltext.Literal }) {
		return false
	}
	column, err := k.typeOf(ctx, k.quoteColumns(tokens))
	return err == nil && column.IsNumber()
}

// rate gives each line the total of the fullest window that holds it, so that a whole burst is bad.
func (k *checker) rate(ctx context.Context) test {
	k.needTime()
	t := unmeasured("NULL", k.spec.Measure)
	t.value, t.bound = "1", k.limit(ctx, k.spec.AtMost)
	if k.spec.Measure.Given() {
		t.value = k.expression(ctx, k.spec.Measure, number)
	}
	reach := fmt.Sprint(max(int64(k.quantity(k.spec.Per)*1e6+0.5)-1, 0))
	t.across = func(rows string) string {
		return fill(`
			SELECT * REPLACE (__most > __bound AS __bad, __most AS __value, __bound - __most AS __margin)
			FROM (SELECT *, round(max(__ahead) OVER (PARTITION BY __group ORDER BY __us RANGE {reach} PRECEDING), 6) AS __most
				FROM (SELECT *, sum(__value) FILTER (__excuse IS NULL AND NOT __early)
						OVER (PARTITION BY __group ORDER BY __us RANGE BETWEEN CURRENT ROW AND {reach} FOLLOWING) AS __ahead
					FROM (SELECT *, round(__t * 1e6)::BIGINT AS __us FROM ({rows}))))`, "rows", rows, "reach", reach)
	}
	return t
}

// atLeastOnce keeps the lines that meet the condition. A session that tests
// the rule and has none gets one bad row, at its last line.
func (k *checker) atLeastOnce(ctx context.Context) test {
	t := unmeasured("(NOT "+k.expression(ctx, k.spec.AtLeastOnce, condition)+")", k.spec.AtLeastOnce)
	t.across = func(rows string) string {
		tested := "SELECT __log_id, __session, max(__line) AS __line FROM judged WHERE __bad IS NOT NULL GROUP BY ALL"
		if k.rule.Coverage != "" {
			tested = fill(`SELECT DISTINCT log_id AS __log_id, session AS __session, s.last_line AS __line
				FROM ({coverage}) JOIN judged_sessions s USING (log_id, session) WHERE span >= {span}`,
				"coverage", k.rule.Coverage, "span", sqltext.Number(k.rule.NeedsSpan))
		}
		return fill(`
			WITH judged AS (FROM ({rows}) WHERE __excuse IS NULL AND NOT __early), met AS (FROM judged WHERE NOT __bad OR __broken)
			FROM met UNION ALL BY NAME
			SELECT *, true AS __bad, false AS __early, false AS __broken, {hint} AS __hint FROM ({tested}) ANTI JOIN met USING (__log_id, __session)`,
			"rows", rows, "tested", tested, "hint", k.rule.reason(k.spec.Hint))
	}
	return t
}

var endsTooSoon = text("the session ends too soon to tell")

func (k *checker) followedBy(ctx context.Context) (test, bool) {
	spec := k.spec.FollowedBy
	selection := pack.Selection{Of: spec.Of, Where: spec.Where, By: k.selection.By}
	if !spec.Of.Given() {
		selection.Of = k.selection.Of
	}
	later := k.Compiler.scope(ctx, selection, spec.At)
	if later == nil || !k.require(later.source, spec.At, "followed_by:", "series", "line", "t") {
		return test{}, false
	}
	k.needTime()
	k.lateExcuse("__bad IS NULL", endsTooSoon)
	t := unmeasured("NULL")
	t.bound = k.seconds(spec.Within)
	t.across = func(rows string) string {
		return fill(`
			SELECT * REPLACE (
				CASE WHEN __wait IS NOT NULL THEN __wait > __bound WHEN __left > __bound THEN true END AS __bad,
				__wait AS __value, round(__bound - __wait, 6) AS __margin)
			FROM (SELECT a.*, round(b.t - a.__t, 6) AS __wait, round(s.end_t - a.__t, 6) AS __left
				FROM ({rows}) a
				ASOF LEFT JOIN (SELECT {group} AS g, {line} AS line, {t} AS t FROM {later}) b ON b.g = a.__group AND b.line > a.__line
				LEFT JOIN judged_sessions s ON s.log_id = a.__log_id AND s.session = a.__session)`,
			"rows", rows, "group", later.group, "line", later.source.col("line"), "t", later.source.col("t"), "later", later.from())
	}
	return t, true
}

var noServerLine = text("no server line pairs with it")

// agreement holds each client line against the range of the server's values
// around that time, or else the server's last value. A server line is kept
// only if it is not finite.
func (k *checker) agreement(ctx context.Context) test {
	spec := k.spec.Agree
	k.needTime()
	k.require(k.source, spec.At, "agree:", "side", "run")
	delay := 0.5
	if spec.Delay.Given() {
		delay = k.quantity(spec.Delay)
	}
	k.columns = append(k.columns, k.expression(ctx, spec.PairBy, anything)+" AS __pair", isSide(k.source, "server")+" AS __server")
	k.lateExcuse("__low IS NULL", noServerLine)
	t := unmeasured("NULL", spec.Value)
	t.value, t.bound = k.expression(ctx, spec.Value, number), k.limit(ctx, spec.Within)
	t.across = func(rows string) string {
		return fill(`
			SELECT * REPLACE (__off > __bound AS __bad, __off AS __value, round(__bound - __off, 6) AS __margin)
			FROM (SELECT *, CASE WHEN __value IS NOT NULL AND __low IS NOT NULL THEN round(greatest(__low - __value, __value - __high, 0), 6) END AS __off
				FROM (SELECT *, coalesce(min(__theirs) OVER near, last_value(__theirs IGNORE NULLS) OVER earlier) AS __low,
						coalesce(max(__theirs) OVER near, last_value(__theirs IGNORE NULLS) OVER earlier) AS __high
					FROM (SELECT *, round(__t * 1e6)::BIGINT AS __us, CASE WHEN __server AND __pair IS NOT NULL THEN __value END AS __theirs FROM ({rows}))
					WINDOW near AS (PARTITION BY __run, __pair ORDER BY __us RANGE BETWEEN {delay} PRECEDING AND {delay} FOLLOWING),
						earlier AS (PARTITION BY __run, __pair ORDER BY __line ROWS UNBOUNDED PRECEDING)))
			WHERE NOT __server OR __broken`, "rows", rows, "delay", fmt.Sprint(int64(delay*1e6+0.5)))
	}
	return t
}
