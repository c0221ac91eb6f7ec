package main

import (
	"context"
	"fmt"
	"strings"

	"tracecheck/internal/compare"
	"tracecheck/rules"
	"tracecheck/sim"
)

// compareTable has, for the fixed build and each bug, the runs that compare
// flags, those that it names rightly, and those that it takes for another bug.
func (s sweep) compareTable(ctx context.Context, scene sim.Scene, courses []string) ([][]string, error) {
	builds := append([]sim.Bug{{Name: compare.Fixed}}, scene.Bugs...)
	if courses != nil {
		builds = nil
		for _, course := range courses {
			builds = append(builds, sim.Bug{Name: compare.Fixed, With: strings.Fields(course)})
		}
	}
	var survey compare.Survey
	rows := [][]string{s.header("Build")}
	for _, build := range builds {
		name, bugs := build.Name, []string{build.Name}
		if name == compare.Fixed {
			name, bugs = strings.Join(append([]string{name}, build.With...), " "), nil
		}
		row, err := s.row(func(c column) (string, error) {
			tally, err := survey.Count(ctx, c.options(scene.Name, bugs, build.With), s.seeds)
			return fmt.Sprintf("%d / %d / %d", tally.Verdicts[rules.Fail], tally.Closest[build.Name], mistaken(tally, build.Name)), err
		}, "`"+name+"`")
		if err != nil {
			return nil, err
		}
		rows = append(rows, row)
	}
	return rows, nil
}

func mistaken(tally compare.Tally, truth string) (runs int) {
	for name, count := range tally.Closest {
		if name != truth && name != compare.Fixed && name != "" {
			runs += count
		}
	}
	return runs
}
