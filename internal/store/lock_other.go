//go:build !windows

package store

import (
	"os"
	"strings"
)

// isBusy reports whether another process holds the file.
func isBusy(err error) bool { return strings.Contains(err.Error(), "Could not set lock") }

// whyUnopened has nothing to add where DuckDB's own message tells a lock from other faults.
func whyUnopened(err error, _ string, _ bool) error { return err }

// placeNew gives draft a name that must not exist yet.
func placeNew(draft, path string) error { return os.Link(draft, path) }
