package safefile

import (
	"bufio"
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"tracecheck/internal/lang"
)

// Write replaces the file at path with what fill writes, if fill succeeds. It
// makes missing folders. A device or a pipe is written in place.
func Write(path string, fill func(io.Writer) error) error {
	err := replace(path, fill)
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err // the draft's name would only puzzle
	} else if cause, ok := errors.AsType[*os.LinkError](err); ok {
		err = cause.Err
	}
	if err != nil {
		return lang.Errorf("cannot write %s: %w", path, err)
	}
	return nil
}

func replace(path string, fill func(io.Writer) error) error {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return write(path, os.O_WRONLY, fill)
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	draft := filepath.Join(filepath.Dir(path), ".tracecheck-"+rand.Text()[:8])
	defer func() { _ = os.Remove(draft) }() // it is gone if all went well
	if err := write(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, fill); err != nil {
		return err
	}
	return Rename(draft, path)
}

func write(path string, flags int, fill func(io.Writer) error) error {
	file, err := os.OpenFile(path, flags, 0o666)
	if err != nil {
		return err
	}
	buffered := bufio.NewWriter(file)
	if err = fill(buffered); err == nil {
		err = buffered.Flush()
	}
	return errors.Join(err, file.Close())
}

// Rename is os.Rename, but tries again for about two seconds while another program holds
// either file. On Windows, virus scanners and indexers open each new file for a moment.
func Rename(from, to string) error {
	return retry(func() error { return os.Rename(from, to) }, isHeld, time.Sleep)
}

func retry(attempt func() error, passing func(error) bool, sleep func(time.Duration)) error {
	err := attempt()
	for pause := 2 * time.Millisecond; passing(err) && pause < 2*time.Second; pause *= 2 {
		sleep(pause)
		err = attempt()
	}
	return err
}

// Discard gets rid of what a regular file holds, even on a full disk or in a folder that cannot be changed.
func Discard(path string) error {
	info, err := os.Lstat(path)
	if err == nil && info.Mode().IsRegular() && os.Remove(path) == nil {
		return nil
	}
	return os.Truncate(path, 0)
}
