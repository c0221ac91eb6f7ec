package ingest

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

const editorLog = "TRACECHECK_TEST_EDITOR_LOG"

// TestEditorProcess is the other process of [startEditor]. It holds a log open as the
// editor does, writes each line of its input to it, and then answers with the outcome.
func TestEditorProcess(t *testing.T) {
	path := os.Getenv(editorLog)
	if path == "" {
		t.Skip("run by other tests, as a process of its own")
	}
	log, err := createAsEditor(path)
	if err != nil {
		t.Fatal(err)
	}
	for orders := bufio.NewScanner(os.Stdin); orders.Scan(); {
		if orders.Text() == "restart" {
			_ = log.Close()
			if err = os.Rename(path, path+".backup"); err == nil {
				log, err = createAsEditor(path)
			}
		} else {
			_, err = log.WriteString(orders.Text() + "\r\n")
		}
		fmt.Println(err)
	}
}

// startEditor returns a function that has another process write a line to path, or "restart".
func startEditor(t *testing.T, path string) func(order string) {
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	editor := exec.Command(self, "-test.run=^TestEditorProcess$")
	editor.Env = append(os.Environ(), editorLog+"="+path)
	orders, _ := editor.StdinPipe()
	output, _ := editor.StdoutPipe()
	if err := editor.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _ = orders.Close(), editor.Wait() })
	answers := bufio.NewScanner(output)
	return func(order string) {
		t.Helper()
		if _, err := fmt.Fprintln(orders, order); err != nil || !answers.Scan() || answers.Text() != "<nil>" {
			t.Fatalf("the editor could not do %q: %s (%v)", order, answers.Text(), err)
		}
	}
}

func TestReadsALogThatAWriterHolds(t *testing.T) {
	path := filepath.Join(t.TempDir(), "게임.log")
	editor := startEditor(t, path)
	editor("one")

	found := Find([]string{filepath.Dir(path)}, nil)
	defer found.Close()
	if len(found.Logs) != 1 {
		t.Fatalf("found %d logs: %v", len(found.Logs), found.Errors)
	}
	r, err := found.Logs[0].Open()
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = r.Close() }()

	editor("two")
	editor("restart")
	editor("of the next run")
	if text, err := io.ReadAll(r); string(text) != "one\r\ntwo\r\n" || err != nil {
		t.Errorf("read %q, %v; want the two lines of the first run", text, err)
	}
}
