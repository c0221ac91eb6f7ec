package screen

import (
	"os"
	"strings"
	"testing"

	"tracecheck/tui/internal/source"
)

const (
	startPlay = "LogPlayLevel: Creating play world package: /Game/UEDPIE_0_House\n"
	door      = `format: 1
pack: door
signals: {door: {tag: Door, fields: {angle: angle}}}
rules: [{id: swing, measure: angle, at_least: 10}]
`
)

// game writes a log while a user follows it.
type game struct {
	*user
	path string
}

func follow(t *testing.T, text string) game {
	path := save(t, "Game.log", text)
	return game{sit(t, &source.Source{Args: []string{path}, Follow: true, Settings: withRules(save(t, "door.yaml", door))}), path}
}

func (e game) prints(text string) *user {
	file, err := os.OpenFile(e.path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o666)
	must(e, err)
	_, err = file.WriteString(text)
	must(e, err)
	must(e, file.Close())
	return e.wait()
}

func TestVerdictsFollowThePlay(t *testing.T) {
	e := follow(t, "")
	e.sees("following", "UNTESTED")
	e.prints(startPlay + "LogTemp: [Door] angle 40\n").isOn("#1").sees("PASS")
	e.prints("LogTemp: [Door] angle 4").seesNo("FAIL") // half of 45
	e.prints("5\n").seesNo("FAIL").sees("3 lines")
	e.prints("LogTemp: [Door] angle 4\n").isOn("FAIL")
	e.prints(startPlay + "LogTemp: [Door] angle 50\n").isOn("#2 PASS").sees("session 2 started")
}

func TestOpenScreensFollow(t *testing.T) {
	e := follow(t, startPlay+"LogTemp: [Door] angle 40\n")
	e.press("Enter Enter").sees("PASS", "0 bad")
	e.prints("LogTemp: [Door] angle 4\n").sees("FAIL", "1 bad").press("l G")
	e.prints("LogTemp: the end\n").isOn("the end").press("g")
	e.prints("LogTemp: later\n").sees("1/5")
}

func TestEditorRestart(t *testing.T) {
	e := follow(t, startPlay+"LogTemp: [Door] angle 4\n")
	e.press("Enter Enter").sees("FAIL")
	must(t, os.Rename(e.path, e.path+".backup"))
	e.wait().sees("FAIL")
	// The new log is already longer than the old one when it is first seen.
	e.prints("Log file open\n"+startPlay+"LogTemp: [Door] angle 40\n").sees("PASS", "Game.log started afresh").seesNo("FAIL")
}

func TestABrokenPackIsShownUntilItIsMended(t *testing.T) {
	e := follow(t, startPlay+"LogTemp: [Door] angle 40\n")
	pack := e.app.source.Settings.Rules[0]
	must(t, os.WriteFile(pack, []byte(door+"oops: 1\n"), 0o600))
	e.press("r").wait().sees("out of date")
	e.prints("LogTemp: [Door] angle 41\n").sees("out of date")
	must(t, os.WriteFile(pack, []byte(strings.Replace(door, "10", "50", 1)), 0o600))
	e.wait().isOn("FAIL").seesNo("out of date")
}
