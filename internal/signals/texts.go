package signals

import (
	"bufio"
	"cmp"
	"encoding/binary"
	"io"
	"slices"
	"strings"

	"tracecheck/internal/safefile"
)

const (
	maxQuoted  = 1000 // bytes of a message that a report may quote
	indexEvery = 256
)

// Texts keeps the messages of signal lines, outside DuckDB and mostly outside
// memory, because a report quotes only a few of them.
type Texts struct {
	data    safefile.Spool
	index   []textMark
	count   int
	lastLog int
	record  []byte
}

// textMark starts a stretch of records that belong to one log.
type textMark struct {
	logID, line int
	offset      int64
}

// add takes lines in order of log and line.
func (t *Texts) add(logID, line int, message string) error {
	if t.count%indexEvery == 0 || logID != t.lastLog {
		t.index = append(t.index, textMark{logID, line, t.data.Size()})
	}
	t.count, t.lastLog = t.count+1, logID
	message = quotable(message)
	t.record = binary.AppendUvarint(binary.AppendUvarint(t.record[:0], uint64(line)), uint64(len(message)))
	t.record = append(t.record, message...)
	_, err := t.data.Write(t.record)
	return err
}

func quotable(message string) string {
	if len(message) <= maxQuoted {
		return message
	}
	return strings.ToValidUTF8(message[:maxQuoted], "") + "…"
}

// Message returns the message of a line that a signal read, or "".
func (t *Texts) Message(logID, line int) string {
	i, exact := slices.BinarySearchFunc(t.index, textMark{logID: logID, line: line}, func(a, b textMark) int {
		return cmp.Or(cmp.Compare(a.logID, b.logID), cmp.Compare(a.line, b.line))
	})
	if !exact {
		i--
	}
	if i < 0 || t.index[i].logID != logID {
		return ""
	}
	end := t.data.Size()
	if i+1 < len(t.index) {
		end = t.index[i+1].offset
	}
	records := bufio.NewReader(io.NewSectionReader(&t.data, t.index[i].offset, end-t.index[i].offset))
	for {
		number, err := binary.ReadUvarint(records)
		size, _ := binary.ReadUvarint(records) // fails only if the first did
		message, _ := records.Peek(int(size))
		if err != nil || int(number) == line {
			return string(message)
		}
		_, _ = records.Discard(len(message)) // they were just peeked
	}
}
