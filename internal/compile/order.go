package compile

import (
	"fmt"

	"tracecheck/internal/lang"
	"tracecheck/internal/pack"
)

// orderTest compiles a test that holds a line against other lines.
func (k *checker) orderTest() (test, bool) {
	switch spec := k.spec; {
	case spec.FollowedBy != nil:
		return k.followedBy()
	case spec.Agree != nil:
		return k.agreement(), true
	}
	return test{}, false
}

var endsTooSoon = blind{lang.Messagef("the session ends too soon to tell")}

func (k *checker) followedBy() (test, bool) {
	spec := k.spec.FollowedBy
	selection := pack.Selection{Of: spec.Of, Where: spec.Where, By: k.selection.By}
	if !spec.Of.Given() {
		selection.Of = k.selection.Of
	}
	later := k.compiler.scope(selection, spec.At)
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

var noServerLine = blind{lang.Messagef("no server line pairs with it")}

// agreement holds each client line against the range of the server's values
// around that time, or else the server's last value. A server line is kept
// only if it is not finite.
func (k *checker) agreement() test {
	spec := k.spec.Agree
	k.needTime()
	k.require(k.source, spec.At, "agree:", "side", "run")
	delay := 0.5
	if spec.Delay.Given() {
		delay = k.quantity(spec.Delay)
	}
	k.columns = append(k.columns, k.expression(spec.PairBy, anything)+" AS __pair", isSide(k.source, "server")+" AS __server")
	k.lateExcuse("__low IS NULL", noServerLine)
	t := unmeasured("NULL", spec.Value)
	t.value, t.bound = k.expression(spec.Value, number), k.limit(spec.Within)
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
