package sim_test

import (
	"bytes"
	"errors"
	"strings"
	"testing"
	"time"

	"tracecheck/sim"
)

func written(t *testing.T, o sim.Options) string {
	t.Helper()
	var out strings.Builder
	if err := sim.Run(&out, o); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestEverySceneIsRepeatableAndSaysItIsSimulated(t *testing.T) {
	for _, scene := range sim.Scenes() {
		o := sim.Defaults(scene.Name)
		header, body, _ := strings.Cut(written(t, o), "\n")
		if !strings.Contains(header, "simulated") {
			t.Errorf("%s starts with %q", scene.Name, header)
		}
		if written(t, o) != header+"\n"+body {
			t.Errorf("%s differs from one run to the next", scene.Name)
		}
		o.Seed++
		if strings.HasSuffix(written(t, o), body) {
			t.Errorf("%s ignores the seed", scene.Name)
		}
	}
}

func TestEveryBugAndPresetRuns(t *testing.T) {
	for _, scene := range sim.Scenes() {
		for _, bug := range scene.Bugs {
			o := sim.Defaults(scene.Name)
			o.Bugs, o.With = []string{bug.Name}, bug.With
			written(t, o)
			if !strings.HasPrefix(bug.Rule, scene.Name+"/") {
				t.Errorf("%s %s names the rule %q", scene.Name, bug.Name, bug.Rule)
			}
		}
		for _, preset := range scene.Presets {
			o := sim.Defaults(scene.Name)
			o.Preset = preset.Name
			written(t, o)
		}
	}
}

func TestBadOptionsNameTheChoicesAndWriteNothing(t *testing.T) {
	with := func(pair string) func(*sim.Options) { return func(o *sim.Options) { o.With = []string{pair} } }
	for want, spoil := range map[string]func(*sim.Options){
		`no scene "stiars": did you mean "stairs"?`:   func(o *sim.Options) { o.Scene = "stiars" },
		`did you mean "slow-follow"?`:                 func(o *sim.Options) { o.Bugs = []string{"slowfollow"} },
		"round-1, round-2, round-3":                   func(o *sim.Options) { o.Preset = "round-4" },
		"fps cannot be 0. It takes 10 to 500":         func(o *sim.Options) { o.FPS = 0 },
		"throttle cannot be -1s":                      func(o *sim.Options) { o.Throttle = -time.Second },
		`did you mean "riser"?`:                       with("risser=18"),
		`did you mean "TC.GrabV2.ClimbLiftSpeed"?`:    with("ClimbLiftSpeed=45"),
		"write riser=VALUE":                           with("riser"),
		`riser cannot be "NaN". It takes 5 to 45`:     with("riser=NaN"),
		`carriers cannot be "1.5". It takes 1 to 2`:   with("carriers=1.5"),
		`holder cannot be "". It takes local, remote`: with("holder="),
		`marks cannot be "maybe". It takes on, off`:   with("marks=maybe"),
	} {
		o := sim.Defaults("stairs")
		spoil(&o)
		var out bytes.Buffer
		if err := sim.Run(&out, o); err == nil || !strings.Contains(err.Error(), want) || out.Len() > 0 {
			t.Errorf("got %v after %d bytes, want an error with %q", err, out.Len(), want)
		}
	}
}

func TestASettingWinsOverThePresetAndACVarIsEchoed(t *testing.T) {
	o := sim.Defaults("stairs")
	o.Preset, o.With = "round-1", []string{"height=5", "tc.grabv2.floorclampmaxrise=90"}
	log := written(t, o)
	for _, want := range []string{`]TC.GrabV2.FloorClampMaxRise = "90"`, "상한 90 발상한 5.0"} {
		if !strings.Contains(log, want) {
			t.Errorf("the log lacks %q", want)
		}
	}
}

type fullDisk struct{}

var errFull = errors.New("disk full")

func (fullDisk) Write([]byte) (int, error) { return 0, errFull }

func TestAWriteErrorIsReturned(t *testing.T) {
	if err := sim.Run(fullDisk{}, sim.Defaults("stairs")); !errors.Is(err, errFull) {
		t.Errorf("got %v", err)
	}
}

func FuzzSetting(f *testing.F) {
	for _, pair := range []string{"riser=18", "walk=1e2", "=", "marks = off", "tread=0x1p5", "holder=remote\n"} {
		f.Add(pair)
	}
	f.Fuzz(func(t *testing.T, pair string) {
		o := sim.Defaults("stairs")
		o.With = []string{pair}
		var out strings.Builder
		if sim.Run(&out, o) != nil {
			return
		}
		if _, body, _ := strings.Cut(out.String(), "\n"); !strings.HasPrefix(body, "[2026") || strings.Contains(body, "NaN") {
			t.Errorf("%q spoils the log", pair)
		}
	})
}
