package source

import (
	"context"
	"math"
	"regexp"
	"slices"
	"strconv"
	"time"

	"tracecheck/grammar"
	"tracecheck/internal/lang"
)

// Lines is the lines of a log, or those of a joined play's logs in order of time. It numbers them from 1, and never changes.
type Lines struct {
	files []*file
	// origins has, if there are several files, where each line is from.
	origins []origin
	kinds   []Kind
	kindOf  []int32
	times   []float64
}

// file is one log among some lines.
type file struct {
	*index
	log      *Log
	failures []failures
	numbers  []int32 // if there are several files: each of its lines' number among them all
}

type origin struct{ file, line int32 }

// Lines reads a log's lines, the first time that they are asked for.
func (c *Catalog) Lines(ctx context.Context, log *Log) (*Lines, error) {
	if log.lines != nil {
		return log.lines, nil
	}
	defer c.source.progress.Store(nil)
	x, err := log.index.get(ctx)
	own := &file{index: x, log: log}
	if err == nil {
		own.failures, err = c.failures(ctx, log)
	}
	if err != nil {
		return nil, lang.Errorf("%s: %w", log.Path, err)
	}
	log.lines = &Lines{files: []*file{own}, kinds: slices.Clone(x.kinds), kindOf: x.kindOf, times: x.times}
	for i, kind := range x.kinds { // only the whole log shows the side of the lines that state none
		if m := c.member(log, kind.Session); m != nil && kind.Side == grammar.NoSide {
			log.lines.kinds[i].Side = m.Side
		} else if kind.Side == grammar.NoSide {
			log.lines.kinds[i].Side = x.sessions[kind.Session].Side
		}
	}
	return log.lines, nil
}

// Text returns the raw text of one line of a log.
func (c *Catalog) Text(ctx context.Context, log *Log, line int) (string, error) {
	lines, err := c.Lines(ctx, log)
	if err != nil {
		return "", err
	}
	texts, err := lines.Texts(ctx, []int32{int32(line)})
	return texts[0], err
}

// Count is the number of lines.
func (l *Lines) Count() int { return len(l.kindOf) }

// Kind describes a line.
func (l *Lines) Kind(n int) Kind { return l.kinds[l.kindOf[n-1]] }

// Logs are the logs that the lines are from.
func (l *Lines) Logs() (logs []*Log) {
	for _, f := range l.files {
		logs = append(logs, f.log)
	}
	return logs
}

func (l *Lines) origin(n int) origin {
	if l.origins == nil {
		return origin{0, int32(n)}
	}
	return l.origins[n-1]
}

// Origin returns the log that a line is from, and its number there.
func (l *Lines) Origin(n int) (*Log, int) {
	at := l.origin(n)
	return l.files[at.file].log, int(at.line)
}

// Number is the reverse of Origin. It takes a log by its id, so that a place in an older catalog will do.
func (l *Lines) Number(logID, line int) int {
	for _, f := range l.files {
		if f.log.ID == logID && len(f.numbers) > 0 {
			return int(f.numbers[min(max(line, 1), len(f.numbers))-1])
		}
	}
	return line
}

// Time says when a line was printed, as every screen does: the player's time of day, or else the seconds that a log
// without dates gives. It is "" for a line with no stamp.
func (l *Lines) Time(n int) string {
	if at := l.Moment(n); !at.IsZero() {
		return at.Format("15:04:05.00")
	} else if t := l.Seconds(n); !math.IsNaN(t) {
		return strconv.FormatFloat(t, 'f', 2, 64) + "s"
	}
	return ""
}

// Seconds is a line's time on the log's own clock, or NaN.
func (l *Lines) Seconds(n int) float64 {
	if n < 1 || n > l.Count() {
		return math.NaN()
	}
	return l.times[n-1]
}

// Moment is a line's date and time in the player's zone. It is zero without dates.
func (l *Lines) Moment(n int) time.Time {
	t, host := l.Seconds(n), l.files[0]
	if math.IsNaN(t) || host.epoch.IsZero() {
		return time.Time{}
	}
	return host.epoch.Add(host.zone + time.Duration(math.Round(t*1e3))*time.Millisecond)
}

// each calls visit with the text of some lines, until it returns false. A line that the log lacks is empty.
func (l *Lines) each(ctx context.Context, lines []int32, visit func(i int, text []byte) bool) error {
	readers := make([]textReader, len(l.files))
	for i, f := range l.files {
		readers[i].index = f.index
	}
	for i, n := range lines {
		var text []byte
		var err error
		if i%4096 == 0 && ctx.Err() != nil {
			return ctx.Err()
		} else if n >= 1 && int(n) <= l.Count() {
			at := l.origin(int(n))
			text, err = readers[at.file].read(int(at.line))
		}
		if err != nil || !visit(i, text) {
			return err
		}
	}
	return nil
}

// Texts returns the raw text of lines.
func (l *Lines) Texts(ctx context.Context, lines []int32) ([]string, error) {
	texts := make([]string, len(lines))
	return texts, l.each(ctx, lines, func(i int, text []byte) bool {
		texts[i] = string(text)
		return true
	})
}

// Find returns the index of the first of some lines, or the last, that matches the needle; or -1.
func (l *Lines) Find(ctx context.Context, needle *regexp.Regexp, among []int32, backward bool) (int, error) {
	found, matches := -1, quickly(needle)
	err := l.each(ctx, among, func(i int, text []byte) bool {
		if matches(text) {
			found = i
		}
		return found < 0 || backward
	})
	return found, err
}
