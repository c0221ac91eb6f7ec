package main

import (
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"tracecheck": main})
}

// TestStories runs the user stories in testdata. $ROOT is the repository,
// $CASES its stair cases, and `exits N ARG...` runs tracecheck and checks its exit code.
func TestStories(t *testing.T) {
	root, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Setenv("ROOT", root)
			env.Setenv("CASES", filepath.Join(root, "fixtures", "cases", "stairs"))
			env.Setenv("REAL", realLogs)
			env.Setenv("LANG", "C")
			return nil
		},
		Condition: func(name string) (bool, error) {
			if name != "real" {
				return false, errors.New("unknown condition " + name)
			}
			_, err := os.Stat(realLogs)
			return err == nil, nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
	})
}

// realLogs are other people's logs, which may lie beside the checkout. Stories that read them begin with `[!real] skip`.
var realLogs, _ = filepath.Abs("../../../shared/logs")

func exits(ts *testscript.TestScript, _ bool, args []string) {
	code := 0
	err := ts.Exec("tracecheck", args[1:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}

// run runs a command inside the test's process.
func run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	return (&app{ctx: ctx, stdin: stdin, stdout: stdout, stderr: stderr}).run(args)
}
