//go:build !windows

package ingest

import "os"

func createAsEditor(path string) (*os.File, error) { return os.Create(path) }
