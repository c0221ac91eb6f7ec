package safefile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestAFailedWriteLeavesTheOldFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "reports", "a.xml")
	filling := func(text string, outcome error) func(io.Writer) error {
		return func(w io.Writer) error {
			_, err := io.WriteString(w, text)
			return errors.Join(err, outcome)
		}
	}
	if err := Write(path, filling("old", nil)); err != nil {
		t.Fatal(err)
	}
	err := Write(path, filling(strings.Repeat("new", 10_000), errors.New("stopped")))
	if err == nil || !strings.Contains(err.Error(), "a.xml") {
		t.Errorf("the error is %v, and should name the file", err)
	}
	text, _ := os.ReadFile(path)
	entries, _ := os.ReadDir(filepath.Dir(path))
	if string(text) != "old" || len(entries) != 1 {
		t.Errorf("the file holds %.20q, in a folder of %d", text, len(entries))
	}
}

func TestRetryOutlastsAScannerAndNoMore(t *testing.T) {
	held, other := errors.New("held"), errors.New("other")
	for _, c := range []struct {
		heldFor     time.Duration
		after, want error
	}{{0, nil, nil}, {0, other, other}, {time.Second, nil, nil}, {time.Minute, nil, held}} {
		var waited time.Duration
		attempt := func() error {
			if waited < c.heldFor {
				return held
			}
			return c.after
		}
		err := retry(attempt, func(err error) bool { return errors.Is(err, held) }, func(pause time.Duration) { waited += pause })
		if !errors.Is(err, c.want) || waited > min(2*c.heldFor, 3*time.Second) {
			t.Errorf("held for %s: %v after %s", c.heldFor, err, waited)
		}
	}
}
