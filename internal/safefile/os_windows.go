package safefile

import (
	"crypto/rand"
	"errors"
	"os"
	"path/filepath"

	"golang.org/x/sys/windows"
)

// createVanishing makes a temporary file that is gone when the process ends, however it ends.
func createVanishing() (*os.File, error) {
	name := filepath.Join(os.TempDir(), "tracecheck-"+rand.Text())
	return os.OpenFile(name, os.O_RDWR|os.O_CREATE|os.O_EXCL|windows.O_FILE_FLAG_DELETE_ON_CLOSE, 0o600)
}

// isHeld reports whether a rename may have failed because another program has one of the files open.
func isHeld(err error) bool {
	return errors.Is(err, windows.ERROR_SHARING_VIOLATION) || errors.Is(err, windows.ERROR_ACCESS_DENIED)
}
