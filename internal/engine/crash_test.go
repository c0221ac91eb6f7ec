package engine_test

import (
	"io"

	"tracecheck/ingest"
	"tracecheck/internal/engine"

	"fmt"
	"strings"
	"testing"
)

// recordOf scans lines a second apart. One that begins with + continues the line above.
func recordOf(t *testing.T, lines ...string) *engine.Record {
	t.Helper()
	var text strings.Builder
	for i, line := range lines {
		if rest, continues := strings.CutPrefix(line, "+"); continues {
			text.WriteString(rest + "\n")
		} else {
			fmt.Fprintf(&text, "[2026.03.01-10.00.%02d:000][%3d]%s\n", i, i, line)
		}
	}
	log := ingest.Log{Open: func() (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(text.String())), nil }}
	summary, err := log.Scan(t.Context(), "", nil)
	if err != nil {
		t.Fatal(err)
	}
	return &summary.Record
}

func TestCrashLinesAreToldFromTalk(t *testing.T) {
	for line, isCrash := range map[string]bool{
		"LogWindows: Error: appError called: Assertion failed: Hook [File:Crane.cpp] [Line: 4]": true,
		"LogYard: Fatal: No crane": true,
		"LogCore: Error: Unhandled Exception: SIGSEGV: invalid attempt to read memory":                 true,
		"LogMemory: Warning: Ran out of memory allocating 4096 bytes with alignment 0":                 true,
		"LogVulkanRHI: Error: Result failed, VkResult=-4 with error VK_ERROR_DEVICE_LOST":              true,
		"LogWindows: FPlatformMisc::RequestExitWithStatus(1, 3, LaunchWindowsStartup.Handler)":         true,
		"+./Server.sh: line 5:    31 Segmentation fault      (core dumped) ./Server":                   true,
		"+server-1  | Signal 11 caught.":                                                               true,
		"LogWindows: FPlatformMisc::RequestExitWithStatus(1, 0, FEngineLoop::Tick)":                    false,
		"LogFunctionalTest: Error: Assertion failed: 'the crate is up' for context 'BP_Crane_C_0'":     false,
		"+Assertion failed: 'the crate is up' for context 'BP_Crane_C_0'":                              false,
		"LogYard: Error: Fatal error: the player fell":                                                 false,
		"LogYard: Error: The last run ended in Assertion failed: Hook [File:Crane.cpp]":                false,
		"LogD3D12RHI: Display: DXGI_ERROR_DEVICE_HUNG will be reported":                                false,
		"LogD3D12RHI: Error: GPU crash debugging is not supported":                                     false,
		"LogPython: Error: Unhandled Exception: KeyError":                                              false,
		"LogCore: Warning: Stall detected on the game thread":                                          false,
		"LogRendererCore: Error: GameThread timed out waiting for RenderThread after 60.00 secs":       true,
		"LogRendererCore: Error: Rendering thread exception:":                                          true,
		"LogThreadingWindows: Error: Runnable thread Crane Worker crashed.":                            true,
		"LogD3D11RHI: Error: Making a buffer failed with error E_OUTOFMEMORY":                          true,
		"LogYard: Error: GameThread timed out waiting for RenderThread in the last run":                false,
		"LogAutomationController: Error: Assertion failed: Hook is up [File:Crane.cpp] [Line: 4]":      false,
		"+Fatal error: means that the save is bad":                                                     false,
		"+Assertion failed: see the manual":                                                            false,
		"+Signal 15 caught.":                                                                           false,
		"+Segmentation faults are reported to the team":                                                false,
		"LogCore: Display: Setting the hang timeout; Hang detected on any thread will end the process": false,
	} {
		if got := recordOf(t, "LogYard: Loading", line).Crashes(); (len(got) == 1) != isCrash {
			t.Errorf("%s gives %+v", line, got)
		}
	}
}

func TestOneCrashIsItsMostTellingLine(t *testing.T) {
	const cause = "Assertion failed: Hook [File:Crane.cpp] [Line: 4]"
	got := recordOf(t, "+Signal 11 caught.", "LogCore: Error: appError called: "+cause, "LogCore: Error: === Critical error: ===",
		"LogCore: Error: "+cause, "LogExit: Executing StaticShutdownAfterError").Crashes()
	if len(got) != 1 || got[0].Text != cause || got[0].Line != 2 {
		t.Errorf("got %+v", got)
	}
}

func TestAProcessThatGoesOnOnlyTalkedOfACrash(t *testing.T) {
	const assert, exit = "Assertion failed: Hook [File:Crane.cpp] [Line: 4]", "LogExit: Exiting."
	for name, c := range map[string]struct {
		lines   []string
		crashes int
	}{
		"below a game's line, before an exit":    {[]string{world, "+" + assert, exit}, 0},
		"as a game's error, in a whole play":     {[]string{start, "LogYard: Error: " + assert, end}, 0},
		"in a test that finishes":                {[]string{world, "+" + assert, "LogAutomationController: Test Completed."}, 0},
		"as the last line":                       {[]string{world, "+" + assert}, 1},
		"before the exit that a crash asks for":  {[]string{world, "+" + assert, "LogCore: Engine exit requested", "Log file closed"}, 1},
		"with a signal after it":                 {[]string{world, "+" + assert, "+Signal 11 caught.", exit}, 1},
		"with a signal before it":                {[]string{world, "+Signal 11 caught.", "+" + assert, exit}, 1},
		"before a restart that ends in order":    {[]string{world, "+" + assert, world, exit}, 1},
		"from the engine's core, before an exit": {[]string{world, "LogCore: Error: " + assert, exit}, 1},
	} {
		if got := recordOf(t, c.lines...).Crashes(); len(got) != c.crashes {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}
