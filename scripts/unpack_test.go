package scripts

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return data
}

func write(t *testing.T, path string, data []byte) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o777))
	must(t, os.WriteFile(path, data, 0o777))
}

// inRepo gives the absolute path of a file of the checkout.
func inRepo(path string) string {
	absolute, _ := filepath.Abs(filepath.Join("..", path))
	return absolute
}

func stairCase(t *testing.T, name string) []byte {
	t.Helper()
	return read(t, inRepo("fixtures/cases/stairs/"+name+".log"))
}

// setUpHouse makes the made-up project's repository in a new folder.
func setUpHouse(t *testing.T, folder string) {
	t.Helper()
	if o := finish(exec.Command("sh", inRepo("fixtures/house/setup.sh"), folder)); o.code != 0 {
		t.Fatal(o)
	}
}

func need(t *testing.T, program string) {
	t.Helper()
	if _, err := exec.LookPath(program); err != nil {
		t.Skip(program + " is not installed")
	}
}

// outcome is what a finished process left.
type outcome struct {
	code           int
	stdout, stderr string
}

func (o outcome) String() string {
	return fmt.Sprintf("exit code %d\n%s%s", o.code, o.stdout, o.stderr)
}

func finish(cmd *exec.Cmd) outcome {
	var stdout, stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	err := cmd.Run()
	if _, exited := errors.AsType[*exec.ExitError](err); err != nil && !exited {
		stderr.WriteString(err.Error())
	}
	return outcome{cmd.ProcessState.ExitCode(), stdout.String(), stderr.String()}
}

// install is an unpacked archive, with an empty folder to work in.
type install struct {
	version, folder, work string
	windows               bool
	launch, env           []string
}

// unpack checks an archive against its line of SHA256SUMS, and unpacks it outside the checkout.
func unpack(t *testing.T, archive, sum string) install {
	if got := fmt.Sprintf("%x", sha256.Sum256(read(t, archive))); got != sum {
		t.Fatalf("the checksum is %s, and SHA256SUMS says %s", got, sum)
	}
	target := filepath.Join(t.TempDir(), "내 도구")
	must(t, os.Mkdir(target, 0o777))
	name, windows := strings.CutSuffix(strings.TrimSuffix(filepath.Base(archive), ".tar.gz"), ".zip")
	words := strings.Split(name, "-")
	in := install{version: strings.Join(words[1:len(words)-2], "-"), folder: filepath.Join(target, name), windows: windows}
	if !windows {
		if o := finish(exec.Command("tar", "-xzf", archive, "-C", target)); o.code != 0 {
			t.Fatal(o)
		}
		in.launch = []string{filepath.Join(in.folder, "tracecheck")}
		return in
	}
	files, err := zip.OpenReader(archive)
	must(t, err)
	must(t, errors.Join(os.CopyFS(target, files), files.Close()))
	in.launch = []string{filepath.Join(in.folder, "tracecheck.exe")}
	if runtime.GOOS != "windows" {
		in.launch = []string{inRepo("scripts/wine.sh"), in.launch[0]}
	}
	return in
}

func (in install) command(args ...string) *exec.Cmd {
	cmd := exec.Command(in.launch[0], in.launch[1:]...)
	cmd.Args, cmd.Dir, cmd.Env = append(cmd.Args, args...), in.work, append(os.Environ(), "LANG=C.UTF-8", "GITHUB_STEP_SUMMARY=")
	if runtime.GOOS == "windows" {
		// Without the compiler's folder on the path, a DLL of its own cannot be found.
		cmd.Env = append(cmd.Env, "PATH="+filepath.Join(os.Getenv("SystemRoot"), "System32"))
	}
	cmd.Env = append(cmd.Env, in.env...)
	return cmd
}

// exits runs the program, checks its exit code and returns its output.
func (in install) exits(t *testing.T, code int, args ...string) string {
	t.Helper()
	o := finish(in.command(args...))
	if o.code != code {
		t.Fatalf("tracecheck %q should exit with %d: %s", args, code, o)
	}
	return o.stdout
}

// path spells a relative path as a user of that system does.
func (in install) path(slashed string) string {
	if in.windows {
		return strings.ReplaceAll(slashed, "/", `\`)
	}
	return slashed
}

func contains(t *testing.T, text string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			t.Errorf("%q is not in:\n%.3000s", want, text)
		}
	}
}
