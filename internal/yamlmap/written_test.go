package yamlmap

import (
	"strings"
	"testing"
)

func TestAValueThatYAMLWouldChangeIsAnError(t *testing.T) {
	for text, want := range map[string]string{
		"sql: ! (v > 1)":                       "a.yaml:1:6: YAML takes a leading !",
		"sql: !done":                           "YAML takes a leading !",
		"sql: !!done":                          "YAML takes a leading !",
		"{text: 한글, sql: ! (v > 1)}":           "YAML takes a leading !",
		"sql: &first ! (v > 1)":                "YAML takes a leading !",
		"sql: v > 0 -- forward\n  AND v < 9":   "inside its comment",
		"sql: >-\n  v > 0 -- forward\n  AND v": "inside its comment",
		"sql: \"v > 0 -- forward\n  AND v\"":   "inside its comment",
		"must: Wave #3 started":                "takes the # in must",
		"must:\n  - ok\n  - Round # 3":         "a.yaml:3:5: YAML takes the #",
		"must: #1 won":                         "takes the # in must",
		"must: 'Wave #3'":                      "",
		"must: Wave started # at once":         "",
		"must: # what the game prints\n  - ok": "",
		"text: slow #3":                        "",
		"sql: v != 1":                          "",
		"sql: '! is text'":                     "",
		"sql: !!str 5":                         "",
		"sql: v > 0 -- it's forward":           "",
		"sql: v > 0\n  AND v < 9 -- last":      "",
		"sql: |\n  v > 0 -- forward\n  AND v":  "",
		"sql: v = '--'\n  AND w":               "",
		"text: slow -- and\n  long":            "",
	} {
		var into struct {
			SQL  Scalar   `key:"sql"`
			Text string   `key:"text"`
			Must []string `key:"must" verbatim:"yes"`
		}
		problems, _ := Decode("a.yaml", text, &into)
		if got := problems.Error(); !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
