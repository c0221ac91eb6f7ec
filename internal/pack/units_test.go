package pack

import (
	"fmt"
	"testing"

	"tracecheck/internal/sqltext"
)

func TestWhichNamesMustShareAUnit(t *testing.T) {
	p, err := Parse("a.yaml", []byte("{pack: a, params: {quick: 200ms}, signals: {s: {tag: S}}, values: {loop: loop + c}}"))
	if err != nil {
		t.Fatal(err)
	}
	for sql, want := range map[string]string{
		"a <= b AND c > 1":                       "[[a b]]",
		"a BETWEEN b AND c":                      "[[a b c]]",
		"abs(a - previous(a)) <= greatest(b, 1)": "[[a a] [a b]]",
		"a <= b * 1.5":                           "[[a b]]",
		"a * 1000 <= b":                          "[]",
		"a / b <= c":                             "[]",
		"a <= $quick":                            "[[a <time>]]",
		"since(a > 0) <= b":                      "[[<seconds> b]]",
		"if(a > 0, b, c) < 2s":                   "[[b c <time>]]",
		"loop < 1":                               "[[loop c] [c loop]]",
		"hash(a, b) = c":                         "[]",
		"[a, b] = previous([a, b])":              "[]",
		"arg_max(a, t) > 1":                      "[]",
		"WITH x AS (SELECT a, b FROM s) SELECT sum(a) OVER (PARTITION BY b ORDER BY c) FROM x JOIN y USING (a, c) WHERE a > 0 ORDER BY b": "[]",
	} {
		if got := fmt.Sprint(p.AlikeIn(sqltext.Split(sql))); got != want {
			t.Errorf("%s: got %s, want %s", sql, got, want)
		}
	}
}
