// Command bench times tracecheck beside the tools that it replaces, on
// generated logs, and prints the tables of docs/performance.md.
//
//	go run ./internal/tools/bench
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
)

func main() {
	log.SetFlags(0)
	if len(os.Args) == 3 && os.Args[1] == regexPeer {
		check(countWithDuckDB(os.Args[2]))
		return
	}
	b := &bench{}
	flag.IntVar(&b.lines, "lines", 1_000_000, "lines in the large logs; the soak logs have ten times as many")
	flag.IntVar(&b.runs, "runs", 5, "runs of each command, of which the median is shown; short ones get more, and long ones fewer")
	flag.StringVar(&b.dir, "dir", "", "keep the logs in this folder, and reuse them")
	only := flag.String("only", "peers,usual,soak,shapes,order", "the parts to run")
	flag.Parse()
	if b.dir == "" {
		dir, err := os.MkdirTemp("", "tracecheck-bench-")
		check(err)
		defer func() { check(os.RemoveAll(dir)) }()
		b.dir = dir
	}
	b.build()
	fmt.Printf("%s/%s, %d cores\n\n| Work | Wall | CPU | Peak memory |\n|---|--:|--:|--:|\n", runtime.GOOS, runtime.GOARCH, runtime.NumCPU())
	for _, part := range []struct {
		name string
		run  func()
	}{{"peers", b.peers}, {"usual", b.usual}, {"soak", b.soak}, {"shapes", b.shapes}, {"order", b.order}} {
		if slices.Contains(strings.Split(*only, ","), part.name) {
			part.run()
		}
	}
	fmt.Printf("\n| Ratio | Measured | Target | |\n|---|--:|--:|---|\n%s", strings.Join(b.targets, ""))
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

type bench struct {
	dir, binary string
	lines, runs int
	targets     []string
}

func (b *bench) build() {
	var err error
	b.dir, err = filepath.Abs(b.dir)
	check(err)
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
