package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"tracecheck/internal/compare"
	"tracecheck/internal/judge"
	"tracecheck/rules"
	"tracecheck/sim"
)

// A kind is a group of builds that share a row of the table.
type kind int

const (
	fixed kind = iota
	earlyRound
	slowFollow
	noCarryOver
	otherBug
)

// builds are the presets, and the bugs that break a row of the article's table.
// The other bugs are for optional rules, and a play may pass without testing those.
var builds = []build{
	{"fixed", fixed},
	{"round-1", earlyRound},
	{"round-2", earlyRound},
	{"round-3", earlyRound},
	{"slow-follow", slowFollow},
	{"no-carry-over", noCarryOver},
	{"no-lift", otherBug},
	{"full-block", otherBug},
	{"raw-input", otherBug},
	{"wall-lift", otherBug},
	{"slope-lift", otherBug},
}

type build struct {
	name string
	kind kind
}

// A play is one simulated log, and what check says about it.
type play struct {
	build
	style   string
	seed    uint64
	logging int // an index into throttles

	verdict rules.Verdict // Fail, Pass or Untested, as the exit code would say
	because []string      // the rules that failed, or else the required ones that did not pass
}

func (s sweep) styles() []string {
	i := slices.IndexFunc(s.scene.Settings, func(setting sim.Setting) bool { return setting.Name == "style" })
	return strings.Split(s.scene.Settings[i].Values, ", ")
}

// plays lists what to simulate. Each style has seeds of its own, so that no course is counted twice.
func (s sweep) plays() ([]play, error) {
	styles, only := s.styles(), strings.FieldsFunc(s.only, func(r rune) bool { return r == ',' })
	var onlyBuilds, onlyStyles []string
	for _, name := range only {
		switch {
		case slices.Contains(styles, name):
			onlyStyles = append(onlyStyles, name)
		case slices.ContainsFunc(builds, func(b build) bool { return b.name == name }):
			onlyBuilds = append(onlyBuilds, name)
		default:
			return nil, fmt.Errorf("-only: %q is neither a build nor a style", name)
		}
	}
	var plays []play
	for _, b := range builds {
		count := s.seeds
		if b.kind != fixed {
			count = (count + 3) / 4
		}
		for i, style := range styles {
			if onlyBuilds != nil && !slices.Contains(onlyBuilds, b.name) || onlyStyles != nil && !slices.Contains(onlyStyles, style) {
				continue
			}
			for n := range count {
				for logging := range throttles {
					plays = append(plays, play{build: b, style: style, seed: uint64(1 + i + n*len(styles)), logging: logging})
				}
			}
		}
	}
	return plays, nil
}

func (s sweep) options(p play) sim.Options {
	o := sim.Options{Scene: sceneName, With: []string{"style=" + p.style}, Seed: p.seed, FPS: s.fps, Throttle: throttles[p.logging]}
	if p.kind == earlyRound {
		// A preset has only the stairs, and could never pass without the wall and the slope.
		o.Preset, o.With = p.name, append(o.With, "terrain=all")
	} else if i := slices.IndexFunc(s.scene.Bugs, func(b sim.Bug) bool { return b.Name == p.name }); i >= 0 {
		o.Bugs, o.With = []string{p.name}, append(o.With, s.scene.Bugs[i].With...)
	}
	o.With = append(o.With, s.realSteps(25+int(p.seed%16))...)
	return o
}

// realSteps gives the settings of -steps. The furniture reaches just past three treads, which needs the lift and stays under its cap.
// So short a reach needs a steeper slope, for a lift there to show.
func (s sweep) realSteps(tread int) []string {
	if !s.steps {
		return nil
	}
	return []string{"probe=box", fmt.Sprint("tread=", tread), fmt.Sprint("reach=", tread*16/5), "slope=33"}
}

// judge gives each play its verdict. Many logs share a run, since a run's SQL costs more than a log.
func (s sweep) judge(ctx context.Context, plays []play) error {
	plan, err := judge.Prepare(ctx, judge.Settings{Rules: []string{s.pack}})
	if err != nil {
		return err
	}
	for batch := range slices.Chunk(plays, 300) {
		inputs := make([]judge.Input, len(batch))
		for i, p := range batch {
			inputs[i] = compare.Simulated(s.options(p))
		}
		report, err := plan.Report(ctx, inputs)
		switch {
		case err != nil:
			return err
		case len(report.Errors) > 0:
			return errors.New(report.Errors[0])
		case len(report.Unreadable) > 0:
			return fmt.Errorf("the pack cannot read %+v", report.Unreadable[0])
		}
		for i := range batch {
			batch[i].verdict, batch[i].because = verdictOf(report, i+1)
		}
	}
	return nil
}

func verdictOf(report *rules.Report, logID int) (rules.Verdict, []string) {
	pooled := map[string]rules.Verdict{}
	for i := range report.Results {
		if r := &report.Results[i]; r.LogID == logID {
			pooled[r.Rule] = r.Verdict.Pool(pooled[r.Rule])
		}
	}
	var failed, unmet []string
	for _, rule := range report.Rules {
		_, name, _ := strings.Cut(rule.ID, "/")
		if rule.Verdict = pooled[rule.ID]; rule.Verdict == rules.Fail {
			failed = append(failed, name)
		} else if rule.Unmet() {
			unmet = append(unmet, name)
		}
	}
	switch {
	case failed != nil:
		return rules.Fail, failed
	case unmet != nil:
		return rules.Untested, unmet
	}
	return rules.Pass, nil
}
