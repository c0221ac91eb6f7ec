package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"tracecheck/internal/compare"
	"tracecheck/internal/judge"
	"tracecheck/rules"
	"tracecheck/sim"
)

// An outcome counts the runs of one sweep.
type outcome struct {
	tripped map[string]int // in which a rule failed or warned
	failed  int            // in which any rule failed
	proven  int            // in which every required rule passed and none failed
}

// A counter judges sweeps of one scene with the pack of the same name.
type counter struct {
	plan  *judge.Plan
	seeds int
	known map[string]outcome // many bugs share a course
}

func newCounter(ctx context.Context, scene string, seeds int) (*counter, error) {
	plan, err := judge.Prepare(ctx, judge.Settings{Rules: []string{scene}})
	return &counter{plan, seeds, map[string]outcome{}}, err
}

func (c *counter) count(ctx context.Context, o sim.Options) (outcome, error) {
	key := fmt.Sprint(o)
	if known, ok := c.known[key]; ok {
		return known, nil
	}
	report, err := c.plan.Report(ctx, compare.SimulatedSeeds(o, c.seeds))
	if err != nil {
		return outcome{}, err
	} else if len(report.Errors) > 0 {
		return outcome{}, errors.New(report.Errors[0])
	}
	c.known[key] = tally(report)
	return c.known[key], nil
}

func tally(report *rules.Report) outcome {
	pooled := map[int]map[string]rules.Verdict{}
	for _, log := range report.Logs {
		pooled[log.ID] = map[string]rules.Verdict{}
	}
	for _, result := range report.Results {
		pooled[result.LogID][result.Rule] = result.Verdict.Pool(pooled[result.LogID][result.Rule])
	}
	out := outcome{tripped: map[string]int{}}
	for _, log := range report.Logs {
		failed, unmet := false, log.Unreadable > 0
		for _, rule := range report.Rules {
			rule.Verdict = pooled[log.ID][rule.ID]
			failed, unmet = failed || rule.Verdict == rules.Fail, unmet || rule.Unmet()
			if rule.Verdict.Broken() {
				out.tripped[rule.ID]++
			}
		}
		if failed {
			out.failed++
		} else if !unmet {
			out.proven++
		}
	}
	return out
}

// bugTable has, for each bug, the runs in which it trips its rule, and in
// brackets those in which the same course without it fails any rule.
func (s sweep) bugTable(ctx context.Context, scene sim.Scene) ([][]string, error) {
	counts, err := newCounter(ctx, scene.Name, s.seeds)
	if err != nil {
		return nil, err
	}
	fixed, err := s.row(func(c column) (string, error) {
		out, err := counts.count(ctx, c.options(scene.Name, nil, nil))
		return fmt.Sprintf("%d (%d)", out.proven, out.failed), err
	}, "none", "exit 0")
	if err != nil {
		return nil, err
	}
	rows := [][]string{s.header("Bug", "Rule"), fixed}
	for _, bug := range scene.Bugs {
		row, err := s.row(func(c column) (string, error) {
			with, err := counts.count(ctx, c.options(scene.Name, []string{bug.Name}, bug.With))
			without, err2 := counts.count(ctx, c.options(scene.Name, nil, bug.With))
			return fmt.Sprintf("%d (%d)", with.tripped[bug.Rule], without.failed), cmp.Or(err, err2)
		}, "`"+bug.Name+"`", "`"+strings.TrimPrefix(bug.Rule, scene.Name+"/")+"`")
		if err != nil {
			return nil, err
		}
		rows = append(rows, row)
	}
	return rows, nil
}

// courseTable has, for each course, the runs in which the fixed build fails any rule.
func (s sweep) courseTable(ctx context.Context, scene sim.Scene, courses []string) ([][]string, error) {
	counts, err := newCounter(ctx, scene.Name, s.seeds)
	if err != nil {
		return nil, err
	}
	rows := [][]string{s.header("Course")}
	for _, course := range courses {
		row, err := s.row(func(c column) (string, error) {
			out, err := counts.count(ctx, c.options(scene.Name, nil, strings.Fields(course)))
			return fmt.Sprint(out.failed), err
		}, "`"+course+"`")
		if err != nil {
			return nil, err
		}
		rows = append(rows, row)
	}
	return rows, nil
}
