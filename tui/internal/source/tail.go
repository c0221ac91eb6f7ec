package source

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tracecheck/ingest"
	"tracecheck/internal/lang"
)

// sample is how many bytes at each end of the copy must still be in the file for it to be the same log.
const sample = 4096

// tail is a copy of a file that is being written. Bytes that it has given out never change.
type tail struct {
	name, path string
	data       []byte
	whole      int // bytes of data that are finished lines
	restarts   int
}

func findTails(args []string) (tails []*tail, err error) {
	if len(args) == 0 {
		return nil, lang.Errorf("--follow needs the log that the editor writes, as in `tracecheck tui --follow Saved/Logs/Game.log`")
	}
	found := ingest.Find(args, strings.NewReader(""))
	defer found.Close()
	for _, log := range found.Logs {
		info, err := os.Stat(log.Path)
		if err != nil || !info.Mode().IsRegular() || slices.Contains([]string{".gz", ".zst"}, strings.ToLower(filepath.Ext(log.Path))) {
			return nil, lang.Errorf("%s: only a plain file can be followed; leave out --follow", log.Name)
		}
		tails = append(tails, &tail{name: log.Name, path: log.Path})
	}
	return tails, errors.Join(found.Errors...)
}

// poll holds the file only while it reads the new bytes. A missing file is no
// error: the editor renames its log when it starts, and then makes another.
func (t *tail) poll() (changed bool, err error) {
	file, err := os.Open(t.path)
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	} else if err != nil {
		return false, err
	}
	defer func() { _ = file.Close() }() // it was only read
	same, err := t.isStartOf(file)
	if err != nil {
		return false, err
	} else if !same {
		t.data, t.whole, t.restarts = nil, 0, t.restarts+1
	}
	grown := bytes.NewBuffer(t.data)
	_, err = grown.ReadFrom(io.NewSectionReader(file, int64(len(t.data)), 1<<62))
	before := t.whole
	t.data = grown.Bytes()
	t.whole = finished(t.data)
	return !same || t.whole != before, err
}

func (t *tail) isStartOf(file io.ReaderAt) (bool, error) {
	part := make([]byte, min(sample, len(t.data)))
	for _, at := range []int{0, len(t.data) - len(part)} {
		n, err := file.ReadAt(part, int64(at))
		if err != nil && !errors.Is(err, io.EOF) {
			return false, err
		} else if !bytes.Equal(part[:n], t.data[at:at+len(part)]) {
			return false, nil
		}
	}
	return true, nil
}

// finished returns the length of the text up to its last line end.
func finished(data []byte) int {
	end := []byte("\n")
	switch {
	case bytes.HasPrefix(data, []byte("\xff\xfe")):
		end = []byte("\n\x00")
	case bytes.HasPrefix(data, []byte("\xfe\xff")):
		end = []byte("\x00\n")
	}
	at := bytes.LastIndex(data, end)
	for at > 0 && at%len(end) != 0 { // the halves of two other characters
		at = bytes.LastIndex(data[:at+1], end)
	}
	if at < 0 {
		return 0
	}
	return at + len(end)
}

func (t *tail) log() ingest.Log {
	lines := t.data[:t.whole]
	return ingest.Log{Name: t.name, Path: t.path, Size: int64(len(lines)), Open: func() (io.ReadCloser, error) {
		return io.NopCloser(bytes.NewReader(lines)), nil
	}}
}
