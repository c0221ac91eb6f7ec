package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"slices"
	"time"
)

// command is something to time: one program, or a series of them.
type command struct {
	args     []string
	series   [][]string
	env      []string
	before   func()
	verdicts bool // exit codes 1 and 3 are answers, not errors
}

type usage struct {
	wall, cpu, megabytes float64
	output               string
}

// measure prints a row of the table, and returns it.
func (b *bench) measure(name string, c command) usage {
	if c.series == nil {
		c.series = [][]string{c.args}
	}
	runs := make([]usage, b.runs)
	for i := range runs {
		if c.before != nil {
			c.before()
		}
		for _, args := range c.series {
			runs[i].add(b.dir, args, c)
		}
	}
	slices.SortFunc(runs, func(a, b usage) int { return cmp.Compare(a.wall, b.wall) })
	median := runs[len(runs)/2]
	fmt.Printf("| %s | %.3f s | %.3f s | %.0f MB |\n", name, median.wall, median.cpu, median.megabytes)
	return median
}

func (u *usage) add(dir string, args []string, c command) {
	var stdout, stderr bytes.Buffer
	process := exec.Command(args[0], args[1:]...)
	process.Dir, process.Env, process.Stdout, process.Stderr = dir, append(os.Environ(), c.env...), &stdout, &stderr
	start := time.Now()
	err := process.Run()
	u.wall += time.Since(start).Seconds()
	if exit, ok := errors.AsType[*exec.ExitError](err); err != nil && !(ok && c.verdicts && (exit.ExitCode() == 1 || exit.ExitCode() == 3)) {
		log.Fatalf("%.200v: %v\n%s", args, err, &stderr)
	}
	state := process.ProcessState
	u.cpu += (state.UserTime() + state.SystemTime()).Seconds()
	u.megabytes, u.output = max(u.megabytes, peakBytes(state)/1e6), stdout.String()
}
