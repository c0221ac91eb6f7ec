package screen

import (
	"path/filepath"
	"strings"
	"testing"

	"tracecheck/sim"
	"tracecheck/tui/internal/source"
)

func TestFiltersKeepAndHide(t *testing.T) {
	u := open(t, save(t, "a.log", mixed+"LogFoo: one\nLogBar: Warning: two\n")).press("l g")
	u.press("t / LogFoo Enter + / LogBar Enter + Enter").sees("+LogFoo +LogBar", "1/2", "one", "two")
	u.press("x t / LogTemp Enter - Enter").sees("-LogTemp", "/2").seesNo("Door") // a category has its tagged lines too
	u.press("v / Warning Enter - Enter").sees("1/1", "one").press("u").sees("/2")
	u.press(`x & angle.[1-3]0|lumen Enter`).sees("/4").seesNo("95").press("! client Enter").sees("/3").seesNo("angle 20")
	u.press("! . Enter").sees("No line passes").press("x g").sees("1/7")
	u.press(`/ angle\s9\d$ Enter`).isOn("95").press("/ [lamp] Enter").isOn("lumen")
}

func TestANarrowWindowShowsTheTimeAndTheValues(t *testing.T) {
	openSample(t).press("l").isOn("✗ 81 12:10:15.00 [바닥…][서버] Chair_2 올림 +31.3 cm (필요 +37.8)|…|계단리프트")
	openSample(t).press("Enter Enter").isOn("✗ 81 12:10:15.00 6.5 cm 올림 +31.3 cm (필요 +37.8)|…|계단리프트")
}

func TestSignalsOpenOnTheGamesNumbers(t *testing.T) {
	log := startPlay + "LogTemp: Speed 1\nLogTemp: Speed 1,250\nLogTemp: Speed 3\n" + startPlay + strings.Repeat("LogWorld: World Init took 5 ms\n", 9)
	open(t, save(t, "a.log", log)).press("s").isOn("LogTemp Speed").sees("the whole log", "frame_ms", "LogWorld", "(1 … 3)", "LogTemp: Speed:")
}

func TestAJoinedPlayIsInterleaved(t *testing.T) {
	t.Parallel()
	options := sim.Defaults("stairs")
	options.Bugs, options.With = []string{"unreplicated"}, []string{"holder=remote"}
	files, err := sim.Split(options, 90e9)
	must(t, err)
	u := open(t, save(t, "server.log", string(files["server.log"])), save(t, "client.log", string(files["client.log"])))
	u.press("l").isOn("✗ client").sees("server's clock")
	var names, times []string
	for _, row := range strings.Split(u.screen(), "\n")[2:19] {
		cells := strings.Fields(strings.TrimLeft(row, ">✗? "))
		if names, times = append(names, cells[0]), append(times, cells[2]); cells[2] < times[max(len(times)-2, 0)] {
			t.Errorf("time goes back:\n%s", u.screen())
		}
	}
	if !strings.Contains(strings.Join(names, " "), "server client server") {
		t.Errorf("the files are not interleaved:\n%s", u.screen())
	}
	u.press("w").isOn("✗").seesNo("server's clock").sees("client.log:")
}

func TestDoubtsAndTypedValuesShow(t *testing.T) {
	pack := strings.Replace(door, "at_least: 10", "at_least: 10, doubt: [{when: angle > 0, en: Open it wider.}]", 1)
	log := startPlay + "Cmd: Door.Speed 3\nDoor.Speed = \"3\"\nLogTemp: [Door] angle 40\nLogTemp: [Door] angle 4\n"
	u := sit(t, &source.Source{Args: []string{save(t, "a.log", log)}, Settings: withRules(save(t, "door.yaml", pack))})
	u.sees("UNTESTED swing in doubt", "Typed by hand: Door.Speed 3").press("Enter").isOn("? in doubt: 1 line")
	u.press("Enter").isOn("? 5").sees("? in doubt", "1 in doubt", "in doubt: Open it wider.").press("Enter").isOn("? 5")
}

func TestFollowWaitsForTheFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "Game.log")
	e := game{sit(t, &source.Source{Args: []string{path}, Follow: true, Settings: withRules(save(t, "door.yaml", door))}), path}
	e.wait().sees("Waiting for")
	e.prints(startPlay + "LogTemp: [Door] angle 4\n").isOn("FAIL")
}

func TestALineThatNoPackReadsIsNotJudged(t *testing.T) {
	e := follow(t, "[2026.01.01-12.00.00:000][  0]"+startPlay+"[2026.01.01-12.00.01:000][ 60]LogTemp: [Door] angle 40\n")
	judged := e.press("l G").app.catalog.Report
	e.prints("[2026.01.01-12.00.02:500][150]LogFoo: Warning: one\n").isOn("3 12:00:02.50 LogFoo: Warning: one")
	e.prints("and more\n").isOn("4 12:00:02.50").sees("session 1").press("v Enter").sees("2/2").press("x")
	if e.app.catalog.Report != judged {
		t.Error("the log was judged again")
	}
	// The end of a session is an event only to a reader who knows that one is open.
	e.prints("[2026.01.01-12.00.03:000][180]LogPlayLevel: Display: Shutting down PIE online subsystems\n")
	if e.prints("[2026.01.01-12.00.04:000][240]LogFoo: two\n").isOn("two").sees("outside PIE"); e.app.catalog.Report == judged {
		t.Error("the end of the session was not judged")
	}
}

func TestARunningPlayIsNotCutOff(t *testing.T) {
	path := save(t, "Game.log", "Log file open, 01/01/26 12:00:00\n[2026.01.01-12.00.00:000][  0]"+startPlay)
	e := game{sit(t, &source.Source{Args: []string{path}, Follow: true, Settings: withRules("engine")}), path}
	e.isOn("● running").seesNo("doubt").seesNo("just stops")
	e.prints("[2026.01.01-12.00.03:000][180]LogPlayLevel: Display: Shutting down PIE online subsystems\n").seesNo("running")
}
