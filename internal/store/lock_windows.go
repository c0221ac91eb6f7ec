package store

import (
	"errors"
	"os"
	"strings"

	"golang.org/x/sys/windows"
)

// isBusy reports whether another process holds the file.
func isBusy(err error) bool {
	return errors.Is(err, windows.ERROR_SHARING_VIOLATION) || errors.Is(err, windows.ERROR_LOCK_VIOLATION)
}

// whyUnopened turns DuckDB's failure to open path into an error code. DuckDB
// gives the cause only as a sentence in the language of Windows, so the file
// is opened once more. If that works, someone was in the way a moment ago.
func whyUnopened(err error, path string, writing bool) error {
	if err == nil || !strings.Contains(err.Error(), "Cannot open file") || strings.Contains(err.Error(), `.wal"`) {
		return err
	}
	access := os.O_RDONLY
	if writing {
		access = os.O_RDWR
	}
	probe, err := os.OpenFile(path, access, 0)
	if err != nil {
		return errors.Unwrap(err)
	}
	_ = probe.Close() // nothing was written
	return windows.ERROR_SHARING_VIOLATION
}

// placeNew gives draft a name that must not exist yet. A link would not do: the
// draft's name could not be removed once another process had opened the file.
func placeNew(draft, path string) error {
	from, errFrom := windows.UTF16PtrFromString(draft)
	to, errTo := windows.UTF16PtrFromString(path)
	if err := errors.Join(errFrom, errTo); err != nil {
		return err
	}
	return windows.MoveFile(from, to)
}
