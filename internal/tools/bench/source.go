package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// project writes a game of so many files, each of 10 kB and with ten log statements, and returns its folder.
func (b *bench) project(files int) string {
	name := fmt.Sprint("project-", files)
	body := strings.Repeat("\tif (Owner->GetVelocity().Size() > Limits[Index] * 0.5f) { Speed += DeltaTime; } // faster\n", 10)
	for i := range files {
		var text strings.Builder
		for step := range 10 {
			fmt.Fprintf(&text, "void AThing%d::Step%d(float DeltaTime)\n{\n\tUE_LOG(LogTemp, Log, TEXT(\"Thing %[1]d took step %d at %%.1f\"), Speed);\n%s}\n", i, step, body)
		}
		b.write(fmt.Sprintf("%s/Source/M%d/Thing%d.cpp", name, i/100, i), text.String())
	}
	return filepath.Join(b.dir, name)
}

// source times reading a large project, and then matching each line of a large log with --changed.
func (b *bench) source() {
	read := b.tracecheck("coverage", "--source", b.project(5000), b.usualLog(0)).called("`coverage`, 5,000 source files of 50 MB")
	b.target("5,000 source files, s", b.measure(b.runs, read)[0].wall, 2)

	// One new statement prints a line that the mixed log has, so the log has to be searched for it.
	dir := b.project(200)
	changed := filepath.Join(dir, "Source", "Height.cpp")
	check(os.RemoveAll(changed))
	git := []string{"git", "-C", dir, "-c", "user.name=bench", "-c", "user.email=bench@example.com", "-c", "commit.gpgsign=false"}
	for _, args := range [][]string{{"init"}, {"add", "."}, {"commit", "--allow-empty", "-m", "Start"}} {
		command{args: append(git, args...)}.run(b.dir)
	}
	check(os.WriteFile(changed, []byte(`void Report() { UE_LOG(LogCarry, Log, TEXT("[높이] N=%d 미달=%d 기움=%d° 목표=%d 적용=%d 중심Z=%d (허용 95~180)"), A, B, C, D, E, F); }`), 0o666))
	check(os.Chtimes(changed, logsBegin.AddDate(0, 0, -1), logsBegin.AddDate(0, 0, -1)))
	results := b.measure(b.runs, b.check(b.mixedLog()).called("mixed: `check`, no source"),
		b.check(b.mixedLog(), "--source", dir, "--changed", "HEAD").called("mixed: `check --changed`, 2,000 statements"))
	b.target("`check --changed` ÷ `check`", results[1].wall/results[0].wall, 1.2)
}
