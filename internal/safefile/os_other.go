//go:build !windows

package safefile

import "os"

// createVanishing makes a temporary file that is gone when the process ends, however it ends.
func createVanishing() (*os.File, error) {
	file, err := os.CreateTemp("", "tracecheck-")
	if err != nil {
		return nil, err
	}
	return file, os.Remove(file.Name())
}

// isHeld is never true here, since an open file can be renamed.
func isHeld(error) bool { return false }
