package signals

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"tracecheck/ingest"
	"tracecheck/internal/pack"
	"tracecheck/internal/seeded"
	"tracecheck/internal/yamlmap"
)

const refused, skipped = "refused", "skipped"

func expecting(t rapid.TB, condition string) *Matcher {
	p, err := pack.OneLiners{Expect: []string{"LogTemp: " + condition}}.Pack()
	if err != nil {
		t.Fatal(err)
	}
	return NewMatcher(Of(p))
}

// firstValue returns what the matcher's first field is in a message.
func firstValue(m *Matcher, message string, cut bool) string {
	e := ingest.Entry{Cut: cut}
	e.Category, e.Message = "LogTemp", message
	switch hits, _ := m.Match(&e); {
	case len(hits) == 0:
		return skipped
	case hits[0].Outcome != Read:
		return refused
	case hits[0].Signal.fields[0].kind == pack.TypeText:
		return hits[0].values[0].text
	default:
		return strconv.FormatFloat(hits[0].values[0].number, 'f', -1, 64)
	}
}

func TestFieldsOfLines(t *testing.T) {
	for _, c := range []struct {
		condition, want string
		messages        []string
	}{
		{"Speed < 1", "1900", []string{
			"Speed -> 1900", `{"Speed":1900}`, `[{"id":3,"Speed": "1900"}]`, `{\"Speed\":1900}`, "Speed set to 1900", "Speed is now 1900",
			"Speed (max 600): 1900", "Speed BP_Car_C_1 = 1900", "Speed [cm/s]: 1900", "gained 1900 Speed", "Base: None Speed 1900",
			"Speed SM_Rock_3 = 1900", "Speed SM_Rock_3=1900", "Speed SM_Rock = 1900", "Speed StaticMeshActor_12=1900",
		}},
		{"Speed < 1", refused, []string{
			"Speed went from 5 to 1900", "Speed(5 => 1900)", "Speed: X: 5, Y: 1900", `{"Speed":{"x":5,"y":1900}}`, "Speed[0] = 1900",
			"Speed of the car is 1900", "Speed | 1900", "Speed too high: 1900", "Speed ~1900", "Speed: about 1900", "[Speed: 1900] ok", "[Speed] 1900",
			"Speed=", "Boost: 1900 Speed", "took 1900 Speed 5 armor", "Max Speed 1,900 Speed 5x | Speed 1,900", "Speed-1900", "Speed old 5 new 1900",
			"took 1900 Speed: 5 left", "took 1900 (max) Speed", `{"name":"Speed","value":1900}`, "took 2 * 950 Speed", "Speed 5 | Speed 1900",
			strings.Repeat("w 1 ", 2100) + "Speed=1900",
		}},
		{"GE_Damage < 1", "5", []string{"Applied GE_Damage=5"}},
		{"Cell.Y < 1", "23", []string{"Cell (17,23)", "Cell=[17,23] v=1.5", "Cell 17x23", "Cell 17 × 23", "Cell=17x23x5", "From (1,2) Via (3,4) Cell (17,23)"}},
		{"Cell.Y < 1", refused, []string{"Cell (17,230)", "Cell 17,23"}},
		{"wait <= 30s", "2", []string{"wait 2", "wait 2 seconds", "wait 2 for BP_Car_C_1", "wait 2 retries 3", "wait=2 Seconds"}},
		{"wait <= 30s", refused, []string{"wait 2 hours", "wait 2h", "wait 2 fortnights", "wait=2 min retries=3", "wait 2 cm", "wait 2틱"}},
		{"took <= budget * 1.5", refused, []string{"took=0.85 s budget=100 ms"}},
		{"took * 1000 <= budget", "0.85", []string{"took=0.85 s budget=100 ms"}},
		{"Speed < 1", skipped, []string{
			"Speed changed", "Speed Bonus: 3", "MaxSpeed=5", "Speed boost for BP_Car_C_1", "Speed changed | HP 5", "HP: 5 Speed limit 600", strings.Repeat("w 1 ", 2100),
		}},
		{"Shield.to < 1", "-5", []string{
			"Shield 40 -> -5", "Shield: 40→20→-5", "Shield changed from 40 to -5", "Shield (40 --> -5)", "Shield 40/50 -> -5/50", "Shield가 40에서 -5로", "Shield: 40 ⇒ –5",
		}},
		{"Shield < Shield.2", "40", []string{"Shield 40 -> -5", "Shield: 40/50", "Shield (40, 2, 3)"}},
		{"Pos.Z < 1", "-9", []string{"Pos: 1.0, 2.0, -9.0", "Pos - X=1 Y=2 Z=-9", "Pos=(1, 2, -9)", `{"Pos":[1,2,-9]}`, `{"Pos":{"x":1,"z":-9}}`, "Pos: X: 1 Y: 2 Z: -9"}},
		{"Pos.Z < 1", refused, []string{"Pos 100 200 300", "Pos X=1 Y=2 Z=3 -> X=1 Y=2 Z=-9", "Pos (1, 2, 3) -> (1, 2, -9)", "Pos V(0) -> V(Z=-9)", "Pos X=1 Y=2 Z=1.9k"}},
		{"Pos.to.Z < 1", "-9", []string{"Pos X=1 Y=2 Z=3 -> X=1 Y=2 Z=-9", "Pos from (1, 2, 3) to (1, 2, -9)", "Pos V(0) -> V(Z=-9)"}},
		{"damage < 1", "35", []string{"Wolf took 35 damage from BP_Orc_C_1", "35 fire damage!", "hit for 35damage", "BP_Orc_C_1 35 damage, HP: 5"}},
		{"피해 < 1", "35", []string{"BP_Orc_C_0에게 35 피해 / 마나: 4", "플레이어가 35의 피해를 입음", "피해는 35", "35피해"}},
		{"롤0 < 1", "-12", []string{"롤0=-12° 롤1=8°", "롤0: -12", "롤0 -12"}},
		{"Wave < 1", "3", []string{"Wave 3: 12 enemies"}},
		{"Slot 2 < 1", "60", []string{"Slot 1: 50 Slot 2: 60", "Slot[2]=60"}},
		{"Range to < 1", "300", []string{"Range to Wolf_1 = 300", "Range to BP_Wolf_C_1: 300"}},
		{"Range to < 1", refused, []string{"Range to Wolf = 300"}},
		{"(number 2) < 1", refused, []string{"1,250 7 8"}},
		{"HP (nth 2) < 1", "7", []string{"Max HP 9 | HP 6 | HP 7"}},
		{"200ms >= abs(wait)", "50", []string{"wait=50 ms", "wait(ms): 50"}},
		{"wait between 1 and 200ms", refused, []string{"wait=0.5 s", "wait(s): 0.5"}},
		{"wait_ms < 2s", refused, []string{"wait_ms=1"}},
		{"WaitSec < 200ms", refused, []string{"WaitSec=1"}},
		{"State <> 'Stuck'", "Stuck", []string{`{"State":"STUCK"}`, "State changed to Stuck"}},
		{"State <> 'Stuck'", refused, []string{"State -> Stuck", "State (AI): Stuck", "State BP_Bot_C_1: Stuck", "State went from Idle to Stuck"}},
		{"State.to <> 'Stuck'", "Stuck", []string{"State: Idle -> EState::Stuck"}},
		{"id <> previous(id)", "007", []string{"id=007"}},
		{"id <> previous(id)", "12ab", []string{"id=12ab"}},
		{"id <> previous(id)", skipped, []string{"id mismatch"}},
		{"Ready = true", refused, []string{"Ready: true -> false", "Ready=maybe"}},
		{"not Stuck", "1", []string{"BP_Bot_C_1 is Stuck at 5", "[AI][Stuck] v=1", "Stuck=1"}},
		{"not Stuck", "0", []string{"Stuck count: 0", "Stuck=None", "Stuck: false"}},
	} {
		for _, message := range c.messages {
			if got := firstValue(expecting(t, c.condition), message, false); got != c.want {
				t.Errorf("%s on %.80q: got %s, want %s", c.condition, message, got, c.want)
			}
		}
	}
}

