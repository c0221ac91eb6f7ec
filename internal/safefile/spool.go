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
	written int64  // bytes in file, or on their way there
	tail    []byte // bytes after them

	// One goroutine at a time writes a full tail to the file, while the next fills. It owns spare and err until it is done.
	writing sync.WaitGroup
	spare   []byte
	err     error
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
		return 0, err
	}
	return len(p), nil
}

func (s *Spool) flush() error {
	if s.file == nil {
		s.file, s.err = createVanishing()
	}
	if err := s.failure(); err != nil {
		return err
	}
	offset := s.written
	s.written, s.tail, s.spare = offset+int64(len(s.tail)), s.spare[:0], s.tail
	s.writing.Go(func() { _, s.err = s.file.WriteAt(s.spare, offset) })
	return nil
}

// failure waits for the file, and returns what went wrong in writing it.
func (s *Spool) failure() error {
	if s.writing.Wait(); s.err != nil {
		return lang.Errorf("cannot write a temporary file; free some space in %s: %w", os.TempDir(), s.err)
	}
	return nil
}

// ReadAt implements io.ReaderAt.
func (s *Spool) ReadAt(p []byte, offset int64) (n int, err error) {
	s.mutex.RLock()
	defer s.mutex.RUnlock()
	if offset < s.written {
		if err := s.failure(); err != nil {
			return 0, err
		}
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
	if s.writing.Wait(); s.file != nil {
		_ = s.file.Close() // nothing in it is wanted any more
	}
	s.file, s.written, s.tail, s.spare = nil, 0, nil, nil
}
