package judge

import (
	"fmt"
	"strings"
	"testing"

	"tracecheck/internal/pack"
	"tracecheck/rules"
)

// Each case is a flag, its value, a log and what each of its sessions gives. In the log, ">" begins a play and "<" ends it.
var oneLiners = [][4]string{
	{"must", "Match started", ">\nLogGame: Match started\n<\n>\nLogGame: waiting\n<", "pass fail"},
	{"must", "Match started", "LogGame: Match started", "untested"},
	{"must", "Match started", "LogGame: Match started\n>\n<", "untested fail"},
	{"must", "Match started", "LogWorld: Bringing World /Game/A.A up for play (max tick rate 0)\nLogGame: Match started", "pass"},
	{"must", "match started", ">\nLogGame: Match Started", "pass"},
	{"must", "simulated", ">\nLogTracecheck: This log is simulated", "fail"},
	{"never", "NaN", ">\nLogGame: maintenance", "pass"},
	{"never", "NaN", "LogGame: fine", "untested"},
	{"never", "NaN", "LogGame: NaN", "fail"},
	{"never", "LogNet: Error: Lost", ">\nLogNet: Error: Lost it\n<\n>\nLogNet: Lost it", "fail pass"},
	{"never", "{Name} 50%", ">\nLogGame: [Tag] Hero_1 {Name} 50%", "fail"},
	{"expect", "LogGame: count(*) = 1", "LogGame: a\nLogGame: b\n>\nLogGame: Hero_1 a\n<\n>\n<", "untested pass fail"},
	{"expect", "LogGame: count(*) = 0 where hp < 0", ">\nLogGame: hp=1", "pass"},
	{"expect", "LogGame: count(*) = 0", "LogTemp: a", "untested"},
	{"expect", "LogGame: count(*) <= 1", "LogGame: a\nLogGame: b\n>\n<", "fail pass"},
	{"expect", "LogGame: count(*) = 0 where hq < 0", ">\nLogGame: hp=-1", "untested"},
	{"expect", "LogGaem: count(*) = 0", ">\nLogGame: a", "untested"},
	{"expect", "Game: count(*) = 0", ">\nLogGame: a", "untested"},
	{"expect", "LogPhysics: count(*) = 0", ">\nLogGame: a\nLogPhysicsCore: a", "pass+note"},
	{"expect", "LogAI: count(*) = 0", ">\nLogUI: a", "pass+note"},
	{"expect", "LogComabtt: count(*) = 0", ">\nLogCombat: a", "untested"},
	{"expect", "A: lower(State) <> 'stuck'", "[A] State=Stuck", "fail"},
	{"expect", "Dahs: count(*) = 0", ">\n[Dash] a", "untested"},
	{"expect", "*: count(*) = 0 where category = 'LogGamee'", ">\nLogGame: a", "untested"},
	{"expect", "A: State <> 'Stukc'", "[A] State=Stuck", "untested"},
	{"expect", "A: State <> 'Talk'", "[A] State=Walk", "pass"},
	{"expect", "A: State <> “Stuck”", "[A] State=Stuck", "fail"},
	{"expect", "“A: hp >= 0”", "[A] hp=-1", "fail"},
	{"expect", "A: count(*) = 0 where contains(message, 'a && b')", ">\n[A] a && b", "fail"},
	{"must", "StartMatch", ">\nCmd: StartMatch\nCommand not recognized: StartMatch", "fail"},
	{"never", "Smoke failed", "LogInit: Command Line: -testexit=\"Smoke failed\"\n>", "pass"},
	{"expect", "*: count(*) = 1 where contains(message, 'Go')", ">\nCmd: Go\nLogGame: Go", "pass"},
	{"expect", "Cmd: count(*) = 1", ">\nCmd: Go", "pass"},
	{"never", "“NaN”", ">\nLogGame: NaN", "fail"},
	{"never", "'NaN'", ">\nLogGame: NaN", "untested"},
	{"never", "can’t", ">\nLogGame: can't", "fail"},
	{"never", "LogNet:Error", ">\nLogNet:Error: broken", "fail"},
	{"never", "LogNet: Error: broken", ">\nLogNet:Error: broken", "fail"},
	{"never", "60]LogNet", ">\n[0001.00][ 60]LogNet: a", "fail"},
	{"must", "60", ">\n[0001.00][ 60]LogNet: a", "fail"},
	{"expect", "LogGame: count(*) = 1", "LogGame: a\n\tb\n\tc", "pass"},
	{"expect", "LogGame: count(*) = 2 where contains(message, 'b')", "LogGame: a\n\tb\n\tb\nLogGame: b", "pass"},
	{"expect", "LogGame: count(hp) = 2", "LogGame: all\n\thp=1\n\thp=2", "pass"},
	{"expect", "Net: max(ping) <= 100 and max(loss) <= 5", "[Net] ping 900\n[Net] ping 5 loss 1", "fail"},
	{"expect", "Net: max(ping) <= 100 and max(loss) <= 5", "[Net] ping 90\n[Net] loss 1\n[Net] joined", "pass"},
	{"expect", "Net: max(ping) <= 100 and max(loss) <= 5", "[Net] ping 90", "untested"},
	{"expect", "Net: max(ping) <= 100 and count(los) = 0", "[Net] ping 90 loss 1", "untested"},
	{"expect", "Net: count(*) = 2 and max(ping) <= 100", "[Net] ping 90\n[Net] joined", "pass"},
	{"expect", "Own: owner = user", "[Own] owner=76561198000000001 user=76561198000000002", "fail"},
	{"expect", "Own: owner = user", "[Own] owner=76561198000000001 user=76561198000000001\n[Own] owner=0 user=0", "pass"},
	{"expect", "Own: owner <> 76561198000000002", "[Own] owner=76561198000000001", "pass"},
	{"expect", "Own: id > previous(id)", "[Own] id=76561198000000001\n[Own] id=76561198000000002", "pass"},
	{"expect", "Own: count(distinct id) = 2", "[Own] id=76561198000000001\n[Own] id=76561198000000002", "pass"},
	{"expect", "LogGame: count(*) = 2", "LogGame: a\nLogGame: b", "pass"},
	{"expect", "LogGame: count(hp < 0) = 1", "LogGame: hp=1\nLogGame: hp=-1", "pass"},
	{"expect", "LogGame: count(distinct who) = 2", "LogGame: who=Ann\nLogGame: who=Bo\nLogGame: who=Ann", "pass"},
	{"expect", "Net: avg(ping) <= 100", ">\n<", "untested"},
	{"expect", "Net: sum(ping) = 0.3 and min(ping) = 0.1", "[Net] ping=0.1\n[Net] ping=0.2", "pass"},
	{"expect", "Net: median(ping) <= 100", "[Net] ping=1\n[Net] ping=2\n[Net] ping=NaN", "fail"},
	{"expect", "Net: min(1 / ping) <= 100", "[Net] ping=1\n[Net] ping=0", "fail"},
	{"expect", "Net: max(ping) <= 100ms", "[Net] ping=101 ms", "fail"},
	{"expect", "Net: p95(ping) = 95 and percentile(ping, 99.5) = 99.5 and percentile(ping, 0.9) = 90", "[Net] ping=0\n[Net] ping=100", "pass"},
	{"expect", "Net: max(ping - previous(ping)) < 5", "[Net] ping=0\n[Net] ping=4\n[Net] ping=8", "pass"},
	{"expect", "*: hp >= 0", "LogA: hp=1\nhp=-1", "fail"},
	{"expect", "A: team <> previous(team) among kind = 'End'", turns, "fail"},
	{"expect", "A: team <> previous(team) where team = 1 among kind = 'End'", turns, "untested"},
	{"expect", "A: team <> previous(team) where kind = 'End'", turns, "pass+note"},
	{"expect", "A: team <> previous(team) where team < 5", turns, "pass"},
	{"expect", "A: spread among players < 5", "[A] spread among players: 4", "pass"},
}