func TestValueAtCutEnd(t *testing.T) {
	for _, c := range [][4]string{
		{"v < 1", "v=900", "v=9", refused},
		{"v < 1", "v=900.25", "v=9.", refused},
		{"v < 1", "v=900.25", "v=9.2", refused},
		{"v < 1", "v=900.25", "v=9.75", "9.75"},
		{"v < 1", "v=900", "v=9 w=1", "9"},
		{"v <> 'Stuck'", "v=Idle", "v=Stu", refused},
		{"v <> 'Stuck'", "v=Idle", "v=Run", "Run"},
	} {
		m := expecting(t, c[0])
		firstValue(m, c[1], false)
		if got := firstValue(m, c[2], true); got != c[3] {
			t.Errorf("%s on %s after %s: got %s, want %s", c[0], c[2], c[1], got, c[3])
		}
	}
}

func TestHolesReadAsFieldsDo(t *testing.T) {
	for _, c := range [][3]string{
		{"HP {v:number} ->", "HP 40 -> 5", "40"},
		{"HP {v:number}{_}ok", "HP 40 -> 5 ok", refused},
		{"HP {_} -> {v:number}", "HP 40 -> 5", "5"},
		{"[HP {v:number}", "[HP 40 x2] hit", refused},
		{"Wave_{v:number}", "Wave_3_C began", "3"},
		{"took {v:number} ms", "took 2 s", refused},
		{"took {v:number} ms", "took 2 ms x20", refused},
		{"took {v:number} ms.", "took 2 ms x20.", refused},
		{"took={v:number} ms", "took=2 apples", refused},
		{"HP: {v:number}/{max:number}", "HP: ?/20", refused},
		{"took {v:number} ms", "took 2 apples", skipped},
		{"{v:number}", "1,250", refused},
		{"{v:number}", "12:30:01", skipped},
		{"Gold: {v:number}", "Gold: 1,250.5", "1250.5"},
		{"{v:number} gold", "got 1 900 gold", refused},
		{"{v:number} cm", "lift +3,9 cm", "3.9"},
		{"lift {v:number}", "lift +3,9 cm", "3.9"},
		{"{v:number}k gold", "got 1.9k gold", "1.9"},
		{"at {v:number}:{s:number}", "at 02:45", "2"},
		{"at {v:number},{y:number}", "at 3,4", "3"},
		{"state={v:text}", "state=EState::Stuck", "stuck"},
		{"state={v:text}", "state=Stuck on wall", refused},
	} {
		p := &pack.Pack{
			Params:  []yamlmap.Entry[pack.Param]{{Key: pack.Scalar{Text: "bad"}, Value: pack.Param{List: []pack.Scalar{{Text: "idle"}, {Text: "stuck"}}}}},
			Signals: []pack.NamedSignal{{Value: pack.Signal{Templates: []pack.Scalar{{Text: c[0]}}}}},
			Rules:   []pack.Rule{{Check: pack.Check{Never: pack.Scalar{Text: "v IN $bad"}}}},
		}
		if got := firstValue(NewMatcher(Of(p)), c[1], false); got != c[2] {
			t.Errorf("%s on %s: got %s, want %s", c[0], c[1], got, c[2])
		}
	}
}

