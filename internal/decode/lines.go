package decode

import (
	"bytes"
	"errors"
	"io"
	"strings"

	"tracecheck/internal/lang"
)

const (
	firstBlock  = 64 << 10
	maxBlock    = 256 << 10 // small enough to stay in a core's cache
	maxFileLine = 1 << 20
)

// Lines reads physical lines as clean UTF-8. A line shares memory with its
// neighbours: clone what you keep.
type Lines struct {
	source  io.Reader
	maxLine int
	wide    string
	repair  repairer

	buffer []byte // begins with the unfinished line
	block  string // whole lines not yet given out
	clean  bool   // whether block needs no repair
	end    byte   // what ends a line: \n, or \r in a file that has no \n
	atEOF  bool

	number int
	text   string
	cut    bool
	err    error
}

// NewLines starts reading r. It refuses a binary file, and later a line longer than maxLine bytes.
func NewLines(r io.Reader, maxLine int) (*Lines, error) {
	source, wide, err := narrow(r)
	if err != nil {
		return nil, err
	}
	return &Lines{source: source, wide: wide, maxLine: maxLine}, nil
}

// Next moves to the next line, and reports whether there is one.
func (l *Lines) Next() bool {
	if l.block == "" && !l.fill() {
		return false
	}
	l.number++
	line := l.block
	if i := strings.IndexByte(line, l.end); i >= 0 {
		line, l.block = line[:i], line[i+1:]
	} else {
		l.block, l.cut = "", true
	}
	for line != "" && line[len(line)-1] == '\r' {
		line, l.cut = line[:len(line)-1], false
	}
	if !l.clean {
		if strings.Count(line, "\x00") > 16 && isInterleaved(line) {
			l.err = lang.Errorf("line %d: the text changes to UTF-16, as PowerShell's >> leaves it; save the file in one encoding", l.number)
			return false
		}
		line = l.repair.line(line)
	}
	l.text = line
	return !l.cut || line != "" // a lone BOM, or a crash's zeros, is no line
}

// Text returns the current line, without its end.
func (l *Lines) Text() string { return l.text }

// Number returns the current line's number, from 1.
func (l *Lines) Number() int { return l.number }

// Cut reports whether the current line is the last and has no line end.
func (l *Lines) Cut() bool { return l.cut }

// Err returns what stopped Next, if it was not the end.
func (l *Lines) Err() error { return l.err }

// Encoding names the encoding of what has been read.
func (l *Lines) Encoding() string {
	if l.wide != "" {
		return l.wide
	}
	return l.repair.encoding()
}

// Damaged counts the lines so far with bytes that could not be decoded.
func (l *Lines) Damaged() int { return l.repair.damaged }

// fill reads until it has whole lines, or the file's last.
func (l *Lines) fill() bool {
	for l.err == nil && l.block == "" && !l.atEOF {
		l.read()
		if l.end == 0 && bytes.IndexByte(l.buffer, '\n') >= 0 {
			l.end = '\n'
		} else if l.end == 0 && (l.atEOF || bytes.Count(l.buffer, []byte{'\r'}) > 2) {
			l.end = '\r'
		}
		whole := len(l.buffer)
		if !l.atEOF {
			whole = bytes.LastIndexByte(l.buffer, max(l.end, '\n')) + 1
		}
		if first := bytes.IndexByte(l.buffer, max(l.end, '\n')); first > l.maxLine || first < 0 && len(l.buffer) > l.maxLine {
			l.err = lang.Errorf("line %d: longer than the limit of %d MiB; if this is a log, remove that line", l.number+1, l.maxLine>>20)
		}
		l.block = string(l.buffer[:whole])
		l.buffer = l.buffer[:copy(l.buffer, l.buffer[whole:])]
	}
	l.clean = l.repair.isClean(l.block)
	return l.err == nil && l.block != ""
}

func (l *Lines) read() {
	if size := cap(l.buffer); size < maxBlock || len(l.buffer) > size/2 {
		l.buffer = append(make([]byte, 0, max(firstBlock, 4*size)), l.buffer...)
	}
	for len(l.buffer) < cap(l.buffer) && !l.atEOF && l.err == nil {
		n, err := l.source.Read(l.buffer[len(l.buffer):cap(l.buffer)])
		l.buffer = l.buffer[:len(l.buffer)+n]
		if l.atEOF = errors.Is(err, io.EOF); !l.atEOF {
			l.err = err
		}
	}
}

func isInterleaved(line string) bool {
	run := 0
	for i := 1; i < len(line) && run < 16; i++ {
		if (line[i] == 0) == (line[i-1] == 0) {
			run = 0
		} else {
			run++
		}
	}
	return run == 16
}

// File decodes a small text file whole, with \n for every line end.
func File(data []byte) (string, error) {
	lines, err := NewLines(bytes.NewReader(data), maxFileLine)
	if err != nil {
		return "", lang.Errorf("a binary file, not text")
	}
	var text strings.Builder
	for lines.Next() {
		text.WriteString(lines.Text())
		text.WriteByte('\n')
	}
	return text.String(), lines.Err()
}
