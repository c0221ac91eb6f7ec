package main

import (
	"os"
	"path/filepath"
	"slices"

	"tracecheck/rules"
)

// Each log has so many engine lines after each stair line, and check may take so many times as long as lnav.
var mixes = []struct {
	name  string
	noise int
	most  float64
}{{"mixed", 9, 0.5}, {"dense", 0, 1.3}}

func (b *bench) database() string { return filepath.Join(b.dir, "bench.duckdb") }

func (b *bench) ingest(file string) command {
	ingest := b.tracecheck("ingest", file, "--db", b.database())
	ingest.before = func() { check(os.RemoveAll(b.database())) }
	return ingest
}

func (b *bench) peers() {
	for _, mix := range mixes {
		file := b.generate(mix.name, b.lines, played(mix.noise, 0))
		peers := b.peerCommands(file)
		all := append(slices.Clone(peers), b.check(file).called("`tracecheck check`"))
		if mix.noise > 0 {
			all = append(all, b.ingest(file).called("`tracecheck ingest`"),
				b.tracecheck("query", "SELECT tag, count(*) FROM lines GROUP BY tag", "--db", b.database()).called("`tracecheck query`, a count over the database"))
		}
		for i := range all {
			all[i].name = mix.name + ": " + all[i].name
		}
		results := b.measure(b.runs, all...)
		checkCounts(peers, results)
		ours, lnav := results[len(peers):], slices.IndexFunc(peers, func(c command) bool { return c.args[0] == "lnav" })
		if lnav >= 0 {
			b.target(mix.name+": `check` ÷ lnav", ours[0].wall/results[lnav].wall, mix.most)
		}
		b.target(mix.name+": `check` ÷ DuckDB's regex (an aim)", ours[0].wall/results[0].wall, 1)
		b.target(mix.name+": `check` peak memory, MB", ours[0].megabytes, 500)
		if mix.noise == 0 {
			continue
		} else if lnav >= 0 {
			b.target(mix.name+": `ingest` ÷ lnav", ours[1].wall/results[lnav].wall, 2)
		}
		b.target(mix.name+": `ingest` peak memory, MB", ours[1].megabytes, 500)
		b.target(mix.name+": database ÷ log size", size(b.database())/size(file), 0.6)
	}
}

func size(path string) float64 {
	info, err := os.Stat(path)
	check(err)
	return float64(info.Size())
}

// short sets a usual log beside DuckDB's start, beside the pack from a file, and beside many logs in one call.
func (b *bench) short() {
	const count = 200
	files := make([]string, count)
	each := command{name: "200 such logs, 200 calls", verdicts: true}
	for i := range files {
		files[i] = b.usualLog(i)
		each.series = append(each.series, b.check(files[i]).args)
	}
	stairs, _ := rules.Builtin("stairs")
	packFile := b.write("stairs.yaml", stairs)
	short := b.measure(7*b.runs, b.tracecheck("query", "select 1").called("`tracecheck query 'select 1'`"),
		b.check(files[0]).called("5,000 lines: `tracecheck check`"), b.check(files[0], "--rules", packFile).called("the same, with the pack from a file"))
	many := b.measure(1, b.check(files...).called("200 such logs, one call"), each)
	b.target("5,000 lines ÷ `select 1`", short[1].wall/short[0].wall, 4.4)
	b.target("pack from a file ÷ built in", short[2].wall/short[1].wall, 1.25)
	b.target("one call ÷ 200 calls", many[0].wall/many[1].wall, 0.25)
}

func (b *bench) soak() {
	for _, mix := range mixes {
		base, soak := b.generate(mix.name, b.lines, played(mix.noise, 0)), b.generate(mix.name, 10*b.lines, played(mix.noise, 0))
		results := b.measure(min(b.runs, 3), b.check(base).called(mix.name+": `tracecheck check`, again"), b.check(soak).called(mix.name+" × 10: `tracecheck check`"))
		b.target(mix.name+" × 10 ÷ "+mix.name, results[1].wall/results[0].wall, 12)
		b.target(mix.name+" × 10: peak memory, MB", results[1].megabytes, 1000)
		if mix.noise > 0 {
			stored := b.measure(1, b.ingest(soak).called(mix.name+" × 10: `tracecheck ingest`"))
			b.target(mix.name+" × 10: `ingest` peak memory, MB", stored[0].megabytes, 1000)
		}
	}
	long := b.generate("long", b.lines/1000, longLines)
	for i, result := range b.measure(1, b.check(long).called("1 MB lines: `tracecheck check`"), b.ingest(long).called("1 MB lines: `tracecheck ingest`")) {
		b.target("1 MB lines: "+[]string{"`check`", "`ingest`"}[i]+" peak memory, MB", result.megabytes, 1000)
	}
}

// shapes looks for quadratic rules: four times the lines should take about four times as long, not sixteen.
func (b *bench) shapes() {
	for _, work := range []struct {
		name  string
		write generator
	}{{"one-climb", oneClimb}, {"10,000-actors", manyActors}, {"1,000-sessions", manySessions}, {"all-different", allDifferent}} {
		results := b.measure(1,
			b.check(b.generate(work.name, b.lines/4, work.write)).called(work.name+", a quarter of the lines"),
			b.check(b.generate(work.name, b.lines, work.write)).called(work.name))
		b.target(work.name+" ÷ its quarter", results[1].wall/results[0].wall, 6)
	}
}
