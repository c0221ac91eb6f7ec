package editor

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
)

// install makes empty programs in a folder with a space in its name, which becomes the whole PATH.
func install(t *testing.T, names ...string) string {
	if runtime.GOOS == "windows" {
		t.Skip("the programs have no extension")
	}
	folder := filepath.Join(t.TempDir(), "Program Files")
	for _, name := range names {
		if err := os.MkdirAll(folder, 0o700); err != nil {
			t.Fatal(err)
		} else if err := os.WriteFile(filepath.Join(folder, name), nil, 0o700); err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("PATH", folder)
	t.Setenv("VISUAL", "")
	t.Setenv("EDITOR", "")
	return folder
}

func TestEachEditorGetsTheLineInItsOwnWay(t *testing.T) {
	folder := install(t, "code", "vim", "rider64.exe", "Notepad++.exe", "odd", "nano")
	const file = "/My Game/$(LINE); Grab.cpp"
	for chosen, want := range map[string][]string{
		"":                                  {"code", "--goto", file + ":412"},
		"code --wait":                       {"code", "--wait", "--goto", file + ":412"},
		"vim":                               {"vim", "+412", file},
		folder + "/rider64.exe":             {"rider64.exe", "--line", "412", file},
		`"` + folder + `/Notepad++.exe" -a`: {"Notepad++.exe", "-a", "-n412", file},
		"odd":                               {"odd", file},
	} {
		t.Setenv("EDITOR", chosen)
		c, err := Open(file, 412)
		if err != nil {
			t.Fatal(chosen, err)
		}
		got := append([]string{filepath.Base(c.Path)}, c.Args[1:]...)
		if !slices.Equal(got, want) || c.HasWindow == (chosen == "vim" || chosen == "odd") {
			t.Errorf("%s: got %q, with a window: %v; want %q", chosen, got, c.HasWindow, want)
		}
	}
	t.Setenv("VISUAL", "nano")
	if c, err := Open("-rf.cpp", 1); err != nil || filepath.Base(c.Path) != "nano" || !filepath.IsAbs(c.Args[2]) {
		t.Errorf("VISUAL and a name like an option gave %v, %v", c, err)
	}
}

func TestABatchFileGetsOnlyAPlainName(t *testing.T) {
	install(t, "code.cmd")
	t.Setenv("VISUAL", "code.cmd")
	if c, err := Open("/R&D/잡기.cpp", 7); err != nil || c.Dir != "/R&D" || !slices.Equal(c.Args[1:], []string{"--goto", "./잡기.cpp:7"}) {
		t.Errorf("got %v, %v", c, err)
	}
	if _, err := Open("/Game/a&b.cpp", 7); err == nil || !strings.Contains(err.Error(), "batch file") {
		t.Errorf("a name with & gave %v", err)
	}
}

func TestAMissingEditorIsNamed(t *testing.T) {
	install(t)
	for chosen, want := range map[string]string{"": "no editor was found", "emacs -nw": "the editor emacs was not found"} {
		t.Setenv("EDITOR", chosen)
		if _, err := Open("a.cpp", 1); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v", chosen, err)
		}
	}
}
