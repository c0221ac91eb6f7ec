package judge

import (
	"fmt"
	"maps"
	"math"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"tracecheck/internal/seeded"
	"tracecheck/rules"
	"tracecheck/sim"
)

func pooledVerdicts(report *rules.Report) map[string]rules.Verdict {
	verdicts := map[string]rules.Verdict{"": report.Verdict}
	for _, rule := range report.Rules {
		verdicts[rule.ID] = rule.Verdict
	}
	return verdicts
}

func TestASplitAndSkewedPlayIsJudgedAsTheSingleFile(t *testing.T) {
	seeded.CheckN(t, "20", func(rt *rapid.T) {
		scene, _ := sim.Find(rapid.SampledFrom([]string{"stairs", "corrections", "sprint", "carry", "camera", "grab", "hits"}).Draw(rt, "scene"))
		o := sim.Defaults(scene.Name)
		o.Seed = rapid.Uint64Range(1, 1000).Draw(rt, "seed")
		if bug := rapid.IntRange(-1, len(scene.Bugs)-1).Draw(rt, "bug"); bug >= 0 {
			o.Bugs, o.With = []string{scene.Bugs[bug].Name}, scene.Bugs[bug].With
		}
		if scene.Name == "stairs" {
			o.With = append(o.With[:len(o.With):len(o.With)], "holder=remote")
		}
		skew := time.Duration(rapid.IntRange(-14*3600e3, 14*3600e3).Draw(rt, "skew")) * time.Millisecond
		var single strings.Builder
		files, err := sim.Split(o, skew)
		if err != nil || sim.Run(&single, o) != nil {
			rt.Fatal(err)
		}
		inputs := []Input{{Log: TextLog("server", string(files["server.log"]))}, {Log: TextLog("client", string(files["client.log"]))}}
		if rapid.Bool().Draw(rt, "client first") {
			inputs[0], inputs[1] = inputs[1], inputs[0]
		}
		settings := Settings{Rules: []string{scene.Name}}
		split, whole := judgeInputs(t, settings, inputs), judgeInputs(t, settings, []Input{{Log: TextLog("single", single.String())}})
		if got, want := pooledVerdicts(split), pooledVerdicts(whole); !maps.Equal(got, want) {
			rt.Fatalf("split: %v\nsingle: %v", got, want)
		}
		if client := split.Plays[0].Members[1]; client.Log != "client" || math.Abs(client.Offset-skew.Seconds()) > client.Uncertainty {
			rt.Fatalf("the skew is %s, but the client is %+v", skew, client)
		}
	})
}

func TestEachFileOfAPlayGetsItsOwnLinesAndTheOthersConditions(t *testing.T) {
	cookie := strings.Repeat("7", 60)
	server := ExampleLog(`@10 LogHandshake: SendConnectChallenge. Timestamp: 1.0, Cookie: ` + cookie + `
		@10.1 LogHandshake: SendChallengeAck. InCookie: ` + cookie + `
		@11 [Stamina] Hero_1 player=7 left=50
		@13 [Stamina] Hero_1 player=7 left=40
		@14 [Move] speed=1`)
	client := ExampleLog(`@500.05 LogHandshake: SendChallengeResponse. Timestamp: 1.0, Cookie: ` + cookie + `
		@501.1 [Stamina] Hero_0 player=7 left=50
		@502 LogNet: PktLag set to 200
		@502.5 LogTemp: other
		@502.6 LogTemp: other
		@503.1 [Stamina] Hero_0 player=7 left=10`)
	settings := Settings{Rules: forms.Rules, Require: []string{"bounds@PktLag>=150", "bounds@PktLag>=250"}}
	report := judgeInputs(t, settings, []Input{{Log: TextLog("server", server)}, {Log: TextLog("client", client)}})
	var got []string
	for _, r := range report.Results {
		if r.Verdict == rules.Fail && r.Rule == "forms/agree" || r.Verdict == rules.Pass && r.Rule == "forms/bounds" {
			got = append(got, fmt.Sprint(r.Rule, " ", r.Log, " ", r.Lines, r.Evidence, r.Conditions))
		}
	}
	want := "forms/bounds server [] [] [PktLag>=150]; forms/agree client [6] [{6 [Stamina] Hero_0 player=7 left=10 []}] []"
	if strings.Join(got, "; ") != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
