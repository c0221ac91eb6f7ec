package term

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestLine(t *testing.T) {
	if got, want := Safe(" ::error::a\x1b[2J\n##[x]\u009b\xff 올림"), " : :error::a␛[2J␊## [x]\uFFFD\uFFFD 올림"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestJSONDecodesToTheSameText(t *testing.T) {
	const text = "###[error] \u009b2J \u202e 올림"
	encoded, _ := json.Marshal(text)
	safe := SafeJSON(encoded)
	var back string
	if err := json.Unmarshal(safe, &back); err != nil || back != text || strings.Contains(string(safe), "##") || strings.ContainsAny(string(safe), "\u009b\u202e") {
		t.Errorf("%s decodes to %q, %v", safe, back, err)
	}
}
