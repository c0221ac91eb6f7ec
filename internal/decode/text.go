// Package decode turns the bytes of a text file, in any encoding that people save it in, into lines of clean UTF-8.
package decode

import (
	"bytes"
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/wlynxg/chardet"
	"github.com/wlynxg/chardet/consts"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode/utf32"

	"tracecheck/internal/lang"
)

const (
	utf8Name    = "utf-8"
	koreanName  = "cp949"
	westernName = "windows-1252"
	replacement = "\uFFFD"

	sampleBytes = 4096 // as much as is looked at to name an encoding
	maxFileLine = 1 << 20
)

// Text decodes a small text file whole, with \n for every line end.
func Text(data []byte) (string, error) {
	lines, err := NewLines(bytes.NewReader(data), "", maxFileLine)
	if err != nil {
		return "", lang.Errorf("a binary file, not text")
	}
	var text strings.Builder
	for lines.Next() {
		if lines.Mixed {
			return "", lang.Errorf("line %d: the encoding changes here; save the file in one encoding", lines.Number)
		}
		text.WriteString(lines.Text)
		text.WriteByte('\n')
	}
	return text.String(), lines.Err()
}

// FileName decodes a name that an archive does not declare to be UTF-8.
func FileName(raw string) string {
	var page codePage
	if readsAsKorean(raw) {
		page.name = koreanName
	}
	name, _ := page.decode(raw, "")
	return name
}

// CheckEncoding returns an error unless [NewLines] knows the name.
func CheckEncoding(name string) error {
	if name != "" && lookUp(name) == nil {
		return lang.Errorf("unknown encoding %q; use a name such as utf-8, utf-16le, cp949, shift_jis or windows-1252", name)
	}
	return nil
}

// LineEnd returns the bytes of \n in a file that begins with head, and is read as [NewLines] reads it.
func LineEnd(head []byte, encoding string) []byte {
	found := lookUp(streamEncoding(head[:min(len(head), sampleBytes)], encoding))
	if found == nil {
		return []byte("\n")
	}
	end, _ := found.NewEncoder().Bytes([]byte("\n")) // every encoding has it
	return end
}

// streamEncoding names the encoding of a whole file, or returns "" if each line must show its own.
func streamEncoding(head []byte, given string) string {
	return cmp.Or(markedName(head), strings.ToLower(given), unmarkedUTF16(head))
}

// webNames translates the names that Windows and Python use into those of the web's index.
var webNames = map[string]string{
	"cp949": "euc-kr", "ms949": "euc-kr", "uhc": "euc-kr", "cp932": "shift_jis", "cp936": "gbk", "cp950": "big5",
	"utf16": "utf-16le", "utf16le": "utf-16le", "utf16be": "utf-16be", "utf-16-le": "utf-16le", "utf-16-be": "utf-16be",
	"utf-8-sig": utf8Name, "latin-1": westernName, "euc_kr": "euc-kr",
}

// lookUp returns the encoding of a name, or nil.
func lookUp(name string) encoding.Encoding {
	switch name = strings.ToLower(name); {
	case name == "utf-32le":
		return utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)
	case name == "utf-32be":
		return utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM)
	case webNames[name] != "":
		name = webNames[name]
	}
	if found, err := htmlindex.Get(name); err == nil && found != encoding.Replacement {
		return found
	}
	return nil
}

func decodeAs(name, text string) string {
	decoded, _ := lookUp(name).NewDecoder().String(text) // bad bytes become U+FFFD, not errors
	return decoded
}

// markedName names the encoding that a file's byte order mark declares, or returns "". x/text's BOMOverride
// does not tell what it chose, which the logs view shows, and takes a stored UTF-32 log for UTF-16.
func markedName(head []byte) string {
	for _, m := range [...]struct{ mark, name string }{
		{"\xff\xfe\x00\x00", "utf-32le"}, {"\x00\x00\xfe\xff", "utf-32be"}, {"\xff\xfe", "utf-16le"}, {"\xfe\xff", "utf-16be"}, {bom, utf8Name},
	} {
		if bytes.HasPrefix(head, []byte(m.mark)) {
			return m.name
		}
	}
	return ""
}

