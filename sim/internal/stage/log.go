package stage

import (
	"bufio"
	"fmt"
	"io"
	"time"
)

// Every log starts at the same made-up moment, so that its bytes depend on the flags alone.
var startTime = time.Date(2026, time.January, 1, 12, 0, 0, 0, time.UTC)

// A Log stamps lines with the time and number of the current frame.
type Log struct {
	out      *bufio.Writer
	fps      int
	throttle time.Duration
	frame    int
	stalled  time.Duration     // by all long frames so far
	lastDue  map[string]moment // when each throttled key last printed
}

type moment struct {
	frame   int
	stalled time.Duration
}

// NewLog starts a log whose first line says that it is simulated, and by what
// command. Nothing reaches w before a few lines have gathered, or Flush.
func NewLog(w io.Writer, command string, fps int, throttle time.Duration) *Log {
	l := &Log{out: bufio.NewWriter(w), fps: fps, throttle: throttle, lastDue: map[string]moment{}}
	_, _ = fmt.Fprintf(l.out, "LogTracecheck: This log is simulated, not recorded in Unreal: %s\n", command)
	return l
}

// Flush writes what is buffered, and returns the first write error of the log's life.
func (l *Log) Flush() error { return l.out.Flush() }

// Tick moves on to the next frame.
func (l *Log) Tick() { l.frame++ }

// Stall makes the current frame start late.
func (l *Log) Stall(by time.Duration) { l.stalled += by }

// Frame is the number of frames since the log began.
func (l *Log) Frame() int { return l.frame }

// Now is the time since the log began, in seconds.
func (l *Log) Now() float64 { return float64(l.frame)/float64(l.fps) + l.stalled.Seconds() }

// Printf writes one stamped line. The format starts with the category and any
// verbosity, as in "LogNet: Warning: ...".
func (l *Log) Printf(format string, args ...any) {
	at := startTime.Add((l.span(l.frame) + l.stalled).Round(time.Millisecond))
	// A bufio.Writer keeps its first error for Flush.
	_, _ = fmt.Fprintf(l.out, "[%s:%03d][%3d]%s\n",
		at.Format("2006.01.02-15.04.05"), at.Nanosecond()/1e6, l.frame%1000, fmt.Sprintf(format, args...))
}

// Throttle is the least time between an actor's debug lines.
func (l *Log) Throttle() time.Duration { return l.throttle }

// Due reports whether the throttle lets the line of this key print now, and if
// so starts its next wait. A key stands for one tag of one actor on one side.
func (l *Log) Due(key string) bool {
	if last, ok := l.lastDue[key]; ok && l.span(l.frame-last.frame)+l.stalled-last.stalled < l.throttle {
		return false
	}
	l.lastDue[key] = moment{l.frame, l.stalled}
	return true
}

func (l *Log) span(frames int) time.Duration {
	return time.Duration(frames) * time.Second / time.Duration(l.fps)
}
