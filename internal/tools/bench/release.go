package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// beside times a command, in turns with the same command of the earlier binary if there is one, and holds their ratio to a target.
func (b *bench) beside(c command, rounds int, most float64) usage {
	if b.earlier == "" {
		return b.measure(rounds, c)[0]
	}
	old := c.called(c.name + ", earlier binary")
	old.args = slices.Concat([]string{b.earlier}, c.args[1:])
	results := b.measure(rounds, c, old)
	b.target(c.name+" ÷ earlier binary", results[0].wall/results[1].wall, most)
	b.target(c.name+" ÷ earlier binary, CPU", results[0].cpu/results[1].cpu, most)
	return results[0]
}

func (b *bench) usualLog(i int) string {
	return b.generate(fmt.Sprint("usual-", i), 5000, played(19, uint64(i)*1000))
}

func (b *bench) mixedLog() string { return b.generate("mixed", b.lines, played(9, 0)) }
func (b *bench) denseLog() string { return b.generate("dense", b.lines, played(0, 0)) }

func (b *bench) checkUsual() {
	b.beside(b.check(b.usualLog(0)).called("usual: `check`"), 5*b.runs, 0.8)
}
func (b *bench) checkMixed() { b.beside(b.check(b.mixedLog()).called("mixed: `check`"), b.runs, 0.75) }
func (b *bench) ingestMixed() {
	b.beside(b.ingest(b.mixedLog()).called("mixed: `ingest`"), b.runs, 0.8)
}

func (b *bench) checkDense() {
	b.target("dense: `check` peak memory, MB", b.beside(b.check(b.denseLog()).called("dense: `check`"), b.runs, 0.7).megabytes, 500)
}

// baseline holds errors that are all new against as many entries with a <name>. The earlier binary is left out, since it times out.
func (b *bench) baseline() {
	const entries = 5000
	var known strings.Builder
	known.WriteString("format: 1\nerrors:\n")
	for i := range entries {
		fmt.Fprintf(&known, "  - 'LogGame: <name> has no Slot%d in /Game/Saves'\n", i)
	}
	log := b.generate("errors", entries+1, func(w *writer, round int) {
		if w.now += frame; round == 0 {
			w.line(playStarts)
		}
		w.line("LogGame: Error: kim has no Item%d in /Game/Saves, PlayerName=kim", round)
	})
	run := b.check(log, "--baseline", b.write("known.yaml", known.String())).called("`check --baseline`, 5,000 entries and 5,000 new errors")
	b.target("`check --baseline`, s", b.measure(b.runs, run)[0].wall, 2)
}

// faults lists the faults of many stored logs. Each log has a few errors of its own, and some that others share.
func (b *bench) faults() {
	folder, database := fmt.Sprint("nightly-", b.logs), filepath.Join(b.dir, fmt.Sprintf("nightly-%d.duckdb", b.logs))
	if _, err := os.Stat(database); err != nil {
		for i := range b.logs {
			play := played(19, uint64(i)*1000)
			b.generate(filepath.Join(folder, fmt.Sprint(i)), 5000, func(w *writer, round int) {
				if round == 0 {
					w.now = time.Duration(i) * time.Hour
				}
				w.line("LogGame: Error: Could not load Mesh%d", w.random.IntN(20)+i/50)
				play(w, round)
			})
		}
		b.tracecheck("ingest", folder, "--db", database).run(b.dir)
		check(os.RemoveAll(filepath.Join(b.dir, folder)))
	}
	run := b.tracecheck("history", "--faults", "--db", database).called(fmt.Sprintf("`history --faults`, %d stored usual logs", b.logs))
	b.target("`history --faults`, s for 1,000 logs", b.measure(min(b.runs, 3), run)[0].wall*1000/float64(b.logs), 10)
}

// write saves a file under the benchmark's folder, and returns its path.
func (b *bench) write(name, text string) string {
	path := filepath.Join(b.dir, name)
	check(os.MkdirAll(filepath.Dir(path), 0o777))
	check(os.WriteFile(path, []byte(text), 0o666))
	return path
}
