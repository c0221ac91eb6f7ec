package signals

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"tracecheck/ingest"
	"tracecheck/internal/compile"
	"tracecheck/internal/duck"
	"tracecheck/internal/lang"
	"tracecheck/internal/pack"
	"tracecheck/internal/play"
)

const hpPack = `
pack: game
tuning: {Game.Armor: 0}
signals:
  hp: {tag: HP, fields: {hp: hp, cause: {label: cause, type: text, required_on: server}}}`

// loadLogs loads some logs, in which "@1.5 " stands for a stamp, and returns the rows of a query over the signal, and the refused lines.
func loadLogs(t *testing.T, session, columns string, logs ...string) (rows string, refused []int) {
	t.Helper()
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	p, err := pack.Parse("game.yaml", []byte(hpPack))
	check(err)
	choice, err := play.ParseChoice(session)
	check(err)
	reader := NewReader([]*pack.Pack{p}, func(*pack.Pack, *pack.Signal, string) bool { return true }, lang.English)
	defer reader.Close()
	for i, log := range logs {
		var text strings.Builder
		for line := range strings.Lines(strings.TrimSpace(log)) {
			var seconds float64
			at, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
			_, err := fmt.Sscanf(at, "@%f", &seconds)
			check(err)
			fmt.Fprintf(&text, "[%08.3f][  0]%s\n", seconds, rest)
		}
		open := func() (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(text.String())), nil }
		check(reader.Read(t.Context(), &play.Reading{ID: i + 1}, ingest.Log{Open: open}, "", nil))
	}
	set, err := play.New(reader.Readings, play.Options{Packs: []*pack.Pack{p}, Choice: choice})
	check(err)
	db, err := duck.Open(duck.DefaultMemory)
	check(err)
	defer db.Close()
	loaded, err := reader.Load(t.Context(), db, set, []Schema{{Pack: p, Signals: compile.WholeSignalTables(p)}})
	check(err)
	check(db.Each(t.Context(), "SELECT coalesce(string_agg(concat_ws(' ', "+columns+"), ', ' ORDER BY line), '') FROM game.hp", nil, &rows))
	for _, r := range loaded.Refusals {
		refused = append(refused, r.Line)
	}
	return rows, refused
}

func TestLoading(t *testing.T) {
	cookie := strings.Repeat("7", 60)
	for name, c := range map[string]struct {
		session, columns string
		logs             []string
		want, refused    string
	}{
		"a side that only a later line shows makes one series": {"all", "side, series, seq", []string{`
			@1 [HP] Hero_1 hp=9
			@2 LogNet: Welcomed by server
			@3 [HP][Client] Hero_1 hp=8
			@4 LogTemp: Client 1: [HP] Hero_1 hp=7`}, "client 1 1, client 1 2, client 1 3", "[]"},
		"and a server's line needs what a client's does not": {"all", "line", []string{`
			@1 [HP] Hero_1 hp=9
			@2 [HP] Hero_1 hp=8 cause=Fall`}, "2", "[1]"},
		"a stamp slightly out of order stays in its run": {"all", "run, t", []string{`
			@5 [HP] hp=9 cause=Fall
			@4.999 [HP] hp=8 cause=Fall
			@1 [HP] hp=7 cause=Fall`}, "1 5.0, 1 5.0, 2 1.0", "[]"},
		"lines that are not chosen make no rows and no refusals": {"since-change", "line, seq", []string{`
			@1 [HP] hp=9 cause=Fall
			@2 [HP] hp=8
			@3 Game.Armor = "5"
			@4 [HP] hp=7 cause=Fall`}, "4 1", "[]"},
		"a joined play has one run, clock, order and mark": {"all", "log_id, run, side, instance, t, mark, hp", []string{`
			@100.05 LogHandshake: SendChallengeResponse. Timestamp: 1.0, Cookie: ` + cookie + `
			@101.5 Cmd: mark wall
			@102 [HP] Hero_0 hp=8`, `
			@10 LogHandshake: SendConnectChallenge. Timestamp: 1.0, Cookie: ` + cookie + `
			@10.1 LogHandshake: SendChallengeAck. InCookie: ` + cookie + `
			@11 [HP] Hero_0 hp=9 cause=Fall
			@13 [HP] Hero_0 hp=7 cause=Fall`}, "-2 1 server 11.0 9.0, -2 1 client 1 12.0 wall 8.0, -2 1 server 13.0 wall 7.0", "[]"},
	} {
		if got, refused := loadLogs(t, c.session, c.columns, c.logs...); got != c.want || fmt.Sprint(refused) != c.refused {
			t.Errorf("%s: got %q and refused %v, want %q and %s", name, got, refused, c.want, c.refused)
		}
	}
}

func TestAnyRecordIsFoundAgain(t *testing.T) {
	r := &Reader{}
	defer r.Close()
	const lines = 3000
	for logID := 1; logID <= 2; logID++ {
		for line := 1; line <= lines; line += 2 {
			rec := record{line: line}
			rec.message = fmt.Sprint(logID, " ", line, strings.Repeat(".", line%200))
			if err := r.lines.records.add(logID, &rec); err != nil {
				t.Fatal(err)
			}
		}
		if err := r.lines.records.flush(); err != nil {
			t.Fatal(err)
		}
	}
	for line := 1; line <= lines+1; line++ {
		want := ""
		if line%2 == 1 && line < lines {
			want = fmt.Sprint("2 ", line, strings.Repeat(".", line%200))
		}
		if got := r.Message(2, line); got != want {
			t.Fatalf("line %d is %q, want %q", line, got, want)
		}
	}
}
