package safefile

import (
	"bytes"
	"os"
	"sync"

	"tracecheck/internal/lang"
)

const memoryLimit = 4 << 20

// Spool is an append-only buffer. It keeps a few megabytes in memory and the rest in a
// temporary file. It is safe for concurrent use, and its zero value is empty and ready to use.
type Spool struct {
	mutex   sync.RWMutex
	file    *os.File
	written int64  // bytes in file
	tail    []byte // bytes after them
}

// Size returns the number of bytes written.
func (s *Spool) Size() int64 {
	s.mutex.RLock()
	defer s.mutex.RUnlock()
	return s.written + int64(len(s.tail))
}

func (s *Spool) Write(p []byte) (int, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.tail = append(s.tail, p...)
	if len(s.tail) < memoryLimit {
		return len(p), nil
	}
	if err := s.flush(); err != nil {
		return 0, lang.Errorf("cannot write a temporary file; free some space in %s: %w", os.TempDir(), err)
	}
	return len(p), nil
}

func (s *Spool) flush() (err error) {
	if s.file == nil {
		if s.file, err = createVanishing(); err != nil {
			return err
		}
	}
	if _, err := s.file.WriteAt(s.tail, s.written); err != nil {
		return err
	}
	s.written, s.tail = s.written+int64(len(s.tail)), s.tail[:0]
	return nil
}

// ReadAt implements io.ReaderAt.
func (s *Spool) ReadAt(p []byte, offset int64) (n int, err error) {
	s.mutex.RLock()
	defer s.mutex.RUnlock()
	if offset < s.written {
		n, err = s.file.ReadAt(p[:min(int64(len(p)), s.written-offset)], offset)
		if err != nil || n == len(p) {
			return n, err
		}
	}
	more, err := bytes.NewReader(s.tail).ReadAt(p[n:], offset+int64(n)-s.written)
	return n + more, err
}

// Close frees the spool.
func (s *Spool) Close() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.file != nil {
		_ = s.file.Close() // nothing in it is wanted any more
	}
	s.file, s.written, s.tail = nil, 0, nil
}
