package safefile

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"tracecheck/internal/lang"
)

func TestNoSpellingOfAnInputIsWritten(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := errors.Join(os.Mkdir("logs", 0o777), os.WriteFile("logs/a.log", nil, 0o666), os.WriteFile("logs/up.zip", nil, 0o666),
		os.Link("logs/a.log", "hard")); err != nil {
		t.Fatal(err)
	}
	var inputs Inputs
	inputs.Add(lang.Messagef("one of the logs"), "logs/a.log", "logs/up.zip/Saved/Game.log", "logs/not-yet.wal", "")
	absolute, _ := filepath.Abs("logs/not-yet.wal")
	refused := []string{"logs/a.log", "./logs/../logs/a.log", "hard", "logs/up.zip", "logs/not-yet.wal", absolute}
	linking := errors.Join(os.Symlink("logs/a.log", "soft"), os.Symlink("logs", "folder"))
	if _, absent := os.Lstat("soft"); linking == nil && absent == nil { // Windows may not allow links, and Wine only pretends
		refused = append(refused, "soft", "folder/a.log", "folder/not-yet.wal")
	}
	for _, path := range refused {
		if inputs.Check(path) == nil {
			t.Errorf("%s may be written", path)
		}
	}
	for _, path := range []string{"a.log", "logs/b.log", "not-yet.wal", "new/not-yet.wal", "", os.DevNull} {
		if err := inputs.Check(path); err != nil {
			t.Errorf("%s: %v", path, err)
		}
	}
}
