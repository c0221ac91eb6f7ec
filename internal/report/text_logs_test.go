package report

import (
	"bytes"
	"strings"
	"testing"

	"tracecheck/ingest"
	"tracecheck/internal/judge"
	"tracecheck/internal/lang"
	"tracecheck/sim"
)

func TestTwelveCleanPlaysFitInSixteenLines(t *testing.T) {
	var play bytes.Buffer
	if err := sim.Run(&play, sim.Defaults("stairs")); err != nil {
		t.Fatal(err)
	}
	log := judge.TextLog("twelve.log", strings.Repeat(play.String(), 12))
	for _, name := range []string{"engine", "stairs"} {
		plan, err := judge.Prepare(t.Context(), judge.Settings{Rules: []string{name}})
		if err != nil {
			t.Fatal(err)
		}
		result, err := plan.Report(t.Context(), judge.Inputs([]ingest.Log{log}))
		var text strings.Builder
		if err == nil {
			err = (&Outcome{Report: result, Lang: lang.English}).render(t.Context(), &text, "text")
		}
		if err != nil || !strings.Contains(text.String(), "12 plays") || strings.Count(text.String(), "\n") > 16 {
			t.Errorf("%s: %v\n%s", name, err, text.String())
		}
	}
}
