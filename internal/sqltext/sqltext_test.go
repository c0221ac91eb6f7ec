package sqltext

import (
	"strings"
	"testing"
)

var roundCases = [][2]string{
	{"a - b <= 2", "round(a-b,6)<=2"},
	{"abs(a - b) > c * 2 AND x = -1", "round(abs(a-b),6)>round(c*2,6)ANDx=-1"},
	{"NOT (a + 1 BETWEEN 1 AND 2)", "NOT(round(a+1,6)BETWEEN1AND2)"},
	{"substr(s, n + 1) = 'a - b' -- a - b < 1", "substr(s,n+1)='a-b'"},
	{"CASE WHEN a THEN 1 END - b < 2", "CASEWHENaTHEN1END-b<2"},
	{"(a - b > 1) = flag", "(round(a-b,6)>1)=flag"},
	{"time - INTERVAL 1 SECOND < x", "time-INTERVAL1SECOND<x"},
}

func TestRoundComparisons(t *testing.T) {
	for _, c := range roundCases {
		if got := strings.ReplaceAll(Split(c[0]).RoundComparisons().String(), " ", ""); got != c[1] {
			t.Errorf("%s\n got %s\nwant %s", c[0], got, c[1])
		}
	}
}

func TestCheck(t *testing.T) {
	for sql, ok := range map[string]bool{"f(a, ')')": true, "a) OR (b": false, "(a": false, "'a": false, "a; b": false} {
		if err := Split(sql).Check(); (err == nil) != ok {
			t.Errorf("%s gave %v", sql, err)
		}
	}
}

func FuzzSplit(f *testing.F) {
	for _, c := range roundCases {
		f.Add(c[0])
	}
	f.Fuzz(func(t *testing.T, sql string) {
		tokens := Split(sql)
		tokens.Comparison()
		if rounded := tokens.RoundComparisons(); tokens.Check() == nil && rounded.Check() != nil {
			t.Errorf("rounding broke %q: %s", sql, rounded)
		}
		if quoted := Split(String(sql)); len(quoted) != 1 || quoted[0].Kind != Literal {
			t.Errorf("%q is not quoted as one literal", sql)
		}
	})
}
