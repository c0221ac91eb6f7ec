package compile

import "tracecheck/internal/lang"

var (
	overwritten  = blind{lang.Messagef("the server changed it again before it could arrive")}
	joinedLater  = blind{lang.Messagef("the client had not joined yet")}
	noClient     = blind{lang.Messagef("no client was there to print it")}
	arrivedLate  = lang.Messagef("The server's change reached a client too late.")
	neverArrived = lang.Messagef("The server's change never reached a client. " +
		"Check that the property is replicated, and that the actor is relevant and awake.")
)

// replication compiles reaches:. It has a finding for each change on the server and each client, on the server's line.
func (k *checker) replication() test {
	spec := k.spec.Reaches
	k.pairSides("reaches:", spec.PairBy)
	value := k.expression(spec.Value, anything)
	k.columns = append(k.columns, value+" AS __state")
	k.lateExcuse("__key IS NULL OR __state IS NULL", noValue)
	for _, excuse := range []struct {
		outcome string
		reason  blind
	}{{"overwritten", overwritten}, {"joined later", joinedLater}, {"too soon", endsTooSoon}} {
		k.lateExcuse("__outcome = '"+excuse.outcome+"'", excuse.reason)
	}
	k.lateExcuse("__outcome IS NULL", noClient)
	t := unmeasured("NULL", spec.Value)
	t.bound = k.seconds(spec.Within)
	t.across = func(rows string) string {
		hint := k.hintOr("if(__wait IS NULL, " + k.rule.reason(neverArrived) + ", " + k.rule.reason(arrivedLate) + ")")
		found := fill(reachesSQL, "stays", staysSQL, "within", t.bound, "hint", hint)
		found = k.doubting(found, "__outcome = 'unsure'", clocksDiffer)
		found = k.doubting(found, "__outcome = 'unprinted'", neverPrinted)
		found = k.doubting(found, "__outcome = 'unseen'", mayHaveLeft)
		return "WITH __rows AS MATERIALIZED (" + withMachines(rows) + ") " + k.doubting(found, "__key IN ("+sharedKeysSQL+")", twoActors)
	}
	return t
}

