//go:build !windows

package safefile

import "os"

func createVanishing() (*os.File, error) {
	file, err := os.CreateTemp("", "tracecheck-")
	if err != nil {
		return nil, err
	}
	return file, os.Remove(file.Name())
}
