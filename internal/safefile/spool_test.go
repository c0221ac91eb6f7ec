package safefile

import (
	"bytes"
	"io"
	"testing"
)

func TestReadsBackAcrossFileAndMemory(t *testing.T) {
	var s Spool
	defer s.Close()
	var want []byte
	for i := range 11 {
		piece := bytes.Repeat([]byte{byte(i)}, 1<<20-i)
		want = append(want, piece...)
		if _, err := s.Write(piece); err != nil {
			t.Fatal(err)
		}
	}
	got, err := io.ReadAll(io.NewSectionReader(&s, 0, s.Size()))
	if err != nil || !bytes.Equal(got, want) || s.file == nil {
		t.Fatalf("read %d of %d bytes, file %v: %v", len(got), len(want), s.file, err)
	}
}
