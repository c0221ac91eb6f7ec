package source

import (
	"os"
	"reflect"
	"slices"
	"testing"
	"time"

	"tracecheck/internal/judge"
	"tracecheck/rules"
)

// setClock moves only when it is told to.
type setClock struct {
	now  time.Time
	used time.Duration
}

func (c *setClock) Now() time.Time      { return c.now }
func (c *setClock) Used() time.Duration { return c.used }

// game writes a log while it is followed.
type game struct {
	testing.TB
	*Source
	shown     *Catalog
	frame     int
	suspected time.Time // when a rule last seemed broken
}

func follow(t testing.TB, settings judge.Settings, clock Clock, messages ...string) *game {
	log := save(t, "Game.log", "Log file open, 08/10/26 14:00:00\n"+stamped(0, messages...))
	g := &game{TB: t, Source: &Source{Args: []string{log}, Follow: true, Settings: settings, Clock: clock}, frame: len(messages)}
	must(t, g.Check(t.Context()))
	t.Cleanup(func() { g.shown.Close(); g.Close() })
	g.load()
	return g
}

func (g *game) load() {
	c, err := g.Load(g.Context(), false)
	if must(g, err); g.shown != nil {
		g.shown.Close()
	}
	g.shown = c
}

// prints appends lines and polls, as the TUI does. It reports whether the log was judged again.
func (g *game) prints(messages ...string) bool {
	file, err := os.OpenFile(g.Args[0], os.O_WRONLY|os.O_APPEND, 0)
	must(g, err)
	_, err = file.WriteString(stamped(g.frame, messages...))
	must(g, err)
	must(g, file.Close())
	g.frame += len(messages)
	before := g.shown.Report
	for again := true; again; again = g.shown.Alarmed {
		changed, err := g.Poll()
		if must(g, err); changed {
			g.load()
		}
		if len(g.shown.Suspects) > 0 {
			g.suspected = g.Clock.Now()
		}
	}
	return g.shown.Report != before
}

// longPlay follows a log that is too long for a glance to read whole, and whose judging has cost a second.
func longPlay(t *testing.T, settings judge.Settings) (*game, *setClock) {
	clock := &setClock{now: time.Now()}
	g := follow(t, settings, clock, append([]string{startPlay}, slices.Repeat([]string{"LogTemp: [Door] angle 40"}, 3*contextLines)...)...)
	clock.used += time.Second
	return g, clock
}

func TestALongLogIsJudgedAgainOnlyForNewsOrWhenItIsDue(t *testing.T) {
	g, clock := longPlay(t, byDoor(t))
	if g.prints("LogTemp: [Door] angle 41") || g.shown.Newest[0].Lines != 3*contextLines+3 {
		t.Errorf("a passing line was judged at once, or is not among the %d lines", g.shown.Newest[0].Lines)
	}
	if !g.prints("LogTemp: [Door] angle 4") || g.shown.Verdict != rules.Fail || g.suspected.IsZero() {
		t.Errorf("after a new failure, the verdict is %s", g.shown.Verdict)
	}
	if clock.used += time.Second; g.prints("LogTemp: [Door] angle 3") {
		t.Error("a failure that is shown already was judged at once")
	}
	if !g.prints(endPlay, startPlay, "LogTemp: [Door] angle 50") || g.shown.Newest[0].Sessions != 2 {
		t.Error("a new session does not show")
	}
	clock.used += time.Second / 3
	g.prints("LogTemp: [Door] angle 11")
	if clock.now = clock.now.Add(Silence - time.Second); !g.prints() {
		t.Error("the last line was never judged")
	}
	log, err := os.ReadFile(g.Args[0])
	must(t, err)
	whole, _ := load(t, g.Settings, string(log))
	for i, r := range whole.Results {
		if r.Log = g.Args[0]; !reflect.DeepEqual(r, g.shown.Results[i]) {
			t.Errorf("followed: %+v\nread at once: %+v", g.shown.Results[i], r)
		}
	}
}

func TestAFalseAlarmOfAGlanceIsNeitherShownNorRepeated(t *testing.T) {
	// The newest lines alone have too low a mean.
	settings := judge.Settings{Lang: "en"}
	settings.OneLiners.Expect = []string{"Door: avg(angle) >= 20"}
	g, clock := longPlay(t, settings)
	if !g.prints(slices.Repeat([]string{"LogTemp: [Door] angle 0"}, 2*contextLines)...) || g.shown.Verdict != rules.Pass || !g.suspected.IsZero() {
		t.Errorf("the alarm was shown or not looked into, or the verdict is %s", g.shown.Verdict)
	}
	if clock.used += time.Second; g.prints("LogTemp: [Door] angle 0") {
		t.Error("the same alarm had the log judged again")
	}
}

func TestAPlayIsRunningOnlyWhileItsFileIsWritten(t *testing.T) {
	clock := &setClock{now: time.Now().Add(time.Hour)}
	g := follow(t, judge.Settings{Rules: []string{"engine"}, Lang: "en"}, clock, startPlay)
	is := func(running bool, when string) {
		t.Helper()
		if inDoubt := slices.ContainsFunc(g.shown.Results, rules.Result.InDoubt); g.shown.Newest[0].Running != running || inDoubt == running {
			t.Errorf("%s, it is running: %v, and in doubt: %v", when, g.shown.Newest[0].Running, inDoubt)
		}
	}
	is(false, "an hour after the last line")
	g.prints("LogFoo: one")
	is(true, "after a new line")
	clock.now = clock.now.Add(Silence)
	g.prints()
	is(false, "after a silence")
}
