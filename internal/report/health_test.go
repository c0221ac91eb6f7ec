package report

import (
	"io"
	"slices"
	"strings"
	"testing"

	"tracecheck/ingest"
	"tracecheck/internal/judge"
	"tracecheck/internal/lang"
	"tracecheck/rules"
)

const unwell = `[2026.03.01-10.00.00:000][  0]LogWorld: Bringing World /Game/Yard.Yard up for play
[2026.03.01-10.00.01:000][  1]LogOutputDevice: Error: Ensure condition failed: false [File:Crane.cpp] [Line: 1]
The hook is gone
[2026.03.01-10.00.02:000][  2]LogOutputDevice: Error: Ensure condition failed: false [File:Crane.cpp] [Line: 1]
The rope is gone
[2026.03.01-10.00.03:000][  3]LogOutputDevice: Error: Ensure condition failed: false [File:Crane.cpp] [Line: 1]
The crate is old
[2026.03.01-10.00.04:000][  4]LogNet: NotifyAcceptingConnection accepted from: 192.0.2.6:5001
[2026.03.01-10.00.04:000][  4]LogNet: PreLogin failure: Banned
[2026.03.01-10.00.05:000][  5]LogNet: Browse: 192.0.2.7/Game/Yard
[2026.03.01-10.00.30:000][  6]LogNet: UNetConnection::Close: [UNetConnection] RemoteAddr: 192.0.2.7:7777, Driver: PendingNetDriver, IsServer: NO, PC: NULL
`

func TestEveryFormatSaysSitesInTheReadersLanguage(t *testing.T) {
	plan, err := judge.Prepare(t.Context(), judge.Settings{
		Rules: []string{"engine", "net"},
		Site:  func(_, site string) (string, bool) { return site, strings.Contains(site, "crate") },
	})
	if err != nil {
		t.Fatal(err)
	}
	result, err := plan.Report(t.Context(), judge.Inputs([]ingest.Log{judge.TextLog("Yard.log", unwell)}))
	if err != nil {
		t.Fatal(err)
	}
	github := func(w io.Writer, x *Index) error { return GitHub(w, x, func(string) string { return "" }) }
	for name, write := range map[string]func(io.Writer, *Index) error{"text": Text, "markdown": Markdown, "junit": JUnit, "github": github} {
		for l, wanted := range map[lang.Lang][]string{
			lang.English: {"hook is gone", "rope is gone", "192.0.2.6: Banned", "1 site is known from the baseline (1 line)", "no end of the process"},
			lang.Korean:  {"192.0.2.7: 응답 없음", "연결 수락 192.0.2.6:5001", "프로세스가 끝난 기록이 없습니다"},
		} {
			var text strings.Builder
			if err := write(&text, NewIndex(result, l)); err != nil {
				t.Fatal(err)
			}
			for _, want := range wanted {
				if !strings.Contains(text.String(), want) {
					t.Errorf("%s lacks %q:\n%s", name, want, &text)
				}
			}
		}
	}
	if !slices.ContainsFunc(result.Results, func(r rules.Result) bool { return len(r.Sites) == 2 && r.Sites[1].Name == "192.0.2.7: no answer" }) {
		t.Error("showing the sites changed their names")
	}
}
