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
	name     string // of its row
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

func (c command) called(name string) command {
	c.name = name
	return c
}

// measure prints a row of the table for each command, and returns them. The
// commands take turns, so that a busy moment of the machine falls on all alike.
func (b *bench) measure(rounds int, commands ...command) (medians []usage) {
	runs := make([][]usage, len(commands))
	for range rounds {
		for i, c := range commands {
			runs[i] = append(runs[i], c.run(b.dir))
		}
	}
	for i, c := range commands {
		slices.SortFunc(runs[i], func(a, b usage) int { return cmp.Compare(a.wall, b.wall) })
		median := runs[i][rounds/2]
		fmt.Printf("| %s | %.2f s | %.2f s | %.0f MB |\n", c.name, median.wall, median.cpu, median.megabytes)
		medians = append(medians, median)
	}
	return medians
}

func (c command) run(dir string) (u usage) {
	if c.before != nil {
		c.before()
	}
	if c.series == nil {
		c.series = [][]string{c.args}
	}
	for _, args := range c.series {
		u.add(dir, args, c)
	}
	return u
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
