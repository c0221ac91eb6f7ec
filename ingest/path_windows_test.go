package ingest

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"golang.org/x/sys/windows"
)

func createSharing(path string, share uint32) (*os.File, error) {
	handle, err := windows.CreateFile(windows.StringToUTF16Ptr(path), windows.GENERIC_WRITE, share, nil, windows.CREATE_ALWAYS, windows.FILE_ATTRIBUTE_NORMAL, 0)
	if err != nil {
		return nil, err
	}
	return os.NewFile(uintptr(handle), path), nil
}

// createAsEditor lets others read, and nothing more.
func createAsEditor(path string) (*os.File, error) {
	return createSharing(path, windows.FILE_SHARE_READ)
}

func TestAnUnsharedLogIsExplained(t *testing.T) {
	path := filepath.Join(t.TempDir(), "Game.log")
	file, err := createSharing(path, 0)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	if found := Find([]string{path}, nil); !errors.Is(errors.Join(found.Errors...), errUnshared) {
		t.Errorf("the errors are %v", found.Errors)
	}
}

func TestWindowsSpellings(t *testing.T) {
	root := t.TempDir()
	t.Chdir(root)
	a, b, c := `내 로그\가.log`, `내 로그\나.LOG`, `내 로그\[old]\Game.log`
	for _, name := range []string{a, b, c} {
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o777), os.WriteFile(name, []byte("x\n"), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
	for _, test := range []struct{ args, want []string }{
		{[]string{`내 로그\*.log`}, []string{a, b}},
		{[]string{`.\내 로그\**\game*`}, []string{c}},
		{[]string{`내 로그\[old]\*.LOG`}, []string{c}},
		{[]string{root + `\내*\가.*`}, []string{root + `\` + a}},
		{[]string{`내 로그"`}, []string{c, a, b}},
		{[]string{a, `내 로그/가.LOG`}, []string{a}},
	} {
		found := Find(test.args, nil)
		var names []string
		for _, log := range found.Logs {
			names = append(names, log.Name)
		}
		if !slices.Equal(names, test.want) || found.Errors != nil {
			t.Errorf("%q finds %q, want %q: %v", test.args, names, test.want, found.Errors)
		}
	}
}