// reachesSQL follows each change to each client that prints its key.
//
// A client that the logs do not place is there from its first line, and is then owed the value that the server has. A change has arrived at the
// client's first line with that value, or at once if the client already has it, as one that predicts does. A change that is overwritten
// within the limit need not arrive, but it or a later one must within twice the limit, or a value that never rests could never fail.
// A key's first value may be the default, which is not sent, so missing it is only a doubt unless the client had shown another.
// A client in the server's own process that went away and came back is owed, like a late one, the value at its return.
const reachesSQL = `
	WITH known AS NOT MATERIALIZED (FROM __rows WHERE __key IS NOT NULL AND __state IS NOT NULL AND __t IS NOT NULL AND NOT __broken),
	changes AS MATERIALIZED (
		SELECT *, lag(__t) OVER key AS __previous_t, coalesce(lead(__t) OVER key, 'inf') AS __next_t
		FROM (FROM known WHERE __server QUALIFY __state IS DISTINCT FROM lag(__state) OVER (PARTITION BY __key ORDER BY __line))
		WINDOW key AS (PARTITION BY __key ORDER BY __line)),
	shown AS MATERIALIZED (SELECT __key AS key, __client AS client, __state AS state, __t AS t, __line AS line FROM known WHERE NOT __server),
	clients AS MATERIALIZED (
		SELECT __run, __client AS client, coalesce(__from, first_t, '-inf') AS came, __until AS went, __latest AS latest, coalesce(slack, 0) AS slack
		FROM ({stays}) LEFT JOIN (
			SELECT __run, __client, min(__t) AS first_t, max(__slack) AS slack FROM __rows WHERE NOT __server GROUP BY ALL) USING (__run, __client)),
	holders AS MATERIALIZED (SELECT __run, __key, __client AS client, min(__t) AS first_t FROM known WHERE NOT __server GROUP BY ALL),
	away AS MATERIALIZED (
		SELECT __key, __line, client, __until AS back, __certain
		FROM (SELECT __key, __line, __t, __log_id, __session, client
			FROM changes JOIN (SELECT DISTINCT __log AS __log_id, __session, __instance AS client FROM __absences) USING (__log_id, __session)) c
		ASOF JOIN __absences a ON a.__log = c.__log_id AND a.__session = c.__session AND a.__instance = c.client AND a.__from <= c.__t + {within}
		WHERE c.__t <= a.__until),
	owed AS (
		SELECT __key, __line, __t, __state, __previous_t, __next_t, client, first_t, came, went, latest, slack, greatest(__t, came) AS start,
			round(__next_t - greatest(__t, came), 6) > {within} AS stands, __certain IS false AS maybe_away
		FROM (SELECT * REPLACE (if(__certain, greatest(came, back), came) AS came)
			FROM changes JOIN holders USING (__run, __key) JOIN clients USING (__run, client) LEFT JOIN away USING (__key, __line, client))
		WHERE __next_t >= came AND __t <= latest),
	looked AS (
		SELECT o.*, CASE
			WHEN stands AND held.state <> o.__state AND __t - __previous_t <= {within} AND __next_t - start > 2 * {within} AND arrival.t < held.t THEN NULL
			WHEN had.state = o.__state AND coalesce(__t - __previous_t > {within}, true) THEN 0
			WHEN held.state = o.__state AND (arrival.t IS NULL OR arrival.t > held.t) THEN 0
			WHEN arrival.t <= __next_t + 2 * {within} + slack THEN round(if(arrival.t < start, 0, arrival.t - start), 6) END AS wait,
			stands OR arrival.t <= start + 2 * {within} AS counts
		FROM owed o
		ASOF LEFT JOIN shown arrival ON arrival.key = o.__key AND arrival.client = o.client AND arrival.state = o.__state AND arrival.t >= o.start - o.slack
		ASOF LEFT JOIN shown had ON had.key = o.__key AND had.client = o.client AND had.line < o.__line
		ASOF LEFT JOIN (SELECT key, client, t, arg_max(state, line) AS state FROM shown GROUP BY ALL) held
			ON held.key = o.__key AND held.client = o.client AND held.t <= round(o.start + {within}, 6)),
	outcomes AS (
		SELECT __key, __line, client, wait, CASE
			WHEN round(wait + slack, 6) <= {within} THEN if(came - __t > {within}, 'joined later', 'arrived')
			WHEN wait IS NOT NULL AND came > __t AND first_t > start + {within} - slack THEN 'joined later'
			WHEN NOT stands AND min(start + wait) FILTER (counts) OVER later - slack <= start + 2 * {within} THEN 'overwritten'
			WHEN round(wait - slack, 6) <= {within} THEN 'unsure'
			WHEN wait IS NULL AND NOT coalesce(round(latest - start - slack, 6) > if(stands, 1, 2) * {within}, false) THEN 'too soon'
			WHEN maybe_away OR wait IS NULL AND round(went - start - slack, 6) <= if(stands, 1, 2) * {within} THEN 'unseen'
			WHEN wait IS NULL AND first_t > start + {within} AND (__previous_t IS NULL OR came > __t) THEN 'unprinted'
			ELSE 'missed' END AS outcome
		FROM looked WINDOW later AS (PARTITION BY __key, client ORDER BY __line DESC)
		UNION ALL
		SELECT __key, line, client, NULL, 'unprinted'
		FROM (SELECT __run, __key, min(__line) AS line, min(__t) AS first_t, max(__t) AS last_t FROM known WHERE __server GROUP BY ALL)
		JOIN clients USING (__run) ANTI JOIN holders USING (__key, client)
		WHERE (last_t + {within} >= came OR (__run, client) NOT IN (SELECT (__run, client) FROM holders)) AND latest - greatest(first_t, came) - slack > {within})
	SELECT * REPLACE (__outcome = 'missed' AS __bad, __wait AS __value, round(__bound - __wait, 6) AS __margin, {hint} AS __hint)
	FROM (SELECT c.* REPLACE (coalesce(__site, 'Client ' || nullif(client, 0)) AS __site), outcome AS __outcome, wait AS __wait
		FROM changes c LEFT JOIN outcomes USING (__key, __line)
		UNION ALL BY NAME FROM __rows WHERE __broken OR __server AND (__key IS NULL OR __state IS NULL OR __t IS NULL))`
