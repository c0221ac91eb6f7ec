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

// openAlone opens or makes a file, and keeps DuckDB and other callers out of it until it is closed.
func openAlone(path string) (*os.File, error) {
	name, err := windows.UTF16PtrFromString(path)
	if err != nil {
		return nil, err
	}
	const notShared = 0
	handle, err := windows.CreateFile(name, windows.GENERIC_READ|windows.GENERIC_WRITE, notShared, nil, windows.OPEN_ALWAYS, windows.FILE_ATTRIBUTE_NORMAL, 0)
	if err != nil {
		return nil, err
	}
	return os.NewFile(uintptr(handle), path), nil
}
