//go:build !windows

package store

import (
	"errors"
	"os"
	"strings"

	"golang.org/x/sys/unix"
)

var errBusy = errors.New("another process holds the file")

// isBusy reports whether another process holds the file.
func isBusy(err error) bool { return errors.Is(err, errBusy) }

// whyUnopened finds out why DuckDB could not lock path. It has one message for a
// file that is held and for a disk that has no locks, so the lock is tried once more.
func whyUnopened(err error, path string, _ bool) error {
	if err == nil || !strings.Contains(err.Error(), "Could not set lock") {
		return err
	}
	probe, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = probe.Close() }() // which also gives up the lock
	return lockFault(unix.FcntlFlock(probe.Fd(), unix.F_SETLK, &unix.Flock_t{Type: unix.F_RDLCK}))
}

// lockFault explains the outcome of the second try. If it worked, a reader is in the way, or a writer was a moment ago.
func lockFault(err error) error {
	if err == nil || errors.Is(err, unix.EAGAIN) || errors.Is(err, unix.EACCES) || errors.Is(err, unix.EINTR) {
		return errBusy
	}
	return errNoLocks
}

// openAlone opens or makes a file, and keeps DuckDB and other callers out of it until it is closed.
func openAlone(path string) (*os.File, error) {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o666)
	if err != nil {
		return nil, err
	}
	if err := unix.FcntlFlock(file.Fd(), unix.F_SETLK, &unix.Flock_t{Type: unix.F_WRLCK}); err != nil {
		_ = file.Close() // nothing was written
		return nil, lockFault(err)
	}
	return file, nil
}
