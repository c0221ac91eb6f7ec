package decode

import (
	"bytes"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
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

const chineseText = "LogTemp: 玩家已经打开了这个门，我们正在等待其他的玩家加入游戏。\n"

const japaneseText = "LogTemp: プレイヤーがドアを開けました。これはテストのためのメッセージです。\n"

var textCases = [][2]string{
	{"a\r\r\nb\nc", "a\nb\nc\n"},
	{"a\rb\r", "a\nb\n"},
	{"\uFEFFa\n\uFEFFb\n", "a\nb\n"},
	{"\x1b[33ma\n\x1b[0m", "a\n"},
	{norm.NFD.String("경사\n"), "경사\n"},
	{"올림 \xff 필요\n", "올림 \uFFFD 필요\n"},
	{"a\x00b\n\x00\x00\x00\x00\x00\x00", "a\uFFFDb\n"},
	{encode(charmap.Windows1252, "tilt 14° café\n"), "tilt 14° café\n"},
	{"경사\n" + encode(korean.EUCKR, "계단리프트\n") + "답면\n", "경사\n계단리프트\n답면\n"},
	{encode(charmap.Windows1252, "14°C\ncafé\n"), "14°C\ncafé\n"},
	{encode(korean.EUCKR, "[문] 1\n책 2\n"), "[문] 1\n책 2\n"},
	{encode(japanese.ShiftJIS, japaneseText), japaneseText},
	{encode(simplifiedchinese.GBK, chineseText), chineseText},
	{encode(utf32.UTF32(utf32.LittleEndian, utf32.UseBOM), "경사 1\n"), "경사 1\n"},
	{encode(encodings[5], "a 1\n"), "a 1\n"},
	{encode(encodings[3], "LogTemp: 角色已经上传到服务器并且正在等待其他玩家加入\n선택했습니다 3"), "LogTemp: 角色已经上传到服务器并且正在等待其他玩家加入\n선택했습니다 3\n"},
	{strings.Repeat("\x00", 2*maxFileLine+1) + "a\n", "a\n"},
	{"a:\u00a0b\u200b 1\u00a0900\u202f000\u00a0cm 2\u00a05\n", "a: b 1\u00a0900\u202f000 cm 2 5\n"},
	{strings.Repeat("x\n", 600_000) + encode(korean.EUCKR, "올림\n"), strings.Repeat("x\n", 600_000) + "올림\n"},
}

func TestText(t *testing.T) {
	for _, c := range textCases {
		if got, err := Text([]byte(c[0])); err != nil || got != c[1] {
			t.Errorf("%.40q gave %.40q, %v; want %.40q", c[0], got, err, c[1])
		}
	}
}

func TestTextRefusals(t *testing.T) {
	for input, want := range map[string]string{
		"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR\x00\x00\x01\x00\x00\x00\x01":                "binary",
		"a\n" + strings.Repeat("x", maxFileLine+1) + "\n":                                "line 2: longer",
		strings.Repeat("text\n", 999) + encode(encodings[3], "appended by PowerShell\n"): "line 1000: the encoding changes",
	} {
		if _, err := Text([]byte(input)); err == nil || !strings.Contains(err.Error(), want) {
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
		if got, err := Text([]byte(saved)); err != nil || got != strings.Join(lines, "\n")+"\n" {
			t.Fatalf("got %.80q, %v", got, err)
		}
	})
}

func TestAnyKoreanInCP949IsRead(t *testing.T) {
	words := strings.Fields("문 각도 계단리프트 답면 경사 서버 클라 올림 필요 상한 벽막힘 겹침깊이 체력 피해 속도 탄약 점프 롤 쿨타임 스폰 획득 사망 · Speed 3.5 |")
	seeded.Check(t, func(t *rapid.T) {
		line := "LogTemp: [" + rapid.SampledFrom(words[:22]).Draw(t, "tag") + "] " +
			strings.Join(rapid.SliceOfN(rapid.SampledFrom(words), 0, 6).Draw(t, "words"), " ") + "\n"
		text := strings.Repeat(line, rapid.SampledFrom([]int{1, 3, 200}).Draw(t, "lines"))
		if got, err := Text([]byte(encode(korean.EUCKR, text))); err != nil || got != text {
			t.Fatalf("got %.80q, %v", got, err)
		}
	})
}

func TestLineEnd(t *testing.T) {
	for _, c := range [][3]string{{"a\n", "", "\n"}, {"\xfe\xff", "", "\x00\n"}, {"a\x00b\x00", "", "\n\x00"}, {"", "utf-16le", "\n\x00"}, {"a", "cp949", "\n"}} {
		if got := LineEnd([]byte(c[0]), c[1]); string(got) != c[2] {
			t.Errorf("%q as %q ends lines with %q", c[0], c[1], got)
		}
	}
}

func FuzzLines(f *testing.F) {
	for _, c := range textCases {
		f.Add([]byte(c[0][:min(len(c[0]), 200)]))
	}
	for _, e := range encodings {
		f.Add([]byte(encode(e, "[벽막힘] 제거 속도 238\r\n")))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		lines, err := NewLines(bytes.NewReader(data), "", maxFileLine)
		if err != nil {
			return
		}
		count := 0
		for ; lines.Next(); count++ {
			if !utf8.ValidString(lines.Text) || strings.ContainsAny(lines.Text, "\x00\n") {
				t.Fatalf("line %d is not clean: %q", lines.Number, lines.Text)
			}
		}
		if ends := bytes.Count(data, []byte("\n")); !lines.wide && lines.Err() == nil && count < ends {
			t.Fatalf("%d lines from %d line ends", count, ends)
		}
	})
}
