package ingest

import (
	"archive/zip"
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

// healthOf scans lines a second apart. One that begins with + continues the line above.
func healthOf(t *testing.T, lines ...string) Health {
	t.Helper()
	var text strings.Builder
	for i, line := range lines {
		if rest, continues := strings.CutPrefix(line, "+"); continues {
			text.WriteString(rest + "\n")
		} else {
			fmt.Fprintf(&text, "[2026.03.01-10.00.%02d:000][%3d]%s\n", i, i, line)
		}
	}
	summary, err := Scan(t.Context(), strings.NewReader(text.String()), "", nil)
	if err != nil {
		t.Fatal(err)
	}
	return summary.Health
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
		if got := healthOf(t, "LogYard: Loading", line).Crashes; (len(got) == 1) != isCrash {
			t.Errorf("%s gives %+v", line, got)
		}
	}
}

func TestOneCrashIsItsMostTellingLine(t *testing.T) {
	const cause = "Assertion failed: Hook [File:Crane.cpp] [Line: 4]"
	got := healthOf(t, "+Signal 11 caught.", "LogCore: Error: appError called: "+cause, "LogCore: Error: === Critical error: ===",
		"LogCore: Error: "+cause, "LogExit: Executing StaticShutdownAfterError").Crashes
	if len(got) != 1 || got[0].Text != cause || got[0].Line != 2 {
		t.Errorf("got %+v", got)
	}
}

func TestAProcessThatGoesOnOnlyTalkedOfACrash(t *testing.T) {
	const (
		world  = "LogWorld: Bringing World /Game/Yard.Yard up for play"
		start  = "LogPlayLevel: Creating play world package: /Game/UEDPIE_0_Yard"
		end    = "LogPlayLevel: Display: Shutting down PIE online subsystems"
		assert = "Assertion failed: Hook [File:Crane.cpp] [Line: 4]"
		exit   = "LogExit: Exiting."
	)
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
		if got := healthOf(t, c.lines...).Crashes; len(got) != c.crashes {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestWhatNeverEnds(t *testing.T) {
	const (
		start    = "LogPlayLevel: Creating play world package: /Game/UEDPIE_0_Yard"
		end      = "LogPlayLevel: Display: Shutting down PIE online subsystems"
		tearDown = "LogWorld: BeginTearingDown for /Game/UEDPIE_0_Yard"
		client   = "LogWorld: Bringing World /Game/UEDPIE_1_Yard.Yard up for play"
		world    = "LogWorld: Bringing World /Game/Yard.Yard up for play"
		exit     = "LogCore: Engine exit requested (reason: Win RequestExit)"
		later    = "LogSlate: Window closed"
		test     = "LogAutomationController: Display: Test Started. Name={Opens} Path={Yard.Opens}"
		done     = "LogAutomationController: Display: Test Completed. Result={Success}"
		found    = "LogAutomationCommandLine: Display: Found 2 automation tests based on 'Yard'"
	)
	for name, c := range map[string]struct {
		lines   []string
		unended int
	}{
		"an editor that is open between plays":     {[]string{start, end, later}, 0},
		"a second play that is cut off":            {[]string{start, end, start, later}, 1},
		"an editor that prints no end, but exits":  {[]string{start, exit}, 0},
		"one that prints no end, but goes on":      {[]string{start, tearDown, later}, 0},
		"a play that stops as it is torn down":     {[]string{start, tearDown}, 1},
		"the same, in an editor that prints ends":  {[]string{start, end, start, tearDown, later}, 1},
		"a play that stops in a travel":            {[]string{start, "LogLoad: LoadMap: /Game/Dock", tearDown, later}, 1},
		"a play of which one world is left":        {[]string{start, client, tearDown, later}, 1},
		"a game whose own text is that of an exit": {[]string{world, later, "+Exiting.", "+Engine exit requested", "Exiting. the crane"}, 1},
		"a cut run of tests before a whole one":    {[]string{found, done, found, done, done}, 1},
		"a run that a game's own text completes":   {[]string{found, done, later, "+Test Completed."}, 1},
		"a list of tests before a whole run":       {[]string{"LogAutomationCommandLine: Found 9 Automation Tests", found, done, done}, 0},
		"a game that exits":                        {[]string{world, exit}, 0},
		"a game that is forced to exit in error":   {[]string{world, "LogWindows: FPlatformMisc::RequestExitWithStatus(1, 1)", exit}, 1},
		"a cut run with a whole one appended":      {[]string{world, "+Log file open, 03/01/26 10:00:00", world, exit}, 1},
		"a test that is cut off by an exit":        {[]string{test, exit}, 1},
		"a test that another follows with no end":  {[]string{test, test, done}, 1},
		"tests that finished in an editor":         {[]string{test, done, later}, 0},
		"a play that a crash is known to have cut": {[]string{start, "LogWindows: Error: === Critical error: ==="}, 0},
	} {
		if got := healthOf(t, c.lines...).Unended; len(got) != c.unended {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestAZipOfCrashFolders(t *testing.T) {
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(
		`<?xml encoding="UTF-8"?><CrashType>Assert</CrashType><ErrorMessage>문` + "\x01" + `</ErrorMessage>`)
	if err != nil {
		t.Fatal(err)
	}
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, file := range [][2]string{
		{"1/Game.log", "LogTemp: a\n"}, {"1/" + reportName, wide}, {"1/Slate.txt", "widgets\n"},
		{"2/" + reportName, "<CrashType>Stall</CrashType>"}, {"paste.txt", "LogTemp: b\n"},
	} {
		w, _ := archive.Create(file[0]) // a buffer takes any write
		_, _ = w.Write([]byte(file[1]))
	}
	_ = archive.Close()
	found := Find([]string{"-"}, &packed)
	defer found.Close()
	var got []string
	for _, log := range found.Logs {
		got = append(got, fmt.Sprint(log.Name, " ", log.CrashReport))
	}
	if want := []string{"-/1/Game.log &{Assert 문\x01 []}", "-/2/" + reportName + " &{Stall Stall []}", "-/paste.txt <nil>"}; !slices.Equal(got, want) {
		t.Errorf("got %q, with the errors %v", got, found.Errors)
	}
}

func FuzzCrashReport(f *testing.F) {
	f.Add("<CrashType>Crash</CrashType><ErrorMessage>a: b</ErrorMessage><CallStack>Game!Open() [D:\\Door.cpp:4]\nntdll</CallStack>")
	f.Fuzz(func(t *testing.T, xml string) {
		report := parseReport(strings.ToValidUTF8(xml, ""))
		if again := reportOfNote(strings.TrimPrefix(report.Note(), reportNote)); fmt.Sprint(again) != fmt.Sprint(report) {
			t.Errorf("%+v comes back from its note as %+v", report, again)
		}
	})
}
