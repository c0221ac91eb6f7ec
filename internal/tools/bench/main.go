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
	flag.IntVar(&b.runs, "runs", 3, "runs of each command; the one with the median wall time is shown")
	flag.StringVar(&b.dir, "dir", "", "keep the logs in this folder, and reuse them")
	only := flag.String("only", "peers,usual,soak,shapes", "the parts to run")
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
	}{{"peers", b.peers}, {"usual", b.usual}, {"soak", b.soak}, {"shapes", b.shapes}} {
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

func (b *bench) peers() {
	for _, work := range []struct {
		name  string
		noise int
		most  float64
	}{{"mixed", 9, 0.5}, {"dense", 0, 2}} {
		file := b.generate(work.name, b.lines, played(work.noise, 0))
		named := func(tool string) string { return work.name + ": " + tool }
		ours := b.measure(named("`tracecheck check`"), b.check(file))
		peers := b.measurePeers(named, file)
		b.target(named("`check` peak memory, MB"), ours.megabytes, 500)
		b.target(named("`check` ÷ DuckDB's regex (an aim)"), ours.wall/peers["duckdb"].wall, 1)
		lnav, installed := peers["lnav"]
		if installed {
			b.target(named("`check` ÷ lnav"), ours.wall/lnav.wall, work.most)
		}
		if work.noise > 0 {
			b.ingest(named, file, lnav)
		}
	}
}

func (b *bench) ingest(named func(string) string, file string, lnav usage) {
	database := filepath.Join(b.dir, "bench.duckdb")
	ingest := b.tracecheck("ingest", file, "--db", database)
	ingest.before = func() { check(os.RemoveAll(database)) }
	ours := b.measure(named("`tracecheck ingest`"), ingest)
	b.measure(named("`tracecheck query`, a count over the database"), b.tracecheck("query", "SELECT tag, count(*) FROM lines GROUP BY tag", "--db", database))
	if lnav.wall > 0 {
		b.target(named("`ingest` ÷ lnav"), ours.wall/lnav.wall, 2)
	}
	b.target(named("`ingest` peak memory, MB"), ours.megabytes, 500)
	b.target(named("database ÷ log size"), size(database)/size(file), 0.6)
}

func size(path string) float64 {
	info, err := os.Stat(path)
	check(err)
	return float64(info.Size())
}

func (b *bench) usual() {
	const count = 200
	files := make([]string, count)
	each := command{verdicts: true}
	for i := range files {
		files[i] = b.generate(fmt.Sprint("usual-", i), 5000, played(19, uint64(i)*1000))
		each.series = append(each.series, b.check(files[i]).args)
	}
	small := *b
	small.runs = 7 * b.runs // short commands are noisy
	floor := small.measure("`tracecheck query 'select 1'`", b.tracecheck("query", "select 1"))
	one := small.measure("5,000 lines: `tracecheck check`", b.check(files[0]))
	together := b.measure("200 such logs, one call", b.check(files...))
	small.runs = 1
	apart := small.measure("200 such logs, 200 calls", each)
	b.target("5,000 lines ÷ `select 1`", one.wall/floor.wall, 6)
	b.target("one call ÷ 200 calls", together.wall/apart.wall, 0.25)
}

func (b *bench) soak() {
	once := *b
	once.runs = 1
	for _, work := range []struct {
		name  string
		noise int
	}{{"mixed", 9}, {"dense", 0}} {
		base := b.measure(work.name+": `tracecheck check`, again", b.check(b.generate(work.name, b.lines, played(work.noise, 0))))
		file := b.generate(work.name, 10*b.lines, played(work.noise, 0))
		soak := once.measure(work.name+" × 10: `tracecheck check`", b.check(file))
		b.target(work.name+" × 10 ÷ "+work.name, soak.wall/base.wall, 12)
		b.target(work.name+" × 10: peak memory, MB", soak.megabytes, 1000)
		if work.noise > 0 {
			database := filepath.Join(b.dir, "soak.duckdb")
			check(os.RemoveAll(database))
			stored := once.measure(work.name+" × 10: `tracecheck ingest`", b.tracecheck("ingest", file, "--db", database))
			b.target(work.name+" × 10: `ingest` peak memory, MB", stored.megabytes, 1000)
		}
	}
}

// shapes looks for quadratic rules: four times the lines should take about four times as long, not sixteen.
func (b *bench) shapes() {
	once := *b
	once.runs = 1
	for _, work := range []struct {
		name  string
		write generator
	}{{"one-climb", oneClimb}, {"10,000-actors", manyActors}, {"1,000-sessions", manySessions}, {"all-different", allDifferent}} {
		quarter := once.measure(work.name+", a quarter of the lines", b.check(b.generate(work.name, b.lines/4, work.write)))
		whole := once.measure(work.name, b.check(b.generate(work.name, b.lines, work.write)))
		b.target(work.name+" ÷ its quarter", whole.wall/quarter.wall, 6)
	}
}
