package trim

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

type tree map[string]string

func (files tree) write(t *testing.T) string {
	t.Helper()
	root := t.TempDir()
	for name, text := range files {
		path := filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return root
}

func stampOf(t *testing.T, patterns ...string) Stamps {
	t.Helper()
	s, err := StampsOf(map[string][]string{"stairs": patterns})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestTheHashFollowsTheCodeAndNotTheCheckout(t *testing.T) {
	played := stampOf(t, tree{"a.cpp": "a\nb\n", "BP.uasset": "\x00\r\n"}.write(t)).Hashes["stairs"]
	if want := "c075c706486fd2b0a0b56275ce2c92e4"; played != want {
		t.Errorf("the hash is %s; uploads carry %s", played, want)
	}
	for name, c := range map[string]struct {
		files tree
		same  bool
	}{
		"CRLF and a BOM": {tree{"a.cpp": "\uFEFFa\r\nb\r\n", "BP.uasset": "\x00\r\n"}, true},
		"UTF-16":         {tree{"a.cpp": "\xff\xfea\x00\r\x00\n\x00b\x00\n\x00", "BP.uasset": "\x00\r\n"}, true},
		"byproducts":     {tree{"A.cpp": "a\nb\n", "BP.uasset": "\x00\r\n", ".vs/x": "", "Intermediate/a.obj": "", "play.log": ""}, true},
		"an edit":        {tree{"a.cpp": "a\nc\n", "BP.uasset": "\x00\r\n"}, false},
		"a binary edit":  {tree{"a.cpp": "a\nb\n", "BP.uasset": "\x00\n"}, false},
		"a new file":     {tree{"a.cpp": "a\nb\n", "BP.uasset": "\x00\r\n", "new/b.h": ""}, false},
		"a deletion":     {tree{"a.cpp": "a\nb\n"}, false},
		"a rename":       {tree{"b.cpp": "a\nb\n", "BP.uasset": "\x00\r\n"}, false},
	} {
		if same := stampOf(t, c.files.write(t)).Hashes["stairs"] == played; same != c.same {
			t.Errorf("%s: the hash is the same: %t", name, same)
		}
	}
}

func TestAnyWayOfNamingTheFilesGivesOneHash(t *testing.T) {
	t.Chdir(tree{"Source/a.cpp": "a", "Source/Grab/b.h": "b", "Empty/.keep": ""}.write(t))
	want := stampOf(t, "Source").Hashes["stairs"]
	for _, patterns := range []string{`Source\Grab\b.h Source/a.cpp`, "Source/**/*.{h,cpp}", "./Source/ Source/a.cpp", `Source\*`} {
		if got := stampOf(t, strings.Fields(patterns)...).Hashes["stairs"]; got != want {
			t.Errorf("%s gives another hash", patterns)
		}
	}
	for _, pattern := range []string{"Sauce", "Source/*.cs", "Empty"} {
		if _, err := StampsOf(map[string][]string{"stairs": {"Source", pattern}}); err == nil || !strings.Contains(err.Error(), pattern) {
			t.Errorf("%s gives the error %v", pattern, err)
		}
	}
}

func TestChangedAfter(t *testing.T) {
	t.Chdir(tree{"old.cpp": "", "new.cpp": ""}.write(t))
	play := time.Date(2020, 1, 2, 0, 0, 0, 0, time.UTC)
	if err := os.Chtimes("old.cpp", play, play.Add(-time.Second)); err != nil {
		t.Fatal(err)
	}
	if got := stampOf(t, ".").ChangedAfter(play); !slices.Equal(got, []string{"new.cpp"}) {
		t.Errorf("changed: %q", got)
	}
}

func TestNamesLogs(t *testing.T) {
	t.Chdir(tree{"Source/a.cpp": "", "Source/a.h": "", "Source/notes.txt": "", "plays/a.log": "", "plays/README.md": ""}.write(t))
	for arg, want := range map[string]bool{"Source": false, "Source/*.h": false, "gone.cpp": false, "plays": true, "plays/*": true, "gone.log": true, "-": true} {
		if NamesLogs(arg) != want {
			t.Errorf("NamesLogs(%q) is %t", arg, !want)
		}
	}
}
