package main

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"tracecheck/rules"
)

// A goal is a row of the table: the share of plays of some builds that get one of some wrong verdicts.
type goal struct {
	title string
	kinds []kind
	wrong []rules.Verdict
}

var goals = []goal{
	{"The fixed build fails", []kind{fixed}, []rules.Verdict{rules.Fail}},
	{"The fixed build is not passed", []kind{fixed}, []rules.Verdict{rules.Fail, rules.Untested}},
	{"A build from before the third round passes", []kind{earlyRound}, []rules.Verdict{rules.Pass}},
	{"Slow follow passes", []kind{slowFollow}, []rules.Verdict{rules.Pass}},
	{"No carry-over passes", []kind{noCarryOver}, []rules.Verdict{rules.Pass}},
	{"Another bug passes", []kind{otherBug}, []rules.Verdict{rules.Pass}},
	{"A broken build is not failed", []kind{earlyRound, slowFollow, noCarryOver, otherBug}, []rules.Verdict{rules.Pass, rules.Untested}},
}

func (s sweep) printGoals(ctx context.Context) error {
	plays, err := s.plays()
	if err != nil {
		return err
	}
	if err := s.judge(ctx, plays); err != nil {
		return err
	}
	printTable(goalTable(plays))
	if s.breakdown {
		fmt.Println()
		printTable(breakdown(plays))
	}
	return nil
}

func goalTable(plays []play) [][]string {
	rows := [][]string{{"Percent of single plays", "Every frame / every 0.5 s", "Plays of each"}}
	for _, g := range goals {
		var all, wrong [len(throttles)]int
		for _, p := range plays {
			if slices.Contains(g.kinds, p.kind) {
				all[p.logging]++
				if slices.Contains(g.wrong, p.verdict) {
					wrong[p.logging]++
				}
			}
		}
		if all[0] > 0 {
			percent := func(logging int) float64 { return 100 * float64(wrong[logging]) / float64(all[logging]) }
			rows = append(rows, []string{g.title, fmt.Sprintf("%.1f / %.1f", percent(0), percent(1)), strconv.Itoa(all[0])})
		}
	}
	return rows
}

// breakdown counts the plays in which the fixed build does not pass, or a broken one does not fail.
func breakdown(plays []play) [][]string {
	type group struct {
		build, style, rules string
		verdict             rules.Verdict
	}
	var order []group
	seeds := map[group]*[len(throttles)][]uint64{}
	for _, p := range plays {
		if p.kind == fixed && p.verdict == rules.Pass || p.kind != fixed && p.verdict == rules.Fail {
			continue
		}
		g := group{p.name, p.style, strings.Join(p.because, ", "), p.verdict}
		if seeds[g] == nil {
			order, seeds[g] = append(order, g), new([len(throttles)][]uint64)
		}
		seeds[g][p.logging] = append(seeds[g][p.logging], p.seed)
	}
	rows := [][]string{{"Build", "Style", "Verdict", "Rules", "Plays, every frame", "Plays, every 0.5 s"}}
	for _, g := range order {
		row := []string{g.build, g.style, string(g.verdict), g.rules}
		for _, found := range seeds[g] {
			cell := "0"
			if len(found) > 0 {
				cell = fmt.Sprintf("%d (seed %d)", len(found), found[0])
			}
			row = append(row, cell)
		}
		rows = append(rows, row)
	}
	return rows
}
