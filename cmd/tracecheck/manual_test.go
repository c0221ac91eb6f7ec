package main

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"mvdan.cc/sh/v3/interp"
	"mvdan.cc/sh/v3/syntax"
)

func manualPages(t *testing.T) (root string, pages []string) {
	t.Helper()
	root, err := filepath.Abs("../..")
	must(t, err)
	pages, err = filepath.Glob(filepath.Join(root, "docs", "*.md"))
	must(t, err)
	return root, append(pages, filepath.Join(root, "README.md"))
}

var (
	codeBlock = regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```$")
	namedFile = regexp.MustCompile(`^# (\S+\.yaml)\n`)
)

// TestManual follows each page from top to bottom, in a folder that has the files which the pages name.
//
//	sh       every tracecheck command must run, that is, not exit 2
//	console  a command after $ must also print the lines below it, where … stands for anything
//	yaml     is saved, if its first line is a comment with a file name
//	diff     edits the YAML file that a command named last
func TestManual(t *testing.T) {
	root, pages := manualPages(t)
	for _, page := range pages {
		t.Run(filepath.Base(page), func(t *testing.T) {
			r := newReader(t, root)
			for _, block := range codeBlock.FindAllStringSubmatch(readFile(t, page), -1) {
				switch language, text := block[1], block[2]; {
				case language == "sh":
					r.shell(text)
				case language == "console":
					r.console(text)
				case language == "diff":
					r.edit(text)
				case language == "yaml" && namedFile.MatchString(text):
					writeFile(t, namedFile.FindStringSubmatch(text)[1], text)
				}
			}
		})
	}
}

// reader is someone who types what a page says.
type reader struct {
	*testing.T
	lastPack string
}

func newReader(t *testing.T, root string) *reader {
	t.Chdir(t.TempDir())
	t.Setenv("LC_ALL", "C")
	t.Setenv("GITHUB_STEP_SUMMARY", "")
	must(t, os.CopyFS("fixtures", os.DirFS(filepath.Join(root, "fixtures"))))
	for name, source := range map[string]string{
		"Game.log": "sample.log", "Saved/Logs/Game.log": "sample.log", "Good.log": "golden/stairs/fixed.log",
	} {
		writeFile(t, name, readFile(t, "fixtures/"+source))
	}
	writeFile(t, "Source/Game/Grab/GrabComponent.cpp", "// the game\n")
	must(t, os.Chtimes("Source/Game/Grab/GrabComponent.cpp", time.Time{}, time.Unix(1e9, 0))) // saved before any play
	return &reader{T: t}
}

// shell runs a script's tracecheck commands, skips its others, and returns what it printed.
func (r *reader) shell(script string) string {
	parsed, err := syntax.NewParser().Parse(strings.NewReader(script), "")
	must(r, err)
	var printed strings.Builder
	shell, err := interp.New(interp.StdIO(nil, &printed, &printed), interp.ExecHandlers(func(interp.ExecHandlerFunc) interp.ExecHandlerFunc { return r.execute }))
	must(r, err)
	must(r, shell.Run(r.Context(), parsed))
	r.Chdir(shell.Dir)
	return printed.String()
}

func (r *reader) execute(ctx context.Context, args []string) error {
	if slices.Contains(args, "./cmd/tracecheck") && args[1] == "run" {
		args = args[2:]
	}
	streams := interp.HandlerCtx(ctx)
	if r.Chdir(streams.Dir); args[0] == "sh" && strings.HasPrefix(args[1], "fixtures/") {
		return r.runFixtureScript(ctx, args)
	} else if filepath.Base(args[0]) != "tracecheck" {
		return nil
	}
	var complaints strings.Builder
	code := run(ctx, args[1:], streams.Stdin, streams.Stdout, &complaints)
	if needsTerminal := args[1] == "tui" && strings.Contains(complaints.String(), "terminal"); code == exitError && !needsTerminal {
		r.Errorf("%q could not run: %s", args, &complaints)
	}
	return nil
}

// runFixtureScript runs a script that sets up a made-up project.
func (r *reader) runFixtureScript(ctx context.Context, args []string) error {
	for _, program := range []string{"sh", "git"} {
		if _, err := exec.LookPath(program); err != nil {
			r.Skipf("%s is not installed", program)
		}
	}
	return exec.CommandContext(ctx, "sh", args[1:]...).Run()
}

func (r *reader) console(text string) {
	var printed string
	for line := range strings.Lines(text) {
		if command, ok := strings.CutPrefix(line, "$ "); ok {
			printed = strings.Join(strings.Fields(r.shell(command)), " ")
			if pack := regexp.MustCompile(`\w+\.yaml`).FindString(printed); pack != "" {
				r.lastPack = pack
			}
			continue
		}
		for part := range strings.SplitSeq(line, "…") {
			_, rest, found := strings.Cut(printed, strings.Join(strings.Fields(part), " "))
			if !found {
				r.Fatalf("the page shows %q, but the rest of the output is:\n%s", part, printed)
			}
			printed = rest
		}
	}
}

func (r *reader) edit(diff string) {
	sides := map[byte]string{}
	for line := range strings.Lines(diff) {
		sides[line[0]] += line[1:]
	}
	before, after, found := strings.Cut(readFile(r, r.lastPack), sides['-'])
	if !found {
		r.Fatalf("%s does not have:\n%s", r.lastPack, sides['-'])
	}
	writeFile(r, r.lastPack, before+sides['+']+after)
}

var (
	localLink = regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]+))?\)`)
	heading   = regexp.MustCompile(`(?m)^#+ (.*)$`)
	notInSlug = regexp.MustCompile(`[^\pL\pN _-]`)
)

func TestManualLinksLeadSomewhere(t *testing.T) {
	_, pages := manualPages(t)
	for _, page := range pages {
		for _, link := range localLink.FindAllStringSubmatch(codeBlock.ReplaceAllString(readFile(t, page), ""), -1) {
			target := page
			if link[1] != "" {
				target = filepath.Join(filepath.Dir(page), link[1])
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", page, err)
			} else if link[2] != "" && !slices.ContainsFunc(heading.FindAllStringSubmatch(readFile(t, target), -1), func(h []string) bool {
				return strings.ReplaceAll(notInSlug.ReplaceAllString(strings.ToLower(h[1]), ""), " ", "-") == link[2]
			}) {
				t.Errorf("%s: %s has no heading #%s", page, target, link[2])
			}
		}
	}
}
