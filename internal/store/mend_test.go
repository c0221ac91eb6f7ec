package store

import (
	"bytes"
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"tracecheck/internal/duck"
	"tracecheck/internal/logcopy"
)

// A commit treats a log as long if it fills one of DuckDB's row groups.
const longLines = 123_000

func linesOf(n int) []byte { return bytes.Repeat([]byte("LogTemp: a\n"), n) }

// diskAtCommit stores a log, and returns the database and its write-ahead log as they are right after the commit.
func diskAtCommit(t *testing.T, at Location, path string, text []byte) (database, wal []byte) {
	t.Helper()
	var copies logcopy.Copies
	defer copies.Close()
	snap, err := takeSnapshot(t.Context(), &copies, textLog(path, text), "")
	must(t, err)
	must(t, at.write(t.Context(), func(f *file) error {
		if _, _, err := f.add(t.Context(), *snap, time.Now()); err != nil {
			return err
		}
		if runtime.GOOS == "windows" {
			t.Skip("Windows lets nobody read a database that is being written")
		}
		database, wal = contents(t, at.Path), contents(t, at.wal())
		return nil
	}))
	return database, wal
}

// lineCounts lists each log's id, and the rows that the view lines has for it.
func lineCounts(t *testing.T, at Location) (counts string) {
	t.Helper()
	db, err := duck.Open(duck.DefaultMemory)
	must(t, err)
	defer db.Close()
	_, err = ViewSource{Database: at}.fill(t.Context(), db, []duck.Reference{{Name: "lines"}})
	must(t, err)
	must(t, db.Each(t.Context(), `SELECT string_agg(log_id || ':' || coalesce(n, 0), ' ' ORDER BY log_id)
		FROM logs FULL JOIN (SELECT log_id, count(*) AS n FROM lines GROUP BY ALL) USING (log_id)`, nil, &counts))
	return counts
}

func hasStrayLines(t *testing.T, at Location) (stray bool) {
	t.Helper()
	must(t, at.read(t.Context(), func(f *file) error { stray = f.strayLines; return nil }))
	return stray
}

// A kill during a commit leaves the write-ahead log cut short, so the test cuts it.
func TestAKillDuringTheCommitLeavesNoRows(t *testing.T) {
	t.Parallel()
	for name, path := range map[string]string{"a new log": "/long.log", "a log that has grown": "/first.log"} {
		t.Run(name, func(t *testing.T) {
			at := Location{Path: filepath.Join(t.TempDir(), "whole.duckdb")}
			add(t, at, "/first.log", "", "", linesOf(3))
			database, wal := diskAtCommit(t, at, path, linesOf(longLines))
			for _, cut := range []int{len(wal) / 2, len(wal) - 1} {
				killed := Location{Path: filepath.Join(t.TempDir(), "killed.duckdb")}
				must(t, os.WriteFile(killed.Path, database, 0o644))
				must(t, os.WriteFile(killed.wal(), wal[:cut], 0o644))
				if cut == len(wal)-1 && !hasStrayLines(t, killed) {
					t.Error("DuckDB kept no rows of the unfinished commit; if it has been fixed, this test can go")
				}
				if got := lineCounts(t, killed); got != "1:3" {
					t.Errorf("cut at %d of %d, a reader sees %s", cut, len(wal), got)
				}
				add(t, killed, "/next.log", "", "", []byte("LogTemp: b\nLogTemp: c\n"))
				if got := lineCounts(t, killed); got != "1:3 2:2" || hasStrayLines(t, killed) {
					t.Errorf("cut at %d of %d, the next ingest leaves %s", cut, len(wal), got)
				}
			}
		})
	}
}

// The first release gave the killed log's id, and so its rows, to the next log.
func TestRowsThatALogInheritedAreMended(t *testing.T) {
	t.Parallel()
	at := sampleOfFormat(t, 1)
	must(t, at.write(t.Context(), func(*file) error { return nil }))
	tamper(t, at, "INSERT INTO lines SELECT * REPLACE (2 AS log_id) FROM lines WHERE log_id = 1")
	expectSample(t, at)
	must(t, at.write(t.Context(), func(*file) error { return nil }))
	if hasStrayLines(t, at) {
		t.Error("a write left the rows")
	}
	expectSample(t, at)
}

func TestADeletedDatabaseStaysDeleted(t *testing.T) {
	t.Parallel()
	at := Location{Path: filepath.Join(t.TempDir(), "a.duckdb")}
	_, wal := diskAtCommit(t, at, "/deleted.log", linesOf(3))
	must(t, os.Remove(at.Path))
	must(t, os.WriteFile(at.wal(), wal, 0o644))
	add(t, at, "/next.log", "", "", []byte("LogTemp: b\n"))
	if got := lineCounts(t, at); got != "1:1" {
		t.Errorf("the new database holds %s", got)
	}
}
