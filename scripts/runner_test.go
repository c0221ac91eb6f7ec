package scripts

import (
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"go.yaml.in/yaml/v4"
)

var scratch string

func TestMain(m *testing.M) {
	var err error
	if scratch, err = os.MkdirTemp("", "tracecheck-scripts-"); err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	m.Run()
}

// built is the outcome of the action's own build step, which runs once for all tests.
var built struct {
	sync.Once
	outcome
}

func needBash(t *testing.T) {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("the steps need Git's bash; the release workflow runs the action itself on Windows")
	}
	need(t, "bash")
}

// program builds tracecheck for the tests that run shell steps.
func program(t *testing.T) string {
	t.Helper()
	needBash(t)
	binary, steps := filepath.Join(scratch, "tracecheck"), loadAction(t).Runs.Steps
	built.Do(func() {
		build := exec.Command("bash", "-c", steps[slices.IndexFunc(steps, func(s step) bool { return strings.HasPrefix(s.Run, "go build") })].Run)
		// Without symbols, the link is quicker.
		build.Env = append(os.Environ(), "GITHUB_ACTION_PATH="+inRepo("."), "BINARY="+binary, "GOFLAGS=-ldflags=-s "+os.Getenv("GOFLAGS"))
		built.outcome = finish(build)
	})
	if built.code != 0 {
		t.Fatal(built.outcome)
	}
	return binary
}

type action struct {
	Inputs  map[string]struct{ Default string }
	Outputs map[string]struct{ Value string }
	Runs    struct{ Steps []step }
}

type step struct {
	ID, If, Run, Shell string
	Folder             string `yaml:"working-directory"`
	Env                map[string]string
}

func loadAction(t *testing.T) (a action) {
	must(t, yaml.Unmarshal(read(t, inRepo("action.yml")), &a))
	return a
}

// runner plays the part of GitHub's runner, for as much of the workflow language as action.yml uses.
type runner struct {
	workspace, temp string
	context         map[string]string // the values of expressions
	env             map[string]string
}

func newRunner(t *testing.T) *runner {
	r := &runner{workspace: t.TempDir(), temp: t.TempDir(), context: map[string]string{}}
	r.env = map[string]string{
		"GITHUB_ACTION_PATH": inRepo("."), "GITHUB_WORKSPACE": r.workspace, "GITHUB_SERVER_URL": "", "LANG": "C", "LC_ALL": "C",
		"GITHUB_OUTPUT": filepath.Join(r.temp, "output"), "GITHUB_STEP_SUMMARY": filepath.Join(r.temp, "summary"),
		"RUNNER_TEMP": r.temp, "RUNNER_OS": "Linux", "RUNNER_ARCH": "X64",
	}
	return r
}

var expression = regexp.MustCompile(`\$\{\{ (.*?) }}`)

func (r *runner) expand(t *testing.T, text string) string {
	return expression.ReplaceAllStringFunc(text, func(match string) string {
		name := expression.FindStringSubmatch(match)[1]
		value, known := r.context[name]
		if !known && !strings.HasPrefix(name, "steps.") {
			t.Fatalf("action.yml uses %s, which has no value", name)
		}
		return value
	})
}

// use runs the action's shell steps until one fails, and returns the last one's outcome and the output `verdict`.
func (r *runner) use(t *testing.T, with map[string]string) (last outcome, verdict string) {
	a := loadAction(t)
	for name, input := range a.Inputs {
		r.context["inputs."+name] = input.Default
	}
	for name, value := range with {
		r.context["inputs."+name] = value
	}
	for _, s := range a.Runs.Steps {
		name, want, _ := strings.Cut(s.If, " == ")
		if s.Run != "" && last.code == 0 && r.context[name] == strings.Trim(want, "'") {
			last = r.run(t, s)
		}
	}
	return last, r.expand(t, a.Outputs["verdict"].Value)
}

func (r *runner) run(t *testing.T, s step) outcome {
	if s.Shell != "bash" || strings.Contains(s.Run, "${{") {
		t.Fatalf("a step must be bash, and take its values from env: %s", s.Run)
	}
	env := maps.Clone(r.env)
	for name, value := range s.Env {
		env[name] = r.expand(t, value)
	}
	cmd := exec.Command("bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", s.Run)
	cmd.Dir, cmd.Env = filepath.Join(r.workspace, r.expand(t, s.Folder)), os.Environ()
	for name, value := range env {
		cmd.Env = append(cmd.Env, name+"="+value)
	}
	write(t, env["GITHUB_OUTPUT"], nil)
	o := finish(cmd)
	for line := range strings.Lines(string(read(t, env["GITHUB_OUTPUT"]))) {
		name, value, _ := strings.Cut(strings.TrimSuffix(line, "\n"), "=")
		r.context[fmt.Sprintf("steps.%s.outputs.%s", s.ID, name)] = value
	}
	return o
}
