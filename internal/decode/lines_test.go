package decode

import (
	"bytes"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"
	"pgregory.net/rapid"

	"tracecheck/internal/seeded"
)

func encode(e encoding.Encoding, s string) string {
	out, err := e.NewEncoder().String(s)
	if err != nil {
		panic(err)
	}
	return out
}

var encodings = []encoding.Encoding{
	unicode.UTF8, unicode.UTF8BOM, korean.EUCKR,
	unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM),
}

var fileCases = [][2]string{
	{"a\r\r\nb\nc", "a\nb\nc\n"},
	{"a\rb\r", "a\nb\n"},
	{"\uFEFFa\n\uFEFFb\n", "a\nb\n"},
	{"\x1b[33ma\n\x1b[0m", "a\n"},
	{norm.NFD.String("경사\n"), "경사\n"},
	{"올림 \xff 필요\n", "올림 \uFFFD 필요\n"},
	{"a\x00b\n\x00\x00\x00\x00\x00\x00", "a\uFFFDb\n"},
	{encode(charmap.Windows1252, "tilt 14° café\n"), "tilt 14° café\n"},
	{"경사\n" + encode(korean.EUCKR, "계단리프트\n") + "답면\n", "경사\n계단리프트\n답면\n"},
	{strings.Repeat("x\n", 600_000) + encode(korean.EUCKR, "올림\n"), strings.Repeat("x\n", 600_000) + "올림\n"},
}

func TestFile(t *testing.T) {
	for _, c := range fileCases {
		if got, err := File([]byte(c[0])); err != nil || got != c[1] {
			t.Errorf("%.40q gave %.40q, %v; want %.40q", c[0], got, err, c[1])
		}
	}
}

func TestRefusals(t *testing.T) {
	for input, want := range map[string]string{
		"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR\x00\x00\x01\x00\x00\x00\x01":                "binary",
		"a\n" + strings.Repeat("x", maxFileLine+1) + "\n":                                "line 2: longer",
		strings.Repeat("text\n", 999) + encode(encodings[3], "appended by PowerShell\n"): "line 1000: the text changes to UTF-16",
	} {
		if _, err := File([]byte(input)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q gave %v, want %q", input, err, want)
		}
	}
}

func TestNoLineIsLostInAnyEncoding(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		pieces := []string{"LogCarry: [바닥클램프][서버] 올림 +3.9 cm", "", "LogTemp: plain text ", strings.Repeat("long line ", 9000)}
		lines := append([]string{pieces[0]}, rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 8).Draw(t, "lines")...)
		end := rapid.SampledFrom([]string{"\n", "\r\n", "\r\r\n"}).Draw(t, "end")
		saved := encode(rapid.SampledFrom(encodings).Draw(t, "encoding"), strings.Join(lines, end)+end)
		if got, err := File([]byte(saved)); err != nil || got != strings.Join(lines, "\n")+"\n" {
			t.Fatalf("got %.80q, %v", got, err)
		}
	})
}

func FuzzLines(f *testing.F) {
	for _, c := range fileCases[:len(fileCases)-1] {
		f.Add([]byte(c[0]))
	}
	for _, e := range encodings {
		f.Add([]byte(encode(e, "[벽막힘] 제거 속도 238\r\n")))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		lines, err := NewLines(bytes.NewReader(data), maxFileLine)
		if err != nil {
			return
		}
		count := 0
		for ; lines.Next(); count++ {
			if !utf8.ValidString(lines.Text()) || strings.ContainsAny(lines.Text(), "\x00\n") {
				t.Fatalf("line %d is not clean: %q", lines.Number(), lines.Text())
			}
		}
		if ends := bytes.Count(data, []byte("\n")); lines.wide == "" && lines.Err() == nil && count < ends {
			t.Fatalf("%d lines from %d line ends", count, ends)
		}
	})
}
