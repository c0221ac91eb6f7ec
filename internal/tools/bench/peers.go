package main

import (
	"database/sql"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	_ "github.com/duckdb/duckdb-go/v2" // the driver

	"tracecheck/internal/sqltext"
)

// Each peer counts the clamp lines whose lift trails the need by more than 2.05 cm.
const (
	regexPeer = "duckdb-regex"
	clamp     = `올림 ([+-][0-9.]+) cm \(필요 ([+-][0-9.]+)\)`

	lnavFormat = `{
  "$schema": "https://lnav.org/schemas/format-v1.schema.json",
  "unreal_log": {
    "regex": {"line": {"pattern": "^\\[(?<timestamp>\\d{4}\\.\\d\\d\\.\\d\\d-\\d\\d\\.\\d\\d\\.\\d\\d:\\d{3})\\]\\[[ \\d]{3}\\](?<body>(?:LogCarry: \\[바닥클램프\\]\\S* \\S+ \\| 올림 \\+?(?<lift>\\S+) cm \\(필요 \\+?(?<need>[^)]+)\\))?.*)$"}},
    "timestamp-format": ["%Y.%m.%d-%H.%M.%S:%L"],
    "value": {"lift": {"kind": "float"}, "need": {"kind": "float"}},
    "sample": [{"line": "[2026.08.10-05.12.33:000][940]LogCarry: [바닥클램프][서버] BP_Chair_C_2 | 올림 +8.2 cm (필요 +12.0) | 답면"}]
  }
}`
)

// peerCommands are those that are installed: DuckDB first, and then lnav.
func (b *bench) peerCommands(file string) (peers []command) {
	self, err := os.Executable()
	check(err)
	b.write("lnav/formats/unreal/format.json", lnavFormat)
	for _, peer := range []struct {
		name, needs string
		args        []string
	}{
		{"DuckDB `regexp_extract`", self, []string{self, regexPeer, file}},
		{"lnav", "lnav", []string{"lnav", "-I", filepath.Join(b.dir, "lnav"), "-n", "-c", ";SELECT count(*) AS n FROM unreal_log WHERE need - lift > 2.05", file}},
		{"ripgrep and awk", "rg", []string{"sh", "-c", `rg -oN -r '$1 $2' "$0" "$1" | awk '$2 - $1 > 2.05 { n++ } END { print n + 0 }'`, clamp, file}},
		{"`wc -l`", "wc", []string{"wc", "-l", file}},
	} {
		if _, err := exec.LookPath(peer.needs); err != nil {
			log.Printf("%s is not installed, and is left out", peer.needs)
			continue
		}
		peers = append(peers, command{name: peer.name, args: peer.args, env: []string{"HOME=" + b.dir, "XDG_CONFIG_HOME=" + b.dir}})
	}
	return peers
}

// checkCounts stops the run if the peers disagree: one that failed quickly would flatter itself.
func checkCounts(peers []command, results []usage) {
	for i, peer := range peers {
		if got, want := lastWord(results[i].output), lastWord(results[0].output); peer.args[0] != "wc" && got != want {
			log.Fatalf("%s counted %q, and DuckDB %q", peer.name, got, want)
		}
	}
}

func lastWord(output string) string {
	words := append([]string{""}, strings.Fields(output)...)
	return words[len(words)-1]
}

func countWithDuckDB(file string) error {
	db, err := sql.Open("duckdb", "")
	if err != nil {
		return err
	}
	var count int
	err = db.QueryRow(fmt.Sprintf(`
		SELECT count(*) FROM (
			SELECT regexp_extract(line, %s, ['lift', 'need']) AS m
			FROM read_csv(%s, columns = {line: VARCHAR}, delim = E'\x01', quote = '', escape = '', header = false, auto_detect = false)
			WHERE contains(line, '바닥클램프'))
		WHERE try_cast(m.need AS DOUBLE) - try_cast(m.lift AS DOUBLE) > 2.05`, sqltext.String(clamp), sqltext.String(file))).Scan(&count)
	fmt.Println(count)
	return err
}
