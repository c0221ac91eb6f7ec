package main

import (
	"bufio"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// patience is how long the benchmark waits for the TUI to show something.
const patience = 30 * time.Second

var (
	anyVerdict = regexp.MustCompile(`PASS|FAIL|UNTESTED`)
	aFailure   = regexp.MustCompile(`FAIL`)
)

// hasTerminal reports whether the TUI can be driven and watched here, which takes tmux and Linux's /proc.
func hasTerminal() bool {
	_, noTmux := exec.LookPath("tmux")
	_, noProc := os.Stat("/proc/self/stat")
	if noTmux != nil || noProc != nil {
		log.Print("the TUI's rows need tmux on Linux, and are left out")
	}
	return noTmux == nil && noProc == nil
}

// A terminal is one program in a tmux server of its own.
type terminal struct{ dir string }

func (b *bench) open(args ...string) terminal {
	t := terminal{b.dir}
	t.tmux(slices.Concat([]string{"new-session", "-d", "-x", "120", "-y", "40"}, args)...)
	return t
}

func (t terminal) tmux(args ...string) string {
	own := []string{"tmux", "-u", "-f", os.DevNull, "-S", filepath.Join(t.dir, "tmux.socket")}
	return command{args: append(own, args...)}.run(t.dir).output
}

func (t terminal) shows(text *regexp.Regexp) bool {
	return text.MatchString(t.tmux("capture-pane", "-p"))
}

// wait returns the seconds until the screen shows a text, or those of its patience. It calls meanwhile between its looks.
func (t terminal) wait(text *regexp.Regexp, meanwhile func(time.Duration)) float64 {
	start := time.Now()
	for !t.shows(text) && time.Since(start) < patience {
		meanwhile(50 * time.Millisecond)
	}
	return time.Since(start).Seconds()
}

// cpu is the seconds of processor time that the program has used.
func (t terminal) cpu() (seconds float64) {
	stat, err := os.ReadFile("/proc/" + strings.TrimSpace(t.tmux("display", "-p", "#{pane_pid}")) + "/stat")
	check(err)
	_, afterName, _ := strings.Cut(string(stat), ") ")
	for _, field := range strings.Fields(afterName)[11:13] { // user and system time, in hundredths
		ticks, err := strconv.Atoi(field)
		check(err)
		seconds += float64(ticks) / 100
	}
	return seconds
}

// close lets the program quit by itself, so that it removes its temporary files. The server ends with it.
func (t terminal) close() {
	t.tmux("send-keys", "C-c")
	for start := time.Now(); time.Since(start) < patience; time.Sleep(50 * time.Millisecond) {
		if exec.Command("tmux", "-S", filepath.Join(t.dir, "tmux.socket"), "has-session").Run() != nil {
			return
		}
	}
	t.tmux("kill-server")
}

// stored times the TUI from its start to the first verdict of a stored log.
func (b *bench) stored() {
	if !hasTerminal() {
		return
	}
	file := b.generate("one-play", b.lines, func(w *writer, round int) { w.carrying(round, 0.5) })
	b.ingest(file).run(b.dir)
	var waits []float64
	for range b.runs {
		t := b.open(b.binary, "tui", "--db", b.database())
		waits = append(waits, t.wait(anyVerdict, time.Sleep))
		t.close()
	}
	slices.Sort(waits)
	fmt.Printf("| one play of stair lines: its stored verdicts in the TUI | %.2f s | | |\n", waits[b.runs/2])
	b.target("stored verdicts ÷ `check`", waits[b.runs/2]/b.measure(b.runs, b.check(file).called("one play of stair lines: `check`"))[0].wall, 1)
}

func (b *bench) follow() {
	if !hasTerminal() {
		return
	}
	for _, lines := range []int{b.lines / 100, b.lines / 5} {
		name := fmt.Sprintf("`--follow` on %d lines", lines)
		cores, delay := b.followWith(b.binary, name, lines)
		b.target(name+", cores", cores, 0.2)
		b.target(name+", s until a failure shows", delay, 3)
		if b.earlier != "" {
			b.followWith(b.earlier, name+", earlier binary", lines)
		}
	}
}

// followWith follows a log that grows by 60 stair lines a second, and whose lift then begins to lag.
func (b *bench) followWith(binary, name string, lines int) (cores, delay float64) {
	file, err := os.Create(filepath.Join(b.dir, "followed.log"))
	check(err)
	w := &writer{out: bufio.NewWriter(file), left: -1}
	round, lag := 0, 0.5
	for ; round < lines; round++ {
		w.carrying(round, lag)
	}
	check(w.out.Flush())
	due := time.Now()
	play := func(length time.Duration) {
		for end := time.Now().Add(length); time.Now().Before(end); round++ {
			due = due.Add(frame)
			time.Sleep(time.Until(due))
			w.carrying(round, lag)
			check(w.out.Flush())
		}
	}
	t := b.open(binary, "tui", "--follow", file.Name())
	t.wait(anyVerdict, play)
	before, start := t.cpu(), time.Now()
	play(b.watch)
	used, watched := t.cpu()-before, time.Since(start).Seconds()
	if t.shows(aFailure) {
		log.Fatalf("%s shows a failure before the log has one", name)
	}
	lag = 9
	delay = t.wait(aFailure, play)
	t.close()
	check(file.Close())
	fmt.Printf("| %s; a failure showed after %.1f s | %.2f s | %.2f s | |\n", name, delay, watched, used)
	return used / watched, delay
}

// carrying writes one frame of an endless climb, whose lift trails the need by so many cm.
func (w *writer) carrying(round int, lag float64) {
	if w.now += frame; round == 0 {
		w.line(playStarts)
	}
	need := 30 + min(float64(round%600), float64(600-round%600))/20
	w.line("LogCarry: [바닥클램프][서버] BP_Chair_C_2 | 올림 %+.1f cm (필요 %+.1f) | 상한 60 발상한 19.4 | 계단리프트", need-lag, need)
}
