// Command rates prints the manual's tables of how simulated stair plays are judged.
//
//	go run ./internal/tools/rates [-seeds 20] [-fps 60] [-steps] [-pack FILE] [-only fixed,slow-follow] [-breakdown]
//	go run ./internal/tools/rates -compare -seeds 100 [-steps] [-course "landing=130"]
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"strings"
	"time"

	"tracecheck/internal/duck"
	"tracecheck/sim"
)

const sceneName = "stairs"

// throttles are the two ways of logging: every frame, and every 0.5 s.
var throttles = [...]time.Duration{0, 500 * time.Millisecond}

// A sweep is what the command was asked to measure.
type sweep struct {
	scene      sim.Scene
	seeds, fps int
	pack       string
	only       string
	steps      bool
	breakdown  bool
	courses    []string
}

func main() {
	err := run(context.Background())
	duck.Abandon()
	if err != nil {
		fmt.Fprintln(os.Stderr, "rates:", err)
		os.Exit(2)
	}
}

func run(ctx context.Context) (err error) {
	var s sweep
	flag.IntVar(&s.seeds, "seeds", 20, "play each style `N` times with the fixed build, and a quarter as often with each broken one")
	flag.IntVar(&s.fps, "fps", 60, "the frame `rate`")
	flag.StringVar(&s.pack, "pack", sceneName, "judge with this pack `file` in place of the built-in pack")
	flag.StringVar(&s.only, "only", "", "play only these `builds` and styles, such as fixed,slow-follow,landing")
	flag.BoolVar(&s.steps, "steps", false, "play on real steps: a probe that lands on each tread, and treads of 25 to 40 cm")
	flag.BoolVar(&s.breakdown, "breakdown", false, "also list the wrong results by build, style and rule, each with a seed that repeats it")
	compares := flag.Bool("compare", false, "count what compare says about steady plays of seeds 1 to N, not what check says")
	flag.Func("course", "with -compare, play the fixed build with these `settings` in place of the bugs; repeatable", func(with string) error {
		s.courses = append(s.courses, with)
		return nil
	})
	flag.Parse()
	if flag.NArg() > 0 || s.seeds < 1 || s.courses != nil && !*compares {
		flag.Usage()
		return flag.ErrHelp
	}
	if s.scene, err = sim.Find(sceneName); err != nil {
		return err
	}
	if *compares {
		return s.printComparisons(ctx)
	}
	return s.printGoals(ctx)
}

func printTable(rows [][]string) {
	for i, row := range rows {
		fmt.Println("| " + strings.Join(row, " | ") + " |")
		if i == 0 {
			fmt.Println(strings.Repeat("|---", len(row)) + "|")
		}
	}
}
