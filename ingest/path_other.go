//go:build !windows

package ingest

import (
	"os"
)

func openShared(name string) (*os.File, error) { return os.Open(name) }

func asTyped(arg string) string { return arg }

func pathKey(path string) string { return path }
