package ingest

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func gzipped(data string) string {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	must(io.WriteString(w, data))
	must(0, w.Close())
	return out.String()
}

func zipped(namesAndData ...string) string {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for i := 0; i < len(namesAndData); i += 2 {
		must(io.WriteString(must(w.Create(namesAndData[i])), namesAndData[i+1]))
	}
	must(0, w.Close())
	return out.String()
}

func zipDeclaring(size uint64) string {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	must(w.CreateRaw(&zip.FileHeader{Name: "a.log", UncompressedSize64: size}))
	must(0, w.Close())
	return out.String()
}

// readAll returns "name=content" for each log, and every error of finding or reading.
func readAll(t *testing.T, files map[string]string, args ...string) (string, error) {
	t.Chdir(t.TempDir())
	for name, data := range files {
		must(0, os.MkdirAll(filepath.Dir(name), 0o750))
		must(0, os.WriteFile(name, []byte(data), 0o600))
	}
	found := Find(args, strings.NewReader(gzipped("piped")))
	defer found.Close()
	var got []string
	for _, log := range found.Logs {
		r := must(log.Open())
		data, err := io.ReadAll(r)
		found.Errors = append(found.Errors, err, r.Close())
		got = append(got, filepath.ToSlash(log.Name)+"="+string(data))
	}
	return strings.Join(got, " "), errors.Join(found.Errors...)
}

func TestFind(t *testing.T) {
	got, err := readAll(t, map[string]string{
		"로그/a.LOG": "1", "로그/deep/b.log.gz": gzipped("2"), "로그/shot.png": "no",
		"c.log.zst":   string(must(zstd.NewWriter(nil)).EncodeAll([]byte("3"), nil)),
		"up.zip":      zipped("\xb0\xe8\xb4\xdc.log", "4", "__MACOSX/._x.log", "no", "in.zip", zipped("e.txt", "5")),
		"[old]/f.log": "6",
	}, "로그", "*.zst", "up.zip", "로그/a.LOG", "[old]/*.log", "-")
	want := "로그/a.LOG=1 로그/deep/b.log.gz=2 c.log.zst=3 up.zip/계단.log=4 up.zip/in.zip/e.txt=5 [old]/f.log=6 -=piped"
	if err != nil || got != want {
		t.Errorf("got %s, %v\nwant %s", got, err, want)
	}
}

func TestFindRefusesAndGoesOn(t *testing.T) {
	long := gzipped(strings.Repeat("a line of the log\n", 9000))
	for _, c := range []struct{ name, data, arg, want string }{
		{"Game.log", "", "Gmae.log", "did you mean Game.log"},
		{"Game.log", "", "*.lgo", "no file matches"},
		{"d/x.png", "", "d", "holds no"},
		{"a.gz", long[:len(long)-20], "a.gz", "broken archive"},
		{"a.zip", zipped("a.log", "1")[:40], "a.zip", "broken archive"},
		{"a.zip", "<html>Not found</html>", "a.zip", "broken archive"},
		{"a.gz", gzipped(gzipped(gzipped(gzipped("1")))), "a.gz", "nested more than 3"},
		{"a.zip", zipDeclaring(1 << 40), "a.zip", "limit of 8 GiB"},
	} {
		got, err := readAll(t, map[string]string{c.name: c.data, "ok.log": "1"}, c.arg, "ok.log")
		if err == nil || !strings.Contains(err.Error(), c.want) || !strings.HasSuffix(got, "ok.log=1") {
			t.Errorf("%s gave %.40q, %v; want %q", c.arg, got, err, c.want)
		}
	}
}
