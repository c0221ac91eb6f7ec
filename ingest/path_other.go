//go:build !windows

package ingest

import (
	"io"
	"os"

	"github.com/bmatcuk/doublestar/v4"
)

func openShared(name string) (io.ReadCloser, error) { return os.Open(name) }

func asTyped(arg string) string { return arg }

func globOptions() []doublestar.GlobOption { return nil }

func pathKey(path string) string { return path }
