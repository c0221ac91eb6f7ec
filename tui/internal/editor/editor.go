// Package editor opens a file at a line in the user's editor. It starts the program itself, and never a shell.
package editor

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"tracecheck/internal/lang"
)

// family is editors that take the same arguments.
type family struct {
	names, arguments string
	hasWindow        bool
}

var families = []family{
	{"code code-insiders codium cursor windsurf", "--goto FILE:LINE", true},
	{"rider rider64 clion clion64 idea idea64 xed kate", "--line LINE FILE", true},
	{"devenv", "/edit FILE", true}, // a running Visual Studio takes no line
	{"notepad++", "-nLINE FILE", true},
	{"notepad", "FILE", true},
	{"subl sublime_text zed", "FILE:LINE", true},
	{"gvim mvim gedit", "+LINE FILE", true},
	{"hx helix", "FILE:LINE", false},
	{"vi vim nvim nano pico micro emacs emacsclient joe kak mcedit", "+LINE FILE", false},
}

// usual are tried in order if neither variable names an editor.
func usual() []string {
	if runtime.GOOS == "windows" {
		return []string{"rider64", "rider", "code", "devenv", "notepad++", "notepad"}
	}
	return []string{"rider", "code", "editor", "nano", "vi"}
}

// Command is an editor that is ready to run.
type Command struct {
	*exec.Cmd
	// HasWindow is set if it leaves the terminal alone.
	HasWindow bool
}

var (
	word      = regexp.MustCompile(`"[^"]*"|'[^']*'|\S+`)
	plainName = regexp.MustCompile(`^[\pL\pN_.+-]+$`)
)

// Open returns the command of the editor that VISUAL or EDITOR names, or else of the first usual one that is installed.
func Open(file string, line int) (Command, error) {
	program, arguments, err := find()
	if err == nil {
		file, err = filepath.Abs(file) // so that it cannot be taken for an option
	}
	if err != nil {
		return Command{}, err
	}
	folder, extension := "", strings.ToLower(filepath.Ext(program))
	if extension == ".cmd" || extension == ".bat" { // cmd.exe reads a batch file's arguments, so it gets only a plain name
		if !plainName.MatchString(filepath.Base(file)) {
			return Command{}, lang.Errorf("%s is a batch file, which cannot be given this file's name safely; set VISUAL to the editor's .exe", program)
		}
		folder, file = filepath.Dir(file), "."+string(filepath.Separator)+filepath.Base(file)
	}
	name, own := strings.TrimSuffix(strings.ToLower(filepath.Base(program)), extension), family{arguments: "FILE"}
	if i := slices.IndexFunc(families, func(f family) bool { return slices.Contains(strings.Fields(f.names), name) }); i >= 0 {
		own = families[i]
	}
	for argument := range strings.FieldsSeq(own.arguments) {
		arguments = append(arguments, strings.NewReplacer("FILE", file, "LINE", strconv.Itoa(line)).Replace(argument))
	}
	cmd := exec.Command(program, arguments...)
	cmd.Dir = folder
	return Command{cmd, own.hasWindow}, nil
}

// find takes the variable as a program's path, which may have spaces, or else as a program and its arguments.
func find() (program string, arguments []string, err error) {
	chosen := cmp.Or(strings.TrimSpace(os.Getenv("VISUAL")), strings.TrimSpace(os.Getenv("EDITOR")))
	if chosen == "" {
		for _, name := range usual() {
			if program, err = exec.LookPath(name); err == nil {
				return program, nil, nil
			}
		}
		return "", nil, lang.Errorf("no editor was found; set VISUAL or EDITOR to its program")
	} else if program, err = exec.LookPath(chosen); err == nil {
		return program, nil, nil
	}
	for _, w := range word.FindAllString(chosen, -1) {
		arguments = append(arguments, strings.Trim(w, `"'`))
	}
	if program, err = exec.LookPath(arguments[0]); err != nil {
		return "", nil, lang.Errorf("the editor %s was not found; set VISUAL or EDITOR to its program", arguments[0])
	}
	return program, arguments[1:], nil
}
