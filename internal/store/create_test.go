package store

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/klauspost/compress/zstd"

	"tracecheck/internal/duck"
	"tracecheck/internal/sqltext"
)

var writeEmpty = flag.Bool("write-empty", false, "write empty.duckdb.zst, from which new databases are made")

func TestWriteEmpty(t *testing.T) {
	if !*writeEmpty {
		t.Skip("only with -write-empty")
	}
	path := filepath.Join(t.TempDir(), "empty.duckdb")
	db, err := duck.Open(duck.DefaultMemory)
	must(t, err)
	defer db.Close()
	must(t, db.Exec(t.Context(), fmt.Sprintf("ATTACH %s AS %s (STORAGE_VERSION 'v1.3.0', BLOCK_SIZE 65536);", sqltext.String(path), catalog)+
		in(catalog, lastingTables+format2Tables+derivedTables)+
		fmt.Sprintf("INSERT INTO %s.tracecheck VALUES (%d, %d, 0); CHECKPOINT %[1]s; DETACH %[1]s", catalog, Format, parserVersion)))
	must(t, os.WriteFile("empty.duckdb.zst", zstd.EncodeTo(nil, contents(t, path)), 0o644))
}

func TestAKillWhileCreatingLeavesAFileThatCountsAsMissing(t *testing.T) {
	t.Parallel()
	for _, left := range []string{"", unfinished + "half of the rest"} {
		at := Location{Path: filepath.Join(t.TempDir(), "a.duckdb")}
		must(t, os.WriteFile(at.Path, []byte(left), 0o644))
		if _, err := at.List(t.Context()); !errors.Is(err, ErrMissing) {
			t.Errorf("reading %q: %v", left, err)
		}
		add(t, at, "/a.log", "", "", linesOf(2))
		if files, _ := filepath.Glob(at.Path + "*"); lineCounts(t, at) != "1:2" || len(files) != 1 {
			t.Errorf("after %q, the folder has %q", left, files)
		}
	}
}

func TestAPathMayHaveAQuestionMark(t *testing.T) {
	t.Parallel()
	if runtime.GOOS == "windows" {
		t.Skip("Windows allows none")
	}
	for _, name := range []string{"why?/deep/t.duckdb", "why/t?.duckdb"} {
		dir := t.TempDir()
		at := Location{Path: filepath.Join(dir, name)}
		add(t, at, "/a.log", "", "", linesOf(2))
		add(t, at, "/b.log", "", "", linesOf(3))
		if left, _ := os.ReadDir(dir); lineCounts(t, at) != "1:2 2:3" || len(left) != 1 {
			t.Errorf("%s holds %s, and lies beside %v", name, lineCounts(t, at), left)
		}
	}
}
