// Package decode reads text as people save it: UTF-8, UTF-16, UTF-32, CP949
// or Windows-1252, with any line ends. Logs, packs and settings all go through it.
package decode

import (
	"bufio"
	"bytes"
	"errors"
	"io"

	"tracecheck/internal/lang"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

const sniffBytes = 4096

var errBinary = lang.Errorf("a binary file, not text; give the editor's .log file, or a zip, gz or zst of it")

// narrow returns r as bytes in which a line ends in the one byte \n or \r,
// and the name of the wide encoding that it undid, if any.
func narrow(r io.Reader) (io.Reader, string, error) {
	buffered := bufio.NewReaderSize(r, sniffBytes)
	head, err := buffered.Peek(sniffBytes)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, "", err
	}
	wide, name := sniffWide(head)
	if wide != nil {
		head, _ = wide.NewDecoder().Bytes(head) // bad units become U+FFFD, not errors
	}
	switch {
	case isBinary(head):
		return nil, "", errBinary
	case wide != nil:
		return wide.NewDecoder().Reader(buffered), name, nil
	}
	return buffered, "", nil
}

func sniffWide(head []byte) (encoding.Encoding, string) {
	var zeros [2]int
	for i, c := range head {
		if c == 0 {
			zeros[i%2]++
		}
	}
	mostly := func(side int) bool { return zeros[side] > len(head)/8 && zeros[side] > 8*zeros[1-side] }
	switch has := func(bom string) bool { return bytes.HasPrefix(head, []byte(bom)) }; {
	case has("\xff\xfe\x00\x00"):
		return utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM), "utf-32le"
	case has("\x00\x00\xfe\xff"):
		return utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM), "utf-32be"
	case has("\xff\xfe"), mostly(1):
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), "utf-16le"
	case has("\xfe\xff"), mostly(0):
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM), "utf-16be"
	}
	return nil, ""
}

// isBinary allows for stray bytes, and for the zeros that a crash leaves after the text.
func isBinary(head []byte) bool {
	text := bytes.TrimRight(head, "\x00")
	controls := 0
	for _, c := range text {
		if c < ' ' && c != '\n' && c != '\r' && c != '\t' && c != 0x1b && c != '\f' {
			controls++
		}
	}
	return len(text) == 0 && len(head) > 0 || controls > 4 && controls > len(text)/20
}
