package store

import (
	"bytes"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"tracecheck/internal/judge"
)

// answer runs a query over the database, and returns its rows as CSV without the header.
func answer(t *testing.T, at Location, query string) string {
	t.Helper()
	plan, err := judge.Prepare(t.Context(), judge.Settings{})
	must(t, err)
	var out strings.Builder
	must(t, ViewSource{Database: at, Plan: plan}.Query(t.Context(), query, func(rows Rows) error { return rows.Write(t.Context(), &out, "csv") }))
	_, rows, _ := strings.Cut(out.String(), "\n")
	return strings.Join(strings.Fields(rows), " ")
}

func TestVeryLongLinesAreStoredOnceAndReadWhole(t *testing.T) {
	t.Parallel()
	const length = 1 << 20
	at := Location{Path: filepath.Join(t.TempDir(), "a.duckdb")}
	add(t, at, "/short.log", "", "", linesOf(2))
	add(t, at, "/long.log", "", "", bytes.Repeat([]byte("LogTemp: "+strings.Repeat("x", length)+"\n"), 6))
	got := answer(t, at, "SELECT log_id, count(*), min(length(message)), count(message) FROM lines GROUP BY ALL ORDER BY 1")
	if want := fmt.Sprintf("1,2,1,2 2,6,%d,6", length); got != want {
		t.Errorf("lines has %s, want %s", got, want)
	}
	var stored int
	must(t, at.read(t.Context(), func(f *file) error {
		return f.db.Each(t.Context(), in(catalog, "SELECT sum(length(message))::BIGINT FROM @.lines WHERE log_id = 2"), nil, &stored)
	}))
	if stored > storedLongText {
		t.Errorf("the table holds %d bytes of long messages", stored)
	}
}

func TestLinesWithNoSideTakeTheirLogs(t *testing.T) {
	t.Parallel()
	at := Location{Path: filepath.Join(t.TempDir(), "a.duckdb")}
	add(t, at, "/client.log", "", "", []byte("LogTemp: before\nLogTemp: [Hit][Server] stated\nLogNet: Welcomed by server (Level: /Game/A)\n"))
	if got := answer(t, at, "SELECT side FROM lines ORDER BY line"); got != "client server client" {
		t.Errorf("the sides are %s", got)
	}
}

func TestFieldsHaveTheirAliases(t *testing.T) {
	t.Parallel()
	at := Location{Path: filepath.Join(t.TempDir(), "a.duckdb")}
	add(t, at, "/a.log", "", "", []byte("LogTemp: [Hit] took 35 damage\n"))
	if got := answer(t, at, "SELECT number FROM fields WHERE alias = 'damage'"); got != "35.0" {
		t.Errorf("damage is %q", got)
	}
}