// TestValueIsExactOrRefused prints known fields in generated layouts. Each must come back exactly, or its line must be refused.
func TestValueIsExactOrRefused(t *testing.T) {
	labels := []string{"Speed", "hull wear", "피해", "제거 속도", "Roll0", "롤0", "max_hp"}
	matchers := map[string]*Matcher{}
	for _, label := range labels {
		matchers[label] = expecting(t, label+" < 1")
	}
	plain := []string{"L=V", "L: V", "L V", "L = V cm", "(L V)", "L:[V]", `"L":V`, "L (ramp): V", "L BP_Wolf_C_1 = V"}
	layouts := append(slices.Clone(plain), "L is V", "L -> V", "took V L", "V L", "L 7 -> V", "L from 7 to V", "L: 7, 8, V", "L - X=7 Y=8 Z=V", "L of BP_Wolf_C_1 is V",
		"L changed to V", "L[7] = V", "L 7: V", "L ~V", "L <V>", "L가 V", "L (max 7): V", `L="V"`, "L... V")
	seeded.Check(t, func(t *rapid.T) {
		for range 20 {
			chosen := rapid.SliceOfNDistinct(rapid.SampledFrom(labels), 1, 3, rapid.ID).Draw(t, "labels")
			var parts, wants []string
			allPlain := true
			for _, label := range chosen {
				number := float64(rapid.IntRange(-30000, 30000).Draw(t, "number")) / rapid.SampledFrom([]float64{1, 4}).Draw(t, "divisor")
				want := strconv.FormatFloat(number, 'f', -1, 64)
				text, layout := printed(t, number), rapid.SampledFrom(layouts).Draw(t, "layout")
				allPlain = allPlain && text == want && slices.Contains(plain, layout) && label != "롤0" // which may be 롤 and 0
				parts, wants = append(parts, strings.NewReplacer("L", label, "V", text).Replace(layout)), append(wants, want)
			}
			message := rapid.SampledFrom([]string{"", "[Dash][Server] BP_Hero_C_0 | ", "AHero::Tick: "}).Draw(t, "head") +
				strings.Join(parts, rapid.SampledFrom([]string{" | ", ", ", "; ", " · "}).Draw(t, "separator"))
			for i, label := range chosen {
				if got := firstValue(matchers[label], message, false); got != wants[i] && (got != refused || allPlain) {
					t.Fatalf("%s in %q: got %s, want %s", label, message, got, wants[i])
				}
			}
		}
	})
}

