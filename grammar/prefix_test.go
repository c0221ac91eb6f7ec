package grammar

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

// prefixCases pairs a line with "clock micros frame|category|verbosity|message".
var prefixCases = [][2]string{
	{"[1970.01.01-00.00.01:250][  7]LogNet: Warning: a: b", "1 1250000 7|LogNet|Warning|a: b"},
	{"[0130.29][940]PIE: x", "2 130290000 940|PIE||x"},
	{"[00:00:50:18][  1]Cmd: mark wall", "3 50000000 1|Cmd||mark wall"},
	{"LogNet:Warning: old", "0 0 -1|LogNet|Warning|old"},
	{"LogTemp: Damage: 3", "0 0 -1|LogTemp||Damage: 3"},
	{"[1970.01.01-00.00.01:000][  0]Display: no category", "1 1000000 0||Display|no category"},
	{`[1970.01.01-00.00.01:000][  0]p.Net = "1"`, `1 1000000 0|||p.Net = "1"`},
	{"[12.5] not a stamp", "0 0 -1|||[12.5] not a stamp"},
	{"AFoo::Bar called", "0 0 -1|||AFoo::Bar called"},
	{"Server: hello", "0 0 -1|||Server: hello"},
	{"2026-08-10T05:20:00.1234567Z [0001.00][  2]LogA: x", "2 1000000 2|LogA||x"},
	{"[2026-08-10T05:20:00.123Z] LogA: x", "0 0 -1|LogA||x"},
	{"08-10 14:12:33.100  7735  7790 D UE      : LogA: x", "0 0 -1|LogA||x"},
	{"game-1  | [1970.01.01-00.00.01:000][  3]LogA: x", "1 1000000 3|LogA||x"},
	{"UATHelper: 패키징 (Windows (64비트)):   LogCook: Display: x", "0 0 -1|LogCook|Display|x"},
	{"UATHelper: Packaging (Windows): Took: 3s", "0 0 -1|UATHelper||Packaging (Windows): Took: 3s"},
	{`{"time":"1970-01-01T00:00:02Z","level":"Warning","message":"LogA: Warning: x"}`, "1 2000000 -1|LogA|Warning|x"},
	{`{"log":"\u001b[33m[0001.00][  2]LogA: x\r\n","stream":"stdout","time":"2026-03-01T10:00:00Z"}`, "2 1000000 2|LogA||x"},
	{`{"log":"kept","speed":3}`, `0 0 -1|||{"log":"kept","speed":3}`},
	{`game-1  | {"time":"1970-01-01T00:00:02Z","message":"LogA: x"}`, "1 2000000 -1|LogA||x"},
	{"game_1 | 2026-08-10T05:20:00Z Arena: x", "0 0 -1|Arena||x"},
	{"2026-08-10 14:12:33.100 Game[812:9a41] [UE] [door] x", "0 0 -1|||[door] x"},
	{"[9:15:02 AM] Cmd: mark wall", "0 0 -1|Cmd||mark wall"},
	{"[ 12]PIE: x", "0 0 -1|PIE||x"},
	{"[GAME][stdout.data]: LogA: x", "0 0 -1|LogA||x"},
	{"Mar  1 10:00:00 host game LogA: x", "0 0 -1|LogA||x"},
	{"worker 3 [0001.00][  2]Arena: x", "2 1000000 2|Arena||x"},
	{"speed 3 LogCount: 2", "0 0 -1|||speed 3 LogCount: 2"},
	{"Arena: LogCount: 2", "0 0 -1|Arena||LogCount: 2"},
	{"BP_Chair_C_2 | lift 3", "0 0 -1|||BP_Chair_C_2 | lift 3"},
	{"[0009.00][  9]LogPlayLevel: Warning: [0001.00][  2]LogA: x", "2 1000000 2|LogA||x"},
	{"[0009.00][  9]LogPlayLevel: UAT: 08-10 14:12:33.100  7735  7790 D UE      : LogA: x", "2 9000000 9|LogA||x"},
	{"LogPlayLevel: PIE: World Init took", "0 0 -1|LogPlayLevel||PIE: World Init took"},
	{"LogPlayLevel: [PlayLevel] Compiling", "0 0 -1|LogPlayLevel||[PlayLevel] Compiling"},
	{`Blueprint Runtime Error: "Accessed None"`, `0 0 -1|PIE|Error|Blueprint Runtime Error: "Accessed None"`},
	{`{"other":1}`, `0 0 -1|||{"other":1}`},
}

func TestReadPrefix(t *testing.T) {
	for _, c := range prefixCases {
		p := ReadPrefix(c[0])
		if got := fmt.Sprintf("%d %d %d|%s|%s|%s", p.Clock, p.Micros, p.Frame, p.Category, p.Verbosity, p.Message); got != c[1] {
			t.Errorf("%s\n got %s\nwant %s", c[0], got, c[1])
		}
	}
}

func TestDatesAgreeWithTheTimePackage(t *testing.T) {
	for at := time.Date(1999, 12, 1, 23, 59, 58, 987e6, time.UTC); at.Year() < 2101; at = at.Add(1_000_003 * time.Second) {
		if got := ReadPrefix(at.Format("[2006.01.02-15.04.05") + ":987][  0]"); got.Micros != at.UnixMicro() {
			t.Fatalf("%v was read as %v", at, time.UnixMicro(got.Micros).UTC())
		}
	}
}

func FuzzReadPrefix(f *testing.F) {
	for _, c := range prefixCases {
		f.Add(c[0])
	}
	f.Fuzz(func(t *testing.T, line string) {
		p := ReadPrefix(line)
		if !strings.HasSuffix(line, p.Message) && !strings.Contains(line, "{") {
			t.Errorf("the message %q is not the end of the line", p.Message)
		}
		if p.Frame < -1 || p.Frame > 999 {
			t.Errorf("frame %d", p.Frame)
		}
	})
}
