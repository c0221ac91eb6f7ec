package logcopy

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"tracecheck/ingest"
)

func bytesOf(t *testing.T, log ingest.Log) string {
	t.Helper()
	r, err := log.Open()
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = r.Close() }()
	data, err := io.ReadAll(r)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestTailCopiesFinishedLines(t *testing.T) {
	long := "LogTemp: " + strings.Repeat("x", blockBytes+1) + "\n"
	for name, saved := range map[string]encoding.Encoding{
		"utf-8": unicode.UTF8, "utf-16le": unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		"utf-16be with no mark": unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
	} {
		t.Run(name, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), "Game.log")
			encode := func(text string) string {
				data, _ := saved.NewEncoder().String(text)
				return data
			}
			save := func(text string) {
				if err := os.WriteFile(path, []byte(encode(text)), 0o666); err != nil {
					t.Fatal(err)
				}
			}
			save("")
			var copies Copies
			defer copies.Close()
			tail := copies.Follow(ingest.Find([]string{path}, nil).Logs[0])
			var logs []ingest.Log
			steps := []struct {
				finished, unfinished string
				changed              bool
				restarts             int
			}{
				{"LogTemp: one\n", "LogTemp: t", true, 0},
				{"LogTemp: one\n", "LogTemp: 상가ਊ가", false, 0}, // in UTF-16 these hold the bytes of a line end
				{"LogTemp: one\n" + long, "", true, 0},
				{"LogTemp: two\n" + long + long, "", true, 1},
				{"LogTemp: two\n", "", true, 2},
			}
			for i, step := range steps {
				save(step.finished + step.unfinished)
				if changed, err := tail.Poll(); err != nil || changed != step.changed || tail.Restarts != step.restarts {
					t.Fatalf("step %d: changed %t, %d restarts, error %v", i, changed, tail.Restarts, err)
				}
				logs = append(logs, tail.Log())
			}
			for i, step := range steps {
				if got := bytesOf(t, logs[i]); got != encode(step.finished) {
					t.Errorf("the copy of step %d has %d bytes: %.40q", i, len(got), got)
				}
			}
		})
	}
}
