package ingest

import (
	"errors"
	"io/fs"
	"os"
	"strings"

	"tracecheck/internal/lang"

	"golang.org/x/sys/windows"
)

var errUnshared = lang.Errorf("another program holds it and lets no other read it; close that program")

// openShared is os.Open, but lets others rename the file too: a tool that
// moves the last log aside must not find us in its way.
func openShared(name string) (*os.File, error) {
	wide, err := windows.UTF16PtrFromString(name)
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: err}
	}
	const everything = windows.FILE_SHARE_READ | windows.FILE_SHARE_WRITE | windows.FILE_SHARE_DELETE
	handle, err := windows.CreateFile(wide, windows.GENERIC_READ, everything, nil, windows.OPEN_EXISTING, windows.FILE_ATTRIBUTE_NORMAL, 0)
	switch {
	case err == nil:
		return os.NewFile(uintptr(handle), name), nil
	case errors.Is(err, windows.ERROR_SHARING_VIOLATION):
		return nil, &fs.PathError{Op: "open", Path: name, Err: errUnshared}
	}
	return os.Open(name) // which knows more forms of long paths, and words the error
}

// asTyped mends "My Logs\", which arrives as `My Logs"` because the backslash
// escapes the quote. Tab completion writes folders so, and no name holds a quote.
func asTyped(arg string) string {
	if folder, cut := strings.CutSuffix(arg, `"`); cut && folder != "" {
		return folder + `\`
	}
	return arg
}

// pathKey is the same for every spelling of a path. It also makes *.log find Game.LOG, as it does for dir.
func pathKey(path string) string { return strings.ToUpper(path) }
