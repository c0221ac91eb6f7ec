package source

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"tracecheck/grammar"
	"tracecheck/internal/judge"
	"tracecheck/internal/report"
	"tracecheck/rules"
)

const (
	startPlay = "LogPlayLevel: Creating play world package: /Game/UEDPIE_0_House"
	endPlay   = "LogPlayLevel: Display: Shutting down PIE online subsystems"
	door      = "pack: door\nsignals: {door: {tag: Door, fields: {angle: angle}}}\nrules: [{id: swing, measure: angle, at_least: 10}]\n"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func save(t testing.TB, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	must(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

// stamped gives messages a frame each, at 60 frames a second, from a frame on.
func stamped(frame int, messages ...string) string {
	var log strings.Builder
	for i, message := range messages {
		at := time.Date(2026, 8, 10, 5, 0, 0, 0, time.UTC).Add(time.Duration(frame+i) * time.Second / 60)
		fmt.Fprintf(&log, "[%s:%03d][%3d]%s\n", at.Format("2006.01.02-15.04.05"), at.Nanosecond()/1e6, (frame+i)%1000, message)
	}
	return log.String()
}

func byDoor(t testing.TB) judge.Settings {
	return judge.Settings{Rules: []string{save(t, "door.yaml", door)}, Lang: "en"}
}

func load(t testing.TB, settings judge.Settings, log string) (*Catalog, *Lines) {
	t.Helper()
	s := &Source{Args: []string{save(t, "Game.log", log)}, Settings: settings}
	t.Cleanup(s.Close)
	c, err := s.Load(t.Context(), true)
	must(t, err)
	t.Cleanup(c.Close)
	lines, err := c.Lines(t.Context(), c.Newest[0])
	must(t, err)
	return c, lines
}

func TestLinesAreDescribedFilteredAndFound(t *testing.T) {
	c, lines := load(t, byDoor(t), stamped(0, startPlay, "LogTemp: [Door][Server] BP_Door_C_1 angle 40", "LogTemp: Warning: [Door][Client] BP_Door_C_1 angle 4",
		"LogTemp: [Door] angle 1,250", "LogFoo: Error: jammed", endPlay))
	if k := lines.Kind(3); k.Source() != "[Door]" || k.Verbosity != "Warning" || k.Side != grammar.Client || k.Actor != "BP_Door_C_1" || k.Session != 1 {
		t.Errorf("line 3 is %+v", k)
	}
	for line, want := range map[int][]rules.Verdict{2: nil, 3: {rules.Fail}, 4: {rules.Untested}} {
		var got []rules.Verdict
		for _, f := range lines.Failures(line) {
			got = append(got, f.Verdict)
		}
		if !slices.Equal(got, want) {
			t.Errorf("line %d has the failures %v, want %v", line, got, want)
		}
	}
	for _, filter := range []struct {
		Filter
		want []int32
	}{
		{Filter{{Facet: ByTag, Value: "[Door]"}}, []int32{2, 3, 4}},
		{Filter{{Facet: ByTag, Value: "LogTemp"}, {Facet: BySide, Value: "client", Hide: true}}, []int32{2, 4}},
		{Filter{{Facet: ByVerbosity, Value: "Error"}, {Facet: ByVerbosity, Value: "Warning"}}, []int32{3, 5}},
		{Filter{{Facet: ByText, Value: `ANGLE 4\b|jam`}}, []int32{3, 5}},
	} {
		if got, err := lines.Select(t.Context(), filter.Filter); err != nil || !slices.Equal(got, filter.want) {
			t.Errorf("%v selects %v, want %v; %v", filter.Filter, got, filter.want, err)
		}
	}
	if text, err := c.Text(t.Context(), c.Newest[0], 5); err != nil || !strings.HasSuffix(text, "]LogFoo: Error: jammed") {
		t.Errorf("line 5 is %q; %v", text, err)
	}
}

func TestALinesTimeIsOnTheClockOfItsSession(t *testing.T) {
	c, lines := load(t, byDoor(t), stamped(0, startPlay, "LogWorld: Bringing World /Game/UEDPIE_0_House.House up for play (max tick rate 60) at 2026.08.10-14.00.00")+
		stamped(90, "LogTemp: [Door] angle 40"))
	session, _ := c.Newest[0].Session(report.Part{Session: 1})
	if got := session.Played.Format("15:04:05 ") + lines.Time(3); got != "14:00:00 14:00:01.50" {
		t.Errorf("the session and its line are at %s", got)
	}
	if _, lines = load(t, byDoor(t), "[0012.50][  1]LogTemp: [Door] angle 40\n"); lines.Time(1) != "12.50s" {
		t.Errorf("a line with no date is at %s", lines.Time(1))
	}
}

func TestLargeLogsShowBeforeTheyAreJudged(t *testing.T) {
	log := startPlay + "\n" + strings.Repeat("LogFoo: "+strings.Repeat("x", 1<<16)+"\n", 260) + "LogTemp: [Door] angle 4\n"
	from := &Source{Args: []string{save(t, "a.log", log)}, Settings: byDoor(t)}
	defer from.Close()
	for _, unjudged := range []bool{true, false} {
		c, err := from.Load(t.Context(), true)
		must(t, err)
		defer c.Close()
		text, err := c.Text(t.Context(), c.Newest[0], 262)
		if err != nil || c.Unjudged != unjudged || (len(c.Results) == 0) != unjudged || text != "LogTemp: [Door] angle 4" {
			t.Errorf("unjudged: %v, with %d results and the line %q; %v", c.Unjudged, len(c.Results), text, err)
		}
	}
}
