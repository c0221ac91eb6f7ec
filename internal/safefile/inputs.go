package safefile

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"tracecheck/internal/lang"
)

// Inputs are the files that a command reads, and that none of its outputs may replace.
type Inputs []input

type input struct {
	path string
	what *lang.Message
}

// Add lists files, which need not exist yet. what names their kind, as in "the database".
// A path that leads into an archive stands for the archive.
func (in *Inputs) Add(what *lang.Message, paths ...string) {
	for _, path := range paths {
		if path != "" {
			*in = append(*in, input{enclosingFile(path), what})
		}
	}
}

// Check returns an error if writing to path would replace an input.
func (in Inputs) Check(path string) error {
	if info, err := os.Stat(path); path == "" || err == nil && !info.Mode().IsRegular() {
		return nil // a device or a pipe is not replaced
	}
	for _, input := range in {
		if Same(path, input.path) {
			return lang.Errorf("that file is %s, and is left as it is; write somewhere else", input.what)
		}
	}
	return nil
}

// enclosingFile returns up.zip for up.zip/Logs/Game.log, and any other path as it is.
func enclosingFile(path string) string {
	for outer := path; outer != filepath.Dir(outer); outer = filepath.Dir(outer) {
		if info, err := os.Stat(outer); err == nil && info.IsDir() {
			break
		} else if err == nil {
			return outer
		}
	}
	return path
}

// Same reports whether two paths name one file, through any links and in any spelling.
// For a file that does not exist yet, it compares the folders and the names.
func Same(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	if errA == nil && errB == nil {
		return os.SameFile(first, second)
	}
	a, b = filepath.Clean(a), filepath.Clean(b)
	nameA, nameB := filepath.Base(a), filepath.Base(b)
	sameName := nameA == nameB || runtime.GOOS != "linux" && strings.EqualFold(nameA, nameB)
	return sameName && (a == b || a != filepath.Dir(a) && Same(filepath.Dir(a), filepath.Dir(b)))
}
