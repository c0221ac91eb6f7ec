// Command rates prints the manual's tables of how often each simulated bug is caught.
//
//	go run ./internal/tools/rates [-seeds 100] [-fps 60,30,120] [SCENE...]
//	go run ./internal/tools/rates -course "landing=130" -course "pauses=2" stairs
//	go run ./internal/tools/rates -compare stairs
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"

	"tracecheck/internal/duck"
	"tracecheck/sim"
)

// A column is one way of logging.
type column struct {
	fps      int
	throttle time.Duration
}

func (c column) String() string {
	if c.throttle == 0 {
		return fmt.Sprintf("%d fps, every frame", c.fps)
	}
	return fmt.Sprintf("%d fps, %g s", c.fps, c.throttle.Seconds())
}

// A sweep is the seeds, from 1, and the columns of a table.
type sweep struct {
	seeds   int
	columns []column
}

func (c column) options(scene string, bugs, with []string) sim.Options {
	return sim.Options{Scene: scene, Bugs: bugs, With: with, Seed: 1, FPS: c.fps, Throttle: c.throttle}
}

func main() {
	err := run(context.Background())
	duck.Abandon()
	if err != nil {
		fmt.Fprintln(os.Stderr, "rates:", err)
		os.Exit(2)
	}
}

func run(ctx context.Context) error {
	var s sweep
	var courses []string
	flag.IntVar(&s.seeds, "seeds", 100, "run seeds 1 to `N`")
	rates := flag.String("fps", "60,30,120", "frame `rates`")
	flag.Func("course", "in place of the bugs, run the fixed build with these `settings`; repeatable", func(with string) error {
		courses = append(courses, with)
		return nil
	})
	compares := flag.Bool("compare", false, "count what compare says, not what check does")
	flag.Parse()
	for rate := range strings.SplitSeq(*rates, ",") {
		fps, err := strconv.Atoi(rate)
		if err != nil {
			return fmt.Errorf("-fps: %w", err)
		}
		s.columns = append(s.columns, column{fps, 0}, column{fps, sim.Defaults("").Throttle})
	}
	scenes, err := findScenes(flag.Args())
	if err != nil {
		return err
	}
	for _, scene := range scenes {
		var rows [][]string
		switch {
		case *compares:
			rows, err = s.compareTable(ctx, scene, courses)
		case courses != nil:
			rows, err = s.courseTable(ctx, scene, courses)
		default:
			rows, err = s.bugTable(ctx, scene)
		}
		if err != nil {
			return err
		}
		fmt.Printf("%s, seeds 1-%d\n\n%s\n", scene.Name, s.seeds, markdown(rows))
	}
	return nil
}

func findScenes(names []string) ([]sim.Scene, error) {
	if len(names) == 0 {
		return sim.Scenes(), nil
	}
	scenes := make([]sim.Scene, len(names))
	for i, name := range names {
		var err error
		if scenes[i], err = sim.Find(name); err != nil {
			return nil, err
		}
	}
	return scenes, nil
}

// row is the leading cells, and then one for each column.
func (s sweep) row(cell func(column) (string, error), leading ...string) ([]string, error) {
	for _, c := range s.columns {
		text, err := cell(c)
		if err != nil {
			return nil, err
		}
		leading = append(leading, text)
	}
	return leading, nil
}

func (s sweep) header(leading ...string) []string {
	for _, c := range s.columns {
		leading = append(leading, c.String())
	}
	return leading
}

func markdown(rows [][]string) string {
	var text strings.Builder
	for i, row := range rows {
		text.WriteString("| " + strings.Join(row, " | ") + " |\n")
		if i == 0 {
			text.WriteString(strings.Repeat("|---", len(row)) + "|\n")
		}
	}
	return text.String()
}
