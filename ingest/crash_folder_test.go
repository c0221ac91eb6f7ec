package ingest

import (
	"archive/zip"
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"tracecheck/internal/engine"
)

func TestAZipOfCrashFolders(t *testing.T) {
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(
		`<?xml encoding="UTF-8"?><CrashType>Assert</CrashType><ErrorMessage>문` + "\x01" + `</ErrorMessage>`)
	if err != nil {
		t.Fatal(err)
	}
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, file := range [][2]string{
		{"1/Game.log", "LogTemp: a\n"}, {"1/" + engine.CrashReportName, wide}, {"1/Slate.txt", "widgets\n"},
		{"2/" + engine.CrashReportName, "<CrashType>Stall</CrashType>"}, {"paste.txt", "LogTemp: b\n"},
	} {
		w, _ := archive.Create(file[0]) // a buffer takes any write
		_, _ = w.Write([]byte(file[1]))
	}
	_ = archive.Close()
	found := Find([]string{"-"}, &packed)
	defer found.Close()
	var got []string
	for _, log := range found.Logs {
		got = append(got, fmt.Sprint(log.Name, " ", log.CrashReport))
	}
	if want := []string{"-/1/Game.log &{Assert 문\x01 [] []}", "-/2/" + engine.CrashReportName + " &{Stall Stall [] []}", "-/paste.txt <nil>"}; !slices.Equal(got, want) {
		t.Errorf("got %q, with the errors %v", got, found.Errors)
	}
}

func FuzzCrashReport(f *testing.F) {
	f.Add("<CrashType>Crash</CrashType><ErrorMessage>a: b</ErrorMessage><CallStack>Game!Open() [D:\\Door.cpp:4]\nntdll</CallStack>")
	f.Fuzz(func(t *testing.T, xml string) {
		report := engine.ParseCrashReport(strings.ToValidUTF8(xml, ""))
		if again := reportOfNote(strings.TrimPrefix(NoteOf(report), reportNote)); fmt.Sprint(again) != fmt.Sprint(report) {
			t.Errorf("%+v comes back from its note as %+v", report, again)
		}
	})
}
