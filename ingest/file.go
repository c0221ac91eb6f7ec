package ingest

import (
	"bytes"
	"errors"
	"io"
	"os"

	"tracecheck/internal/lang"
)

// headBytes is how much of a file's start tells what it is.
const headBytes = 4096

var errRestarted = lang.Errorf("the file was started afresh while it was read, as when the editor starts; " +
	"run again, on the -backup- copy for the earlier play")

// liveFile reads a file that may still be written. An editor that starts copies its log and
// truncates it, which would look like the end of a shorter log; here it is an error.
type liveFile struct {
	file *os.File
	head []byte
	size int64 // read so far
}

func openLive(name string) (io.ReadCloser, error) {
	file, err := openShared(name)
	if err != nil {
		return nil, err
	}
	return &liveFile{file: file}, nil
}

func (l *liveFile) Read(p []byte) (int, error) {
	n, err := l.file.Read(p)
	l.head, l.size = append(l.head, p[:min(n, headBytes-len(l.head))]...), l.size+int64(n)
	if errors.Is(err, io.EOF) && l.size > 0 && !l.holdsWhatWasRead() {
		return n, errRestarted
	}
	return n, err
}

// holdsWhatWasRead relies on a log's first line, which has the time at which it was opened.
func (l *liveFile) holdsWhatWasRead() bool {
	head := make([]byte, len(l.head))
	_, headErr := l.file.ReadAt(head, 0)
	_, endErr := l.file.ReadAt(make([]byte, 1), l.size-1)
	return headErr == nil && endErr == nil && bytes.Equal(head, l.head)
}

func (l *liveFile) ReadAt(p []byte, offset int64) (int, error) { return l.file.ReadAt(p, offset) }

func (l *liveFile) Close() error { return l.file.Close() }
