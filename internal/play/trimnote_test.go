package play

import (
	"reflect"
	"testing"

	"tracecheck/ingest"
	"tracecheck/internal/pack"
)

func noteOf(texts ...string) TrimNote {
	var summary ingest.Summary
	for _, text := range texts {
		summary.Notes = append(summary.Notes, ingest.Note{Text: text})
	}
	return ReadTrimNote(&summary)
}

const uploaded = "Trimmed copy. format=3 stamp=0123abcd,cd34 skips=0,2 keeps=0rXJ,1RFg"

func TestRead(t *testing.T) {
	want := TrimNote{Stamps: []string{"0123abcd", "cd34"}, Skips: []int{0, 2}, Keeps: []string{"0rXJ", "1RFg"}, Copies: 1, format: 3}
	if got := noteOf(uploaded + " later=key"); !reflect.DeepEqual(got, want) || got.String() != uploaded {
		t.Errorf("read %#v", got)
	}
	if got := noteOf(uploaded, uploaded); !reflect.DeepEqual(got, TrimNote{Copies: 2}) {
		t.Errorf("two copies in one file read as %#v", got)
	}
}

func TestAnUploadOfTheFirstReleaseGoesOnCountingForABuiltInPack(t *testing.T) {
	grown := &pack.Pack{Switch: "a.variable.added.since"}
	grown.Name.Text = "camera"
	keeps := " keeps=" + releasedKeys[1][0].then
	for _, c := range []struct {
		note            string
		builtin, covers bool
	}{
		{opening + keeps, true, true},
		{opening + keeps, false, false},
		{opening + " format=3" + keeps, true, false},
		{opening + " keeps=" + releasedKeys[1][1].then, true, false},
	} {
		if grown.Builtin = c.builtin; noteOf(c.note).Covers(grown) != c.covers {
			t.Errorf("%+v is wrong", c)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(uploaded)
	f.Add("Trimmed copy. skips=x,-1,, stamp keeps==")
	f.Fuzz(func(t *testing.T, text string) {
		if once := noteOf(text).String(); noteOf(once).String() != once {
			t.Errorf("%q does not read back", once)
		}
	})
}
