package sim_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"tracecheck/sim"
)

type stampedLine struct {
	at   time.Time
	text string
}

var (
	stamped     = regexp.MustCompile(`(?m)^\[(.{19}):(\d{3})\]\[[ \d]{3}\](.*)$`)
	engineLine  = regexp.MustCompile(`^(Log(Net|World|Load|Exit|Handshake|PlayLevel):|Log file|Cmd:|Command not|\S+ = )`)
	clientsLine = regexp.MustCompile(`\[Client 1\]|\[클라\]|\*\*\* Client|CreateSavedMove|ClientCameraPosition`)
)

// linesOf reads a log, and puts its times back by skew.
func linesOf(t *testing.T, log string, skew time.Duration) (lines []stampedLine) {
	t.Helper()
	for _, m := range stamped.FindAllStringSubmatch(log, -1) {
		at, err := time.Parse("2006.01.02-15.04.05.000", m[1]+"."+m[2])
		if err != nil {
			t.Fatal(err)
		}
		lines = append(lines, stampedLine{at.Add(-skew), m[3]})
	}
	return lines
}

func split(t *testing.T, o sim.Options, skew time.Duration) (server, client []stampedLine) {
	t.Helper()
	files, err := sim.Split(o, skew)
	if err != nil || len(files) != 2 {
		t.Fatalf("%d files, %v", len(files), err)
	}
	for name, data := range files {
		if head := strings.SplitN(string(data), "\n", 3); !strings.Contains(head[0], "simulated") || !strings.HasPrefix(head[1], "Log file open, ") {
			t.Errorf("%s starts with %q", name, head[:2])
		}
	}
	return linesOf(t, string(files["server.log"]), 0), linesOf(t, string(files["client.log"]), skew)
}

func gameLines(lines []stampedLine) []stampedLine {
	return slices.DeleteFunc(slices.Clone(lines), func(l stampedLine) bool { return engineLine.MatchString(l.text) })
}

func TestEachGameLineGoesToItsOwnSideAtItsOwnTime(t *testing.T) {
	for i, o := range []sim.Options{
		{Scene: "stairs", With: []string{"holder=remote", "style=hitches"}},
		{Scene: "corrections", Bugs: []string{"server-velocity"}, With: []string{"lag=4000", "jitter=2000"}},
		{Scene: "carry", With: []string{"rounds=3"}},
		{Scene: "grab", With: []string{"laps=1"}},
		{Scene: "camera", Bugs: []string{"out-of-range"}},
		{Scene: "sprint", With: []string{"seconds=5"}},
		{Scene: "hits", With: []string{"shots=20"}},
	} {
		o.Seed, o.FPS, o.Throttle = 1, 60, 100*time.Millisecond
		var want [2][]stampedLine
		for _, line := range gameLines(linesOf(t, written(t, o), 0)) {
			if clientsLine.MatchString(line.text) {
				want[1] = append(want[1], line)
			} else {
				want[0] = append(want[0], line)
			}
		}
		server, client := split(t, o, time.Duration(i-3)*(5*time.Hour+1234*time.Millisecond))
		if len(want[0]) == 0 || !slices.Equal(gameLines(server), want[0]) || !slices.Equal(gameLines(client), want[1]) {
			t.Errorf("%s: the game's lines differ from those of the single file", o.Scene)
		}
	}
}

func TestTheTwoFilesShareAHandshakeBeforeThePlay(t *testing.T) {
	cookies := map[string]bool{}
	for seed, fps := range []int{sim.MinFPS, 60, sim.MaxFPS} {
		o := sim.Options{Scene: "sprint", With: []string{"seconds=1"}, Seed: uint64(seed), FPS: fps}
		server, client := split(t, o, -90*time.Minute)
		var last time.Time
		for _, step := range []struct {
			in    []stampedLine
			start string
		}{
			{server, "LogWorld: Bringing World /Game/Maps/Track"},
			{server, "LogHandshake: SendConnectChallenge"},
			{client, "LogHandshake: SendChallengeResponse"},
			{server, "LogHandshake: SendChallengeAck"},
			{server, "LogNet: Login request"},
			{client, "LogNet: Welcomed by server (Level: /Game/Maps/Track,"},
			{server, "LogNet: Join succeeded"},
			{client, "LogSprint"},
			{client, "Log file closed"},
		} {
			i := slices.IndexFunc(step.in, func(l stampedLine) bool { return strings.HasPrefix(l.text, step.start) })
			if i < 0 || !step.in[i].at.After(last) {
				t.Fatalf("at %d fps, %q is missing or too early", fps, step.start)
			}
			last = step.in[i].at
			if _, cookie, ok := strings.Cut(step.in[i].text, "Cookie: "); ok && len(cookie) == 60 {
				cookies[cookie] = true
			}
		}
		if len(cookies) != seed+1 {
			t.Errorf("%d plays have the cookies %v", seed+1, cookies)
		}
	}
}
