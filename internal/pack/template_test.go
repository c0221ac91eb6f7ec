package pack

import (
	"strings"
	"testing"
)

// Each case is a template, a message, and the holes joined by "|", or "-" for no match.
var templateCases = [][3]string{
	{"TimeStamp expired: {stamp:number},", "ServerMove: TimeStamp expired: 3.03, Current", "3.03"},
	{"HP:[{hp:number}/{max:number}]", "HP:[-10.0/20.0]4.13", "-10.0|20.0"},
	{"HP: {hp:number}", "MaxHP: 3", "-"},
	{"{n:number}", " 29 ", "29"},
	{"{n:number}", "Wave 29", "-"},
	{"{n:number} damage", "Hero_1 damage, 12 damage", "12"},
	{"actor {actor:word}. Function {f:word} will", "for actor BP_Rifle_C_0. Function ServerFire will not", "BP_Rifle_C_0|ServerFire"},
	{"{who:word} is stuck", "Hero_1 is stuck and failed", "Hero_1"},
	{"None 에 접근", "중 None에 접근했습니다", ""},
	{"Result={{{r:text}}} {_} Path={path:text}", "Result={Success} Name={A} Path={B.C}", "Success|{B.C}"},
	{"is {_:number} of {n:number}", "is 3 of -nan(ind)", "-nan(ind)"},
}

func TestMatch(t *testing.T) {
	for _, c := range templateCases {
		template, err := ParseTemplate(c[0])
		if err != nil {
			t.Fatal(err)
		}
		got := "-"
		if match := template.Match(c[1]); match != nil {
			var holes []string
			for i := range template.Holes {
				holes = append(holes, c[1][match[2*i+2]:match[2*i+3]])
			}
			got = strings.Join(holes, "|")
		}
		if got != c[2] {
			t.Errorf("%s on %q gave %s, want %s", c[0], c[1], got, c[2])
		}
	}
}

func TestTemplateMistakes(t *testing.T) {
	for text, want := range map[string]string{
		"a {hp}": "not a hole", "a {hp:numbr}": `did you mean "number"`, "a {": "a lone {", "{a:word} {a:word}": "two holes",
	} {
		if _, err := ParseTemplate(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, want %s", text, err, want)
		}
	}
}

func FuzzTemplate(f *testing.F) {
	for _, c := range templateCases {
		f.Add(c[0], c[1])
	}
	f.Fuzz(func(t *testing.T, text, message string) {
		template, err := ParseTemplate(text)
		if err != nil {
			return
		}
		if match := template.Match(message); match != nil && len(match) != 2*len(template.Holes)+2 {
			t.Errorf("%d indexes for %d holes", len(match), len(template.Holes))
		}
	})
}

// FuzzMisfit holds that a misfit names a hole of the template, and a stretch of the text.
func FuzzMisfit(f *testing.F) {
	f.Add("wait={v:number} ms {_:number} {w:word} hp: {hp:number}", "wait=? ms 1 a hp: 3")
	f.Fuzz(func(t *testing.T, template, text string) {
		parsed, err := ParseTemplate(template)
		if err != nil {
			return
		}
		hole, from := parsed.Misfit(text)
		if !strings.Contains(template, hole) || !strings.HasSuffix(text, from) {
			t.Errorf("%q on %q: %q holds %q", template, text, hole, from)
		}
	})
}
