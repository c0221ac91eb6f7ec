package play

import (
	"reflect"
	"testing"

	"tracecheck/ingest"
)

func read(texts ...string) TrimNote {
	var summary ingest.Summary
	for _, text := range texts {
		summary.Notes = append(summary.Notes, ingest.Note{Text: text})
	}
	return ReadTrimNote(&summary)
}

const uploaded = "Trimmed copy. stamp=0123abcd skips=0,2 keeps=0rXJ,1RFg"

func TestRead(t *testing.T) {
	want := TrimNote{Stamp: "0123abcd", Skips: []int{0, 2}, Keeps: []string{"0rXJ", "1RFg"}, Copies: 1}
	if got := read(uploaded + " later=key"); !reflect.DeepEqual(got, want) || got.String() != uploaded {
		t.Errorf("read %#v", got)
	}
	if got := read(uploaded, uploaded); !reflect.DeepEqual(got, TrimNote{Copies: 2}) {
		t.Errorf("two copies in one file read as %#v", got)
	}
}

func FuzzRead(f *testing.F) {
	f.Add(uploaded)
	f.Add("Trimmed copy. skips=x,-1,, stamp keeps==")
	f.Fuzz(func(t *testing.T, text string) {
		if once := read(text).String(); read(once).String() != once {
			t.Errorf("%q does not read back", once)
		}
	})
}
