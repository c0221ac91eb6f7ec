package main

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/unicode"
)

func TestPackAndSettingsAsPeopleSaveThem(t *testing.T) {
	const pack = `pack: door
params: {widest: 100}
signals: {door: {tag: 문, fields: {angle: 각도}}}
rules:
  - id: swing
    measure: angle
    at_most: $widest
    hint: 경첩에 멈춤이 없습니다.
`
	const settings = "rules: [규칙 팩/door.yaml]\nset:\n  door.widest: 90\n"
	encoded := func(e encoding.Encoding) func(string) string {
		return func(text string) string {
			saved, err := e.NewEncoder().String(strings.ReplaceAll(text, "\n", "\r\n"))
			must(t, err)
			return saved
		}
	}
	for name, save := range map[string]func(string) string{
		"clean":           strings.Clone,
		"BOM and CRLF":    encoded(unicode.UTF8BOM),
		"UTF-16":          encoded(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)),
		"CP949":           encoded(korean.EUCKR),
		"trailing spaces": strings.NewReplacer("\n", "  \n\n").Replace,
		"from a web page": strings.NewReplacer(" ", "\u00a0").Replace,
	} {
		t.Run(name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			writeFile(t, "규칙 팩/door.yaml", save(pack))
			writeFile(t, "tracecheck.yaml", save(settings))
			writeFile(t, "Game.log", "LogTemp: [문] 각도 95\n")
			var out strings.Builder
			if code := run(t.Context(), []string{"check", "Game.log"}, nil, &out, &out); code != 1 || !strings.Contains(out.String(), "경첩에 멈춤이 없습니다.") {
				t.Errorf("exit code %d:\n%s", code, &out)
			}
		})
	}
}

func TestAReportInTheLogFolderIsNoLog(t *testing.T) {
	for _, language := range []string{"en", "ko"} {
		t.Chdir(t.TempDir())
		writeFile(t, "Logs/Game.log", "LogTemp: Speed 95\n")
		check := func() string {
			var out strings.Builder
			run(t.Context(), []string{"check", "Logs", "--expect", "LogTemp: Speed <= 90", "--lang", language}, nil, &out, &out)
			return out.String()
		}
		first := check()
		writeFile(t, "Logs/report.txt", first)
		if second := check(); second != first || !strings.Contains(first, "FAIL") {
			t.Errorf("the first run said\n%s\nand the second\n%s", first, second)
		}
	}
}
