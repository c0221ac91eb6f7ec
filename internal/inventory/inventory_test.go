package inventory

import (
	"slices"
	"strings"
	"testing"

	"tracecheck/ingest"
	"tracecheck/internal/judge"
)

const (
	at        = "[2026.05.12-09.00.02:034][122]"
	opening   = "Log file open, 05/12/26 18:00:00\nLogInit: Display: Running engine for game: OnlineShooter\nLogPluginManager: Mounting Engine plugin Vendor\n"
	startPlay = at + "LogPlayLevel: Creating play world package: /Game/UEDPIE_0_Harbor\n"
	endPlay   = at + "LogPlayLevel: Display: Shutting down PIE online subsystems\n"
	worldUp   = at + "LogWorld: Bringing World /Game/Harbor.Harbor up for play (max tick rate 0) at 2026.05.12-18.00.02\n"
)

func take(t *testing.T, log string, o Options) *Inventory {
	t.Helper()
	v, err := Take(t.Context(), []ingest.Log{judge.TextLog("Game.log", log)}, o)
	if err != nil {
		t.Fatal(err)
	}
	return v
}

// In these logs, a line is the game's if and only if it says "ours".
func TestTheGamesLinesAreToldFromTheEngines(t *testing.T) {
	for name, log := range map[string]string{
		"in a play": opening + startPlay + at + "LogBoat: ours\n" + at + "Harbor: ours\n" + at + "LogTemp: ours\n" +
			at + "CompilerResultsLog: [1/4] Compile [x64] Winch.cpp\n" + at + "OBJ SavePackage: Generating thumbnails for [2] asset(s)\n" +
			at + "LogScript: Warning: Attempted to access index 5\n" + at + "LogCharacterMovement: BP_Boat_C_0 is stuck\n" +
			at + "LogNetPlayerMovement: Warning: CreateSavedMove: Hit limit of 96\n" + at + "Cmd: stat fps\n" + at + "LogPSOHitching: 50 hitches\n" +
			at + "LogBlueprintUserMessages: Late PlayInEditor Detection: Level '/Game/Harbor' has LevelScriptBlueprint\n",
		"by the log's own words": opening + startPlay + at + "LogVendor: 5 ms\n" + at + "LogOnlineShooter: ours\n" + at + "LogOnlineSession: 5 ms\n",
		"between plays": opening + "LogUnheardOf: starting\n" + at + "LogTool: saved\n" + at + "LogOnlineShooter: ours\n" + startPlay + endPlay +
			at + "LogTool: saved again\n" + at + "LogBlueprintUserMessages: [BP_Boat_C_0] ours\n",
		"in a packaged game": opening + "LogUnheardOf: starting\n" + at + "LogTool: loading\n" + worldUp + at + "LogBoat: ours\n",
		"in a paste":         "ours\nLogBoat: ours too\nLogWorld: World Init took 5 ms\n",
		"under an opening":   "Log file open, 05/12/26 18:00:00\nLogBoat: [Tide] ours 5\n",
	} {
		v := take(t, log, Options{All: true})
		for _, k := range v.Kinds {
			if k.Engine == strings.Contains(k.Example, "ours") {
				t.Errorf("%s: %s: %s is the engine's: %v", name, k.Category, k.Example, k.Engine)
			}
		}
		if own := take(t, log, Options{}); len(own.Kinds) != strings.Count(log, "ours") || own.Hidden+len(own.Kinds) != own.Lines {
			t.Errorf("%s: %d kinds and %d hidden of %d lines", name, len(own.Kinds), own.Hidden, own.Lines)
		}
	}
}

func TestKindsDifferOnlyInTheirValues(t *testing.T) {
	for _, c := range []struct {
		a, b string
		same bool
	}{
		{"LogTemp: [Dash] BP_A_C_0 speed=1 walking", "LogTemp: [Dash] BP_B_C_1 speed=2.5 falling", true},
		{"LogTemp: [Dash] speed=1", "LogTemp: [Dash] height=1", false},
		{"LogTemp: BP_A_C_0 opened /Game/Door_1", "LogTemp: BP_B_C_7 opened /Game/Gate", true},
		{"LogTemp: door opened", "LogTemp: door closed", false},
		{"LogBlueprintUserMessages: [BP_A_C_0] 5.0", "LogBlueprintUserMessages: [BP_A_C_1] 7.5", true},
		{"LogBlueprintUserMessages: [BP_A_C_0] 5.0", "LogBlueprintUserMessages: [BP_B_C_0] 5.0", false},
	} {
		if kinds := take(t, c.a+"\n"+c.b+"\n", Options{}).Kinds; (len(kinds) == 1) != c.same {
			t.Errorf("%q and %q are %d kinds", c.a, c.b, len(kinds))
		}
	}
}

func TestANumberThatFillsTheLogIsDrawnFirst(t *testing.T) {
	log := "LogBoat: Ropes 1 id 7\nLogBoat: Ropes 2 id 8\n" + strings.Repeat("LogBlueprintUserMessages: [BP_Boat_C_0] Server: 500.0\n", 300)
	var fields []string
	for _, n := range WorthDrawing(take(t, log, Options{}).Numbers(), 4) {
		fields = append(fields, n.Field())
	}
	if want := []string{"LogBlueprintUserMessages: (number 1)", "LogBoat: Ropes"}; !slices.Equal(fields, want) {
		t.Errorf("got %q, want %q", fields, want)
	}
}