// unmarkedUTF16 names UTF-16 by the zero half of its ASCII characters, or returns "". The
// manual promises UTF-16 without a BOM, and the detector misses it in a short or a Korean file.
func unmarkedUTF16(head []byte) string {
	var zeros [2]int
	for i, c := range head {
		if c == 0 {
			zeros[i%2]++
		}
	}
	for side, name := range [...]string{"utf-16be", "utf-16le"} {
		if zeros[side] > max(1, len(head)/8) && zeros[side] > 8*zeros[1-side] && bytes.IndexByte(head, 0) < 16 {
			return name
		}
	}
	return ""
}

// codePage decodes the lines of a file that are not UTF-8. It goes line by line, since a
// log's first Korean may come after a million lines of ASCII, or in a paste below UTF-8.
type codePage struct {
	name          string // "" until a line needs it
	sawUTF8       bool
	decoded, kept int // how many lines that are not ASCII were in the code page, and in UTF-8
}

// decode returns a line as UTF-8, and the number of its bytes that are not text. The lines that follow help to name the code page.
func (p *codePage) decode(line, following string) (text string, bad int) {
	wide, invalid := countUTF8(line)
	// Some CP949 syllables are also valid two-byte UTF-8.
	if invalid == 0 && (wide > 0 || p.name != koreanName || p.decoded < p.kept) {
		p.sawUTF8, p.kept = true, p.kept+1
		return line, 0
	}
	if 3*wide <= invalid && p.name != utf8Name { // or else it is UTF-8 with some damage
		if p.name == "" {
			p.name = detect(line + "\n" + following)
		}
		if p.name == westernName && readsAsKorean(line) {
			p.name = koreanName
		}
		if p.name != westernName || !p.sawUTF8 {
			text, p.decoded = decodeAs(p.name, line), p.decoded+1
			return text, strings.Count(text, replacement)
		}
	}
	return strings.ToValidUTF8(line, replacement), invalid
}

// detect names the code page of the lines that are not UTF-8. If the detector is not sure, it is Windows-1252.
func detect(text string) string {
	var sample []byte
	for line := range strings.Lines(text) {
		if len(sample) < sampleBytes && !utf8.ValidString(line) {
			sample = append(sample, line[:min(len(line), sampleBytes)]...)
		}
	}
	detector := chardet.NewUniversalDetector(consts.CjkLangFilter) // with all languages, it is sure that a short Korean tag is Thai
	detector.Feed(sample)
	found := detector.GetResult()
	switch name := strings.ToLower(found.Charset); {
	case found.Confidence < 0.9 || lookUp(name) == nil || strings.HasPrefix(name, "utf"):
		return westernName
	case lookUp(name) == lookUp(koreanName), name != "shift_jis" && readsAsKorean(string(sample)): // one tag, repeated, can pass for Chinese
		return koreanName
	default:
		return name
	}
}

// readsAsKorean stands in where the detector has too few words to be sure: the manual promises CP949, even for one tag.
func readsAsKorean(raw string) bool {
	hangul, bad, high := 0, 0, 0
	for _, c := range decodeAs(koreanName, raw) {
		if unicode.Is(unicode.Hangul, c) {
			hangul++
		} else if c == utf8.RuneError || unicode.Is(unicode.Han, c) {
			bad++
		}
	}
	for i := range len(raw) {
		high += int(raw[i] >> 7)
	}
	return hangul > 4*bad && high > hangul // Windows-1252's °C is also a syllable, but with one high byte
}

// countUTF8 counts the three-byte characters of the scripts that logs use, and the invalid bytes.
func countUTF8(s string) (wide, invalid int) {
	for i, c := range s {
		switch {
		case c == utf8.RuneError && !strings.HasPrefix(s[i:], replacement):
			invalid++
		case c >= 0x1100 && c <= 0xFFFD:
			wide++
		}
	}
	return wide, invalid
}
