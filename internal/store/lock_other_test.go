//go:build !windows

package store

import (
	"errors"
	"testing"

	"golang.org/x/sys/unix"
)

func TestOnlyAHeldLockIsWaitedFor(t *testing.T) {
	for outcome, want := range map[error]error{
		nil: errBusy, unix.EAGAIN: errBusy, unix.EACCES: errBusy,
		unix.ENOLCK: errNoLocks, unix.ENOTSUP: errNoLocks, unix.ENOSYS: errNoLocks, unix.EINVAL: errNoLocks,
	} {
		if got := lockFault(outcome); !errors.Is(got, want) {
			t.Errorf("after %v: %v, want %v", outcome, got, want)
		}
	}
}
