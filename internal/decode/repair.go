package decode

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/unicode/norm"
)

const (
	bom         = "\uFEFF"
	replacement = "\uFFFD"
)

var colour = regexp.MustCompile("\x1b\\[[0-9;]*[mK]")

// repairer decides the encoding line by line, since a log's first thousand
// lines may all be ASCII, and a paste may join two encodings.
type repairer struct {
	sawUTF8            bool
	cp949, latin, utf8 int // lines that were not ASCII
	damaged            int
}

// isClean reports whether text is valid, composed UTF-8 with nothing to strip.
func (r *repairer) isClean(text string) bool {
	for _, lead := range []byte{0x00, 0x1b, 0xCC, 0xE1} { // 0xCC and 0xE1 lead combining marks and jamo
		if strings.IndexByte(text, lead) >= 0 {
			return false
		}
	}
	if r.cp949 > r.utf8 || strings.Contains(text, bom) || !utf8.ValidString(text) {
		return false
	}
	r.sawUTF8 = r.sawUTF8 || !isASCII(text)
	return true
}

func (r *repairer) line(s string) string {
	s = strings.TrimRight(strings.Trim(s, "\x00"), "\x1a")
	if !isASCII(s) {
		s = norm.NFC.String(strings.ReplaceAll(r.toUTF8(s), bom, ""))
	}
	if strings.IndexByte(s, 0x1b) >= 0 {
		s = colour.ReplaceAllString(s, "")
	}
	return strings.ReplaceAll(s, "\x00", replacement)
}

func (r *repairer) toUTF8(s string) string {
	wide, invalid := census(s)
	// Some CP949 syllables are also valid two-byte UTF-8.
	if invalid == 0 && (wide > 0 || r.cp949 <= r.utf8) {
		r.sawUTF8 = true
		r.utf8++
		return s
	}
	if 3*wide <= invalid {
		if decoded, ok := fromCP949(s, r.cp949 > r.utf8); ok {
			r.cp949++
			return decoded
		}
		if !r.sawUTF8 && r.cp949 == 0 && invalid > 0 {
			r.latin++
			decoded, _ := charmap.Windows1252.NewDecoder().String(s) // every byte decodes
			return decoded
		}
	}
	r.damaged += min(invalid, 1)
	return strings.ToValidUTF8(s, replacement)
}

// census counts the three-byte UTF-8 characters of the scripts that logs use, and the invalid bytes.
func census(s string) (wide, invalid int) {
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

// fromCP949 decodes s if it reads as Korean. Bad bytes are forgiven only in a
// line that is plainly Korean, or in a file that has proved to be.
func fromCP949(s string, expected bool) (string, bool) {
	decoded, _ := korean.EUCKR.NewDecoder().String(s) // bad bytes become U+FFFD, not errors
	hangul, bad := 0, 0
	for _, c := range decoded {
		if c >= '가' && c <= '힣' {
			hangul++
		} else if c == utf8.RuneError {
			bad++
		}
	}
	return decoded, expected || hangul > 4*bad
}

func (r *repairer) encoding() string {
	switch {
	case r.cp949 > r.utf8:
		return "cp949"
	case r.latin > 0 && !r.sawUTF8:
		return "windows-1252"
	}
	return "utf-8"
}

func isASCII(s string) bool {
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}