const turns = "[A] kind=End team=0\n[A] kind=Move team=1\n[A] kind=End team=0"

var playLines = strings.NewReplacer(">", "LogPlayLevel: Creating play world package: /Game/UEDPIE_0_Yard",
	"<", "LogPlayLevel: Display: Shutting down PIE online subsystems")

func oneLiner(flag, text string) (*pack.Pack, error) {
	texts := []string{text}
	return map[string]pack.OneLiners{"expect": {Expect: texts}, "must": {Must: texts}, "never": {Never: texts}}[flag].Pack()
}

func TestOneLiners(t *testing.T) {
	for _, c := range oneLiners {
		t.Run(c[1], func(t *testing.T) {
			t.Parallel()
			if got := judgeOneLiner(t, c[0], c[1], c[2]); got != c[3] {
				t.Errorf("--%s gives %q, not %q, on\n%s", c[0], got, c[3], c[2])
			}
		})
	}
}

func judgeOneLiner(t *testing.T, flag, text, log string) string {
	t.Helper()
	p, err := oneLiner(flag, text)
	if err != nil {
		t.Fatal(err)
	}
	plan, err := Prepare(t.Context(), Settings{}, p)
	if err != nil {
		t.Fatal(err)
	}
	report, err := plan.Report(t.Context(), []Input{{Log: TextLog("log", playLines.Replace(log)+"\n")}})
	if err != nil {
		t.Fatal(err)
	}
	return verdictsOf(report)
}

func verdictsOf(report *rules.Report) string {
	var verdicts []string
	for _, r := range report.Results {
		verdicts = append(verdicts, fmt.Sprint(r.Verdict)+strings.Repeat("+note", len(r.Notes)))
	}
	return strings.Join(verdicts, " ")
}

func TestMistakesInOneLiners(t *testing.T) {
	for _, c := range [][3]string{
		{"never", " ", "write some text"},
		{"expect", "A: ping <= 2 * avg(ping)", "ping is one line's value"},
		{"expect", "A: max(a, b) < 3", "greatest()"},
		{"expect", "A: count(*) = 0 where verbosity IN ('error', 'Warnig')", `did you mean "Warning"`},
		{"expect", "A: avg() < 3", "takes one value"},
		{"expect", "A: percentile(a, 950) < 3", "from 0 to 100"},
		{"expect", "A: percentile(a) < 3", "from 0 to 100"},
		{"expect", "A: avg(a)", "true or false"},
		{"expect", "A: a > 1 among", "write TAG: CONDITION"},
		{"expect", "A: a > 1 where b = 1 where c = 1", "write TAG: CONDITION"},
	} {
		p, err := oneLiner(c[0], c[1])
		if err == nil {
			_, err = Prepare(t.Context(), Settings{}, p)
		}
		if err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%s: got %v, want %q", c[1], err, c[2])
		}
	}
}

func TestAMostlySilentPlayHasNoFrameRate(t *testing.T) {
	const start = "[2026.01.05-10.00.00:000][  0]>\n[2026.01.05-10.00.01:000][ 60]LogGame: a\n[2026.01.05-10.00.03:000][180]LogGame: a\n"
	for end, want := range map[string]string{"04:000][240": "pass", "54:000][240": "untested"} {
		if got := judgeOneLiner(t, "expect", "session: fps >= 50", start+"[2026.01.05-10.00."+end+"]<"); got != want {
			t.Errorf("a play that ends at %s is %s, not %s", end, got, want)
		}
	}
}
