package main

import (
	"context"
	"fmt"
	"strings"

	"tracecheck/internal/compare"
	"tracecheck/rules"
	"tracecheck/sim"
)

// printComparisons gives, for the fixed build and each bug, the runs that compare
// flags, those that it names rightly, and those that it takes for another bug.
func (s sweep) printComparisons(ctx context.Context) error {
	builds := append([]sim.Bug{{Name: compare.Fixed}}, s.scene.Bugs...)
	if s.courses != nil {
		builds = nil
		for _, course := range s.courses {
			builds = append(builds, sim.Bug{Name: compare.Fixed, With: strings.Fields(course)})
		}
	}
	var survey compare.Survey
	rows := [][]string{{"Build", "Every frame", "0.5 s"}}
	for _, build := range builds {
		name, bugs := build.Name, []string{build.Name}
		if name == compare.Fixed {
			name, bugs = strings.Join(append([]string{name}, build.With...), " "), nil
		}
		row := []string{"`" + name + "`"}
		for _, throttle := range throttles {
			first := sim.Options{Scene: sceneName, Bugs: bugs, With: append(s.realSteps(30), build.With...), Seed: 1, FPS: s.fps, Throttle: throttle}
			tally, err := survey.Count(ctx, first, s.seeds)
			if err != nil {
				return err
			}
			row = append(row, fmt.Sprintf("%d / %d / %d", tally.Verdicts[rules.Fail], tally.Closest[build.Name], mistaken(tally, build.Name)))
		}
		rows = append(rows, row)
	}
	printTable(rows)
	return nil
}

func mistaken(tally compare.Tally, truth string) (runs int) {
	for name, count := range tally.Closest {
		if name != truth && name != compare.Fixed && name != "" {
			runs += count
		}
	}
	return runs
}
