// Command bench times tracecheck beside the tools that it replaces and an earlier build, on
// generated logs, and prints the tables of docs/performance.md.
//
//	go run ./internal/tools/bench [-earlier BINARY] [-only usual,dense]
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) == 3 && os.Args[1] == regexPeer {
		check(countWithDuckDB(os.Args[2]))
		return
	}
	b := &bench{}
	parts := []part{
		{"usual", b.checkUsual}, {"mixed", b.checkMixed}, {"dense", b.checkDense}, {"ingest", b.ingestMixed},
		{"baseline", b.baseline}, {"stored", b.stored}, {"follow", b.follow}, {"source", b.source}, {"faults", b.faults},
		{"peers", b.peers}, {"short", b.short}, {"soak", b.soak}, {"shapes", b.shapes}, {"order", b.order},
	}
	var names []string
	for _, p := range parts {
		names = append(names, p.name)
	}
	flag.IntVar(&b.lines, "lines", 1_000_000, "lines in the large logs; the soak logs have ten times as many")
	flag.IntVar(&b.logs, "logs", 1000, "stored logs for history --faults")
	flag.IntVar(&b.runs, "runs", 5, "runs of each command, of which the median is shown; short ones get more, and long ones fewer")
	flag.DurationVar(&b.watch, "watch", 30*time.Second, "how long to measure --follow")
	flag.StringVar(&b.dir, "dir", "", "keep the logs in this folder, and reuse them")
	flag.StringVar(&b.binary, "binary", "", "time this `file` in place of a fresh build")
	flag.StringVar(&b.earlier, "earlier", "", "also time this `file`, a build of an earlier commit, and give the ratios")
	only := flag.String("only", strings.Join(names, ","), "the parts to run")
	flag.Parse()
	chosen := strings.Split(*only, ",")
	for _, name := range chosen {
		if !slices.Contains(names, name) {
			log.Fatalf("-only: no part is called %q; there are %s", name, strings.Join(names, ", "))
		}
	}
	if b.dir == "" {
		dir, err := os.MkdirTemp("", "tracecheck-bench-")
		check(err)
		defer func() { check(os.RemoveAll(dir)) }()
		b.dir = dir
	}
	b.prepare()
	fmt.Printf("%s/%s, %d cores\n\n| Work | Wall | CPU | Peak memory |\n|---|--:|--:|--:|\n", runtime.GOOS, runtime.GOARCH, runtime.NumCPU())
	for _, name := range chosen {
		parts[slices.Index(names, name)].run()
	}
	fmt.Printf("\n| Ratio | Measured | Target | |\n|---|--:|--:|---|\n%s", strings.Join(b.targets, ""))
}

// A part is some rows of the table.
type part struct {
	name string
	run  func()
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

type bench struct {
	dir, binary, earlier string
	lines, logs, runs    int
	watch                time.Duration
	targets              []string
}

// prepare makes the paths absolute, since commands run in the folder, and builds the binary if none was given.
func (b *bench) prepare() {
	for _, path := range []*string{&b.dir, &b.binary, &b.earlier} {
		if *path != "" {
			absolute, err := filepath.Abs(*path)
			check(err)
			*path = absolute
		}
	}
	check(os.MkdirAll(b.dir, 0o777))
	if b.binary != "" {
		return
	}
	b.binary = filepath.Join(b.dir, "tracecheck")
	build := exec.Command("go", "build", "-o", b.binary, "tracecheck/cmd/tracecheck")
	build.Stderr = os.Stderr
	check(build.Run())
}

func (b *bench) tracecheck(args ...string) command {
	return command{args: append([]string{b.binary}, args...), verdicts: true}
}

func (b *bench) check(logs ...string) command {
	return b.tracecheck(append([]string{"check"}, logs...)...)
}

func (b *bench) target(name string, measured, most float64) {
	verdict := "met"
	if measured > most {
		verdict = "**missed**"
	}
	b.targets = append(b.targets, fmt.Sprintf("| %s | %.2f | %g | %s |\n", name, measured, most, verdict))
}
