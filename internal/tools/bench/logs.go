package main

import (
	"bufio"
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"time"

	"tracecheck/grammar"
	"tracecheck/sim"
)

// writer stamps lines, until it has written enough. With left below zero it never has.
type writer struct {
	out         *bufio.Writer
	left, total int
	now         time.Duration
	random      *rand.Rand
}

const (
	frame      = time.Second / 60
	playStarts = "LogPlayLevel: Creating play world package: /Game/Maps/UEDPIE_0_House"
)

var logsBegin = time.Date(2026, 8, 10, 5, 0, 0, 0, time.UTC)

func (w *writer) line(format string, args ...any) {
	if w.left == 0 {
		return
	}
	w.left--
	at := logsBegin.Add(w.now)
	_, err := fmt.Fprintf(w.out, "[%s:%03d][%3d]%s\r\n", at.Format("2006.01.02-15.04.05"), at.Nanosecond()/1e6, (w.now+frame/2)/frame%1000, fmt.Sprintf(format, args...))
	check(err)
}

// generator writes some more of a log. round counts the calls.
type generator func(w *writer, round int)

func (b *bench) generate(name string, lines int, write generator) string {
	path := filepath.Join(b.dir, fmt.Sprintf("%s-%d.log", name, lines))
	check(os.MkdirAll(filepath.Dir(path), 0o777))
	if _, err := os.Stat(path); err == nil {
		return path
	}
	file, err := os.Create(path + ".part")
	check(err)
	w := &writer{out: bufio.NewWriterSize(file, 1<<20), left: lines, total: lines, random: rand.New(rand.NewPCG(1, 2))}
	for round := 0; w.left > 0; round++ {
		write(w, round)
	}
	check(w.out.Flush())
	check(file.Close())
	check(os.Rename(path+".part", path))
	return path
}

// played is one simulated play after another, logged every frame, with so many engine lines after each of its own.
func played(noise int, firstSeed uint64) generator {
	return func(w *writer, round int) {
		options := sim.Defaults("stairs")
		options.Seed, options.Throttle = options.Seed+firstSeed+uint64(round), 0
		if noise > 9 {
			options.Throttle = sim.Defaults("stairs").Throttle
		}
		var text bytes.Buffer
		check(sim.Run(&text, options))
		start, first := w.now+time.Second, int64(0)
		for line := range strings.Lines(text.String()) {
			line = strings.TrimRight(line, "\r\n")
			stamp := grammar.ReadPrefix(line)
			if stamp.Clock != grammar.Date {
				continue
			} else if first == 0 {
				first = stamp.Micros
			}
			w.now = start + time.Duration(stamp.Micros-first)*time.Microsecond
			w.line("%s", line[len("[2026.08.10-05.00.00:000][  0]"):])
			for range noise {
				w.noise()
			}
		}
	}
}

func (w *writer) noise() {
	r := w.random
	x := func() float64 { return r.Float64()*4000 - 2000 }
	switch r.IntN(8) {
	case 0:
		w.line("LogStreaming: Display: FlushAsyncLoading(%d): %d QueuedPackages, %d AsyncPackages", r.IntN(900), r.IntN(9), r.IntN(9))
	case 1:
		w.line("LogBlueprintUserMessages: [BP_Enemy_C_%d] Server: X=%.3f Y=%.3f Z=%.3f", r.IntN(40), x(), x(), x())
	case 2:
		w.line("LogTemp: Warning: BP_Drone_C_%d | Type: %d | HP: %d | Range: %d | CD: %.1f | Target: BP_Player_C_0", r.IntN(40), r.IntN(3), r.IntN(200), r.IntN(1500), r.Float64()*3)
	case 3:
		w.line("LogAudioMixer: Display: Sound /Game/Audio/Footsteps/SW_Step_Wood_%02d.SW_Step_Wood was virtualized after %.4f seconds on device %d", r.IntN(30), r.Float64(), r.IntN(3))
	case 4:
		w.line("LogNet: Verbose: UNetConnection::Tick: [UNetConnection] RemoteAddr: 127.0.0.1:%d, Name: IpConnection_%d, Driver: GameNetDriver, OutBytes: %d", 50000+r.IntN(9), r.IntN(4), r.IntN(90000))
	case 5:
		w.line("LogMaterial: Display: Missing cached shadermap for MI_Furniture_%08X in PCD3D_SM6, Default, SM6, Editor (DDC key hash: %016x), compiling.", r.Uint32(), r.Uint64())
	case 6:
		w.line("LogCarry: [높이] N=%d 미달=%d 기움=%d° 목표=%d 적용=%d 중심Z=%d (허용 95~180)", 1+r.IntN(2), r.IntN(2), r.IntN(40)-20, 100+r.IntN(80), 100+r.IntN(80), 100+r.IntN(80))
	default:
		w.line("LogNavigation: Warning: Recreating dtNavMesh tile (%d, %d) of /Game/Maps/House.House:PersistentLevel.RecastNavMesh-Default took %.2f ms", r.IntN(64), r.IntN(64), r.Float64()*9)
	}
}

// climbing writes one frame of a climb that now and then lags, drops or is blocked.
func (w *writer) climbing(actor, step int, extra string) {
	need, mode := 20+w.random.Float64()*30, "계단리프트"
	if w.random.IntN(50) == 0 {
		mode = "답면"
	}
	w.line("LogCarry: [바닥클램프][서버] BP_Chair_C_%d | 올림 %+.1f cm (필요 %+.1f) | 상한 60 발상한 19.4 | %s%s", actor, need-w.random.Float64()*2.2, need, mode, extra)
	if step%5 == 0 {
		w.line("LogCarry: [벽막힘][서버] BP_Chair_C_%d | 단차 62.4 (상한 45.0) | 위치복원 0.0 · 제거 속도 %d | 발 높이 %d", actor, w.random.IntN(85), 100+step)
	}
}

func oneClimb(w *writer, round int) {
	w.now += frame
	w.climbing(0, round, "")
}

func manyActors(w *writer, round int) {
	w.now += 6 * frame
	for actor := range 10_000 {
		w.climbing(actor, round, "")
	}
}

func manySessions(w *writer, _ int) {
	w.line(playStarts)
	for step := range w.total / 1200 {
		oneClimb(w, step)
	}
}

// allDifferent gives each line its own words and its own arrangement of values.
func allDifferent(w *writer, round int) {
	var extra strings.Builder
	for n := round; n > 0; n /= 4 {
		word := string(rune('가' + w.random.IntN(2000)))
		extra.WriteString([...]string{" " + word + "=1", " (" + word + " 2)", " " + word + " 3/4", " | " + word + ": true"}[n%4])
	}
	w.now += frame
	w.climbing(0, 1, " |"+extra.String())
}

// longLines ends each stair line in a dump of a megabyte.
func longLines(w *writer, _ int) {
	dump := make([]byte, 1<<19)
	for i := range dump {
		dump[i] = byte(w.random.Uint32())
	}
	w.now += frame
	w.climbing(0, 1, fmt.Sprintf(" | dump %x", dump))
}
