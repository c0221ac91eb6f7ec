//go:build !windows

package spool

import "os"

func createVanishing() (*os.File, error) {
	file, err := os.CreateTemp("", "tracecheck-")
	if err != nil {
		return nil, err
	}
	return file, os.Remove(file.Name())
}