// printed writes a number as one of several games and cultures would.
func printed(t *rapid.T, number float64) string {
	text := strconv.FormatFloat(number, 'f', -1, 64)
	whole, _, _ := strings.Cut(text, ".")
	switch style := rapid.SampledFrom([]string{"", "", "", "%f", "%+.2f", "%e", "k", ",", " ", "'", "\u00a0", "."}).Draw(t, "style"); {
	case strings.HasPrefix(style, "%"):
		return fmt.Sprintf(style, number)
	case style == "" || number > -1000 && number < 1000:
		return text
	case style == "k":
		return fmt.Sprint(number/1000, "k")
	case style == ".":
		return whole[:len(whole)-3] + "." + strings.Replace(fmt.Sprintf("%.2f", number)[len(whole)-3:], ".", ",", 1)
	default:
		return whole[:len(whole)-3] + style + text[len(whole)-3:]
	}
}

func FuzzMatch(f *testing.F) {
	for _, message := range []string{"[a] Speed 1 -> 2 | Pos: 1, 2, 3", `{"Speed":"1.9k"}`, "took 35 Speed State (AI): Stuck", "속도가 1만 Sofa 2 | V(0) -> None"} {
		f.Add(message, true)
	}
	m := expecting(f, "Speed < Pos.Z or State.to = 'Stuck' or Stuck or 속도 = previous(속도) or (number 2) < 1 or (word) = 'a'")
	f.Fuzz(func(t *testing.T, message string, cut bool) {
		if firstValue(m, message, cut); len(m.hits)+len(m.skipped) != 1 && len(m.line.Tags) == 0 {
			t.Errorf("%q was neither taken nor skipped", message)
		}
	})
}
