package store

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/sys/windows"
)

func TestWaitsForWhoeverHoldsTheFile(t *testing.T) {
	for name, share := range map[string]uint32{
		"a writer": 0, "a reader": windows.FILE_SHARE_READ, "a backup": windows.FILE_SHARE_READ | windows.FILE_SHARE_WRITE,
	} {
		t.Run(name, func(t *testing.T) {
			l := Location{Path: filepath.Join(t.TempDir(), "기록.duckdb")}
			if err := l.create(t.Context()); err != nil {
				t.Fatal(err)
			}
			handle, err := windows.CreateFile(windows.StringToUTF16Ptr(l.Path), windows.GENERIC_READ, share, nil, windows.OPEN_EXISTING, 0, 0)
			if err != nil {
				t.Fatal(err)
			}
			waited := false
			l.Waiting = func() { waited = windows.CloseHandle(handle) == nil }
			if err := l.write(t.Context(), func(*file) error { return nil }); err != nil || !waited {
				t.Errorf("waited: %t; error: %v", waited, err)
			}
		})
	}
}

func TestDoesNotWaitForWhatWillNeverOpen(t *testing.T) {
	err := whyUnopened(errors.New(`IO Error: Cannot open file "x": Zugriff verweigert`), filepath.Join(t.TempDir(), "gone", "x"), true)
	if isBusy(err) || !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("the cause is %v", err)
	}

	ctx, giveUp := context.WithCancel(t.Context())
	defer giveUp()
	l := Location{Path: filepath.Join(t.TempDir(), "checked-in.duckdb"), Waiting: giveUp}
	if err := errors.Join(l.create(ctx), os.Chmod(l.Path, 0o444)); err != nil {
		t.Fatal(err)
	}
	if _ = l.write(ctx, func(*file) error { return nil }); ctx.Err() != nil {
		t.Error("waited for a read-only file")
	}
}
