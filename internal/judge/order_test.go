package judge

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"tracecheck/rules"
)

var ordered = Settings{Rules: []string{"testdata/order.yaml"}}

func TestOrderExamples(t *testing.T) {
	plan, err := Prepare(t.Context(), ordered)
	if err != nil {
		t.Fatal(err)
	}
	tests, err := TestExamples(t.Context(), plan.packs[0], ordered)
	if err != nil {
		t.Fatal(err)
	}
	for _, test := range tests {
		if test.Problems != nil {
			t.Errorf("%s: %v", test.Rule, test.Problems)
		}
	}
}

// unserved lists the lines of one kind that get no partner of their own, if each takes the first free one from earliest to latest tenths of a second away.
func unserved(times []int, kinds []string, kind string, earliest, latest int) (lines []int) {
	taken := map[int]bool{}
next:
	for i := range times {
		if kinds[i] != kind {
			continue
		}
		for j := range times {
			if apart := times[j] - times[i]; kinds[j] != kind && !taken[j] && apart >= earliest && apart <= latest && (j > i) == (latest > 0) {
				taken[j] = true
				continue next
			}
		}
		lines = append(lines, i+2)
	}
	return lines
}

// The windows of each: must blame just the lines that a plain queue leaves.
func TestEachIsAQueue(t *testing.T) {
	var logs []string
	want := map[string][][]int{}
	for seed := range 150 {
		gaps := rapid.SliceOfN(rapid.SampledFrom([]int{0, 1, 2, 3, 5, 10, 11}), 4, 14).Example(seed)
		kinds := rapid.SliceOfN(rapid.SampledFrom([]string{"Fire", "Hit"}), len(gaps), len(gaps)).Example(seed)
		if seed == 0 { // a spare answer after two misses must not hide a third
			gaps, kinds = []int{2, 2, 1, 5, 1, 5, 1, 2, 3, 0}, strings.Fields("Fire Fire Fire Fire Hit Hit Hit Fire Fire Hit")
		}
		log, times, now := "@0 start\n", []int{}, 20
		for i, gap := range gaps {
			now += gap
			log, times = log+fmt.Sprintf("@%.1f [%s] shot=1\n", float64(now)/10, kinds[i]), append(times, now)
		}
		logs = append(logs, ExampleLog(log+"@99 end"))
		want["ordered/each"] = append(want["ordered/each"], unserved(times, kinds, "Fire", 0, 10))
		want["ordered/caused-once"] = append(want["ordered/caused-once"], unserved(times, kinds, "Hit", -10, 0))
	}
	for _, r := range judgeTexts(t, ordered, logs...).Results {
		if want[r.Rule] == nil {
			continue
		}
		lines := want[r.Rule][r.LogID-1]
		if (r.Verdict == rules.Fail) != (lines != nil) || !slices.Equal(r.Lines, lines) {
			t.Errorf("%s: %s on lines %v, but a queue leaves %v\n%s", r.Rule, r.Verdict, r.Lines, lines, logs[r.LogID-1])
		}
	}
}

// apart writes the lines of a server and of a client whose clock is an hour ahead. Their handshake leaves it uncertain by 0.1 s.
func apart(play int, server, client string) []string {
	cookie := fmt.Sprintf("Timestamp: 1.0, Cookie: 1%059d", play)
	const world = "LogWorld: Bringing World /Game/Yard.Yard up for play (max tick rate 60) at 2026.01.01-12.00.00"
	stamp := func(hour int, text string) (log string) {
		for line := range strings.Lines(text) {
			var at float64
			head, message, _ := strings.Cut(line, " ")
			if _, err := fmt.Sscanf(head, "@%g", &at); err == nil {
				log += fmt.Sprintf("[2026.01.01-%d.%02d.%02d:%03d][%3d]%s", hour, play, int(at), int(at*1000+0.5)%1000, int(at*60)%1000, message)
			}
		}
		return log + "\n"
	}
	return []string{
		stamp(12, "@0 "+world+"\n@0 LogNet: GameNetDriver IpNetDriver_0 IpNetDriver listening on port 7777\n"+
			"@1 LogHandshake: SendConnectChallenge. "+cookie+"\n@1.2 LogHandshake: SendChallengeAck. In"+cookie[16:]+"\n"+server+"\n@30 LogTemp: end"),
		stamp(13, "@1.1 LogHandshake: SendChallengeResponse. "+cookie+"\n@1.3 LogNet: Welcomed by server (Level: /Game/Yard, Game: G)\n"+
			"@1.5 "+world+"\n"+client),
	}
}

