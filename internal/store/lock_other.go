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

// placeNew gives draft a name that must not exist yet.
func placeNew(draft, path string) error { return os.Link(draft, path) }
