package main

import (
	"context"
	"fmt"

	"tracecheck/internal/compare"
	"tracecheck/rules"
	"tracecheck/sim"
)

// compareTable has, for the fixed build and each bug, the runs that compare
// flags, those that it names rightly, and those that it takes for another bug.
func (s sweep) compareTable(ctx context.Context, scene sim.Scene) ([][]string, error) {
	var survey compare.Survey
	rows := [][]string{s.header("Build")}
	for _, bug := range append([]sim.Bug{{Name: compare.Fixed}}, scene.Bugs...) {
		bugs := []string{bug.Name}
		if bug.Name == compare.Fixed {
			bugs = nil
		}
		row, err := s.row(func(c column) (string, error) {
			tally, err := survey.Count(ctx, c.options(scene.Name, bugs, bug.With), s.seeds)
			wrong := 0
			for name, count := range tally.Closest {
				if name != bug.Name && name != compare.Fixed && name != "" {
					wrong += count
				}
			}
			return fmt.Sprintf("%d / %d / %d", tally.Verdicts[rules.Fail], tally.Closest[bug.Name], wrong), err
		}, "`"+bug.Name+"`")
		if err != nil {
			return nil, err
		}
		rows = append(rows, row)
	}
	return rows, nil
}