func TestOrderAcrossUncertainClocks(t *testing.T) {
	const (
		fire, hit     = " LogTemp: [Fire] shot=1", " LogTemp: [Hit] shot=1"
		full, hurt    = " LogTemp: [HP] hp=9", " LogTemp: [HP] hp=6"
		stays, leaves = "\n@30 LogTemp: end", "\n@4 LogExit: Exiting."
	)
	plays := []struct {
		rules, server, client string
		want                  rules.Verdict
	}{
		{"paired caused caused-once", "@5" + fire, "@5.5" + hit + stays, rules.Pass},
		{"paired caused caused-once", "@5" + fire, "@4.95" + hit + stays, rules.Pass},
		{"paired caused caused-once", "@5" + fire, "@4.7" + hit + stays, rules.Fail},
		{"paired caused caused-once", "@5" + fire, "@5.97" + hit + stays, rules.Untested},
		{"paired caused caused-once", "@5" + fire, "@6.03" + hit + stays, rules.Untested},
		{"paired caused caused-once", "@5" + fire, "@6.3" + hit + stays, rules.Fail},
		{"paired each", "", "@5" + fire + "\n@5.97" + hit + stays, rules.Pass}, // one clock
		{"reaches", "@3" + full + "\n@5" + hurt, "@3" + full + "\n@4.95" + hurt + stays, rules.Pass},
		{"reaches", "@3" + full + "\n@5" + hurt, "@3" + full + "\n@5.97" + hurt + stays, rules.Untested},
		{"reaches", "@3" + full + "\n@5" + hurt, "@3" + full + "\n@6.03" + hurt + stays, rules.Untested},
		{"reaches", "@3" + full + "\n@5" + hurt, "@3" + full + "\n@6.3" + hurt + stays, rules.Fail},
		{"reaches", "@3" + full + "\n@5" + hurt, "@3" + full + stays, rules.Fail},
		{"reaches agree", "@3" + full + "\n@5" + hurt, "@3" + full + leaves, rules.Pass},
		{"reaches", "@3" + full + "\n@5" + hurt, stays, rules.Untested},
		{"reaches", "@3" + full + "\n@5" + hurt, "@9" + hurt + stays, rules.Fail}, // it was there all along
		{"paired", "", "@3.5" + fire + leaves, rules.Untested},
		{"agree", "@3" + full + "\n@5" + hurt, "@3" + full + stays, rules.Untested},
		{"agree", "@3" + full + "\n@5" + hurt, "@4.8" + hurt + stays, rules.Pass},
		{"agree", "@3" + full + "\n@5" + hurt, "@4.47" + hurt + stays, rules.Untested},
		{"agree", "@3" + full + "\n@5" + hurt, "@4.2" + hurt + stays, rules.Fail},
	}
	var logs []string
	for i, play := range plays {
		logs = append(logs, apart(i, play.server, play.client)...)
	}
	got := map[string]rules.Verdict{}
	for _, r := range judgeTexts(t, ordered, logs...).Results {
		key := fmt.Sprint((r.LogID-1)/2, r.Rule)
		got[key] = cmp.Or(got[key], r.Verdict).Pool(r.Verdict)
	}
	for i, play := range plays {
		for rule := range strings.FieldsSeq(play.rules) {
			if verdict := got[fmt.Sprint(i, "ordered/"+rule)]; verdict != play.want {
				t.Errorf("%s is %s, not %s, for the server's\n%s\nand the client's\n%s", rule, verdict, play.want, play.server, play.client)
			}
		}
	}
}
