package screen

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"tracecheck/internal/judge"
	cppsource "tracecheck/internal/source"
	"tracecheck/tui/internal/source"
)

const (
	doorSource = `void ADoor::Swing()
{
	Hinge->Turn(Angle);
	UE_LOG(LogTemp, Log, TEXT("[Door] angle %d"), Angle);
	UE_LOG(LogTemp, Log, TEXT("Creaked loudly"));
}
void ADoor::Tick()
{
	UE_LOG(LogTemp, Log, TEXT("Creaked loudly"));
	Swing(); // ` + "\x1b[2J" + `
}
`
	worldUp = "LogWorld: Bringing World /Game/UEDPIE_0_House.House up for play (max tick rate 60) at 2026.01.01-21.00.00\n"
	endPlay = "LogPlayLevel: Display: Shutting down PIE online subsystems\n"
	crash   = `LogWindows: Error: === Critical error: ===
LogWindows: Error: Unhandled Exception: EXCEPTION_ACCESS_VIOLATION reading address 0x0000000000000000
LogWindows: Error: [Callstack] 0x00007ffb1c2d3e4f UnrealEditor-House.dll!ADoor::Swing() [D:\House\Source\House\Door.cpp:3]
LogWindows: Error: [Callstack] 0x00007ffb1c2d3e50 UnrealEditor-House.dll!ADoor::Tick() [D:\House\Source\House\Door.cpp:10]
`
)

// stamped gives each line a second of its own, from noon.
func stamped(log string) string {
	var text strings.Builder
	at := time.Date(2026, 1, 1, 12, 0, 0, 0, time.UTC)
	for line := range strings.Lines(log) {
		text.WriteString(at.Format("[2006.01.02-15.04.05:000][  1]") + line)
		at = at.Add(time.Second)
	}
	return text.String()
}

// openWithSource returns the path of the source file too.
func openWithSource(t *testing.T, settings judge.Settings, log string) (*user, string) {
	file := filepath.Join(t.TempDir(), "Source", "House", "Door.cpp")
	must(t, os.MkdirAll(filepath.Dir(file), 0o700))
	must(t, os.WriteFile(file, []byte(doorSource), 0o600))
	var err error
	settings.Source, err = cppsource.NewFinder([]string{filepath.Dir(filepath.Dir(file))}, "")
	must(t, err)
	return sit(t, &source.Source{Args: []string{save(t, "a.log", stamped(log))}, Settings: settings}), file
}

func TestWithNoFlagsTheEnginesFaultsShow(t *testing.T) {
	log := startPlay + worldUp + "LogScript: Warning: Accessed None trying to read property Rope\n" + endPlay +
		startPlay + "LogTemp: all is well\n" + endPlay + startPlay + crash
	u := open(t, save(t, "a.log", stamped(log)))
	u.sees("No pack applies", "connection: 2", "#3", "FAIL", "#2", "no fault", "#1 21:00:00", "FAIL").isOn("#3").seesNo("UNTESTED")
	u.sees("ACCESS_VIOLATION", "the stack", "ADoor::Swing", "Door.cpp:3", "ADoor::Tick")
	u.press("Enter").seesNo("UNTESTED").press("Enter").sees("the stack", "ADoor::Swing").seesNo("┤").seesNo("┴")
	u.press("i").sees("This file is not at hand").press("Esc Esc Esc e").isOn("#1")
	u.press("Enter Enter").isOn("✗ 3 21:00:02.00").press("Enter").isOn("✗ 3 21:00:02.00")
	u.press("Esc Esc Esc k Enter").isOn("21:00:04.00") // a session with no fault has no rules to list
}

func TestAFindingLeadsToItsStatementAndACrashToItsCalls(t *testing.T) {
	u, _ := openWithSource(t, withRules(save(t, "door.yaml", door)), startPlay+"LogTemp: [Door] angle 4\nLogTemp: Creaked loudly\n"+crash)
	statement := []string{"Door.cpp:4", "ADoor::Swing", "3 Hinge->Turn", "→ 4 UE_LOG"}
	if u.sees("crash: ").press("Enter Enter").sees(statement[:2]...).sees("Hinge->Turn", "→"); strings.Contains(u.app.View().Content, "\x1b[2J") {
		t.Error("a source file's escape sequence reaches the terminal")
	}
	u.press("d").sees(statement...).press("Esc Enter j i").sees("one of these statements", "Door.cpp:5", "Door.cpp:9")
	u.press("Esc e d").sees("the stack").isOn("ADoor::Swing").press("j").sees("→10 Swing();")
	for _, size := range [][2]int{{minWidth, minHeight}, {200, 50}} {
		u.resize(size[0], size[1]).fits(size[0], size[1])
	}
}

func TestAKeyOpensTheEditor(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the editor here is a shell script")
	}
	program := save(t, "code", "#!/bin/sh\necho \"$@\" > \"$0.args\"\n")
	must(t, os.Chmod(program, 0o700))
	t.Setenv("VISUAL", program)
	u, file := openWithSource(t, withRules(save(t, "door.yaml", door)), startPlay+"LogTemp: [Door] angle 4\n")
	u.press("i").sees("opened", "Door.cpp:4")
	if got, err := os.ReadFile(program + ".args"); err != nil || string(got) != "--goto "+file+":4\n" {
		t.Errorf("the editor was given %q; %v", got, err)
	}
}

func TestAKilledPlayStopsRunning(t *testing.T) {
	g := follow(t, "Log file open, 01/01/26 12:00:00\n"+stamped(startPlay+"LogTemp: [Door] angle 40\n"))
	g.isOn("● running")
	g.app.source.Clock = &freeClock{time.Now().Add(2 * source.Silence)}
	g.wait().seesNo("● running").sees("Nothing was written for over 15 s")
	g.prints("LogTemp: awake\n").isOn("● running")
}
