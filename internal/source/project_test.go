package source

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/unicode"

	"tracecheck/grammar"
	"tracecheck/rules"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// write saves files under a folder. An empty text removes the file.
func write(t testing.TB, dir string, files map[string]string) {
	t.Helper()
	for name, text := range files {
		path := filepath.Join(dir, name)
		if must(t, os.MkdirAll(filepath.Dir(path), 0o777)); text == "" {
			must(t, os.Remove(path))
		} else {
			must(t, os.WriteFile(path, []byte(text), 0o666))
		}
	}
}

func projectOf(t testing.TB, files map[string]string) *Project {
	t.Helper()
	dir := t.TempDir()
	write(t, dir, files)
	write(t, dir, map[string]string{"Game.uproject": "{}"})
	finder, err := NewFinder(nil, "")
	must(t, err)
	return finder.For(filepath.Join(dir, "Saved", "Logs", "Game.log"))
}

func cp949(text string) string {
	encoded, _ := korean.EUCKR.NewEncoder().String(text)
	return encoded
}

func utf16(text string) string {
	encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	return encoded
}

func spell(places []rules.Place) string {
	var words []string
	for _, p := range places {
		words = append(words, fmt.Sprintf("%s:%d", filepath.Base(p.File), p.Line))
	}
	return strings.Join(words, " ")
}

var game = map[string]string{
	"Source/Game/Log.h": `#define SAY(Format, ...) UE_LOG(Game, Log, TEXT("%s(%d) %s"), ANSI_TO_TCHAR(__FUNCTION__), __LINE__, *FString::Printf(Format, ##__VA_ARGS__))`,
	"Source/Game/Hero.cpp": `void AHero::Hit() {
	UE_LOG(LogTemp, Log, TEXT("Hit %s"), *A);
	UE_LOG(LogTemp, Log, TEXT("Hit %s for %d"), *A, N);
	UE_LOG(LogTemp, Log, TEXT("%s"), *A);
	UE_LOG(LogTemp, Log, TEXT("%s: %s"), *A, *B);
	UE_LOG(LogTemp, Log, TEXT("Twin"));
	UE_LOG(LogTemp, Log, TEXT("Twin"));
	UE_LOG(LogTemp, Warning, TEXT("Loud"));
	UE_LOG(LogTemp, Log, TEXT("Loud"));
	UE_LOG(LogTemp, Log, TEXT("Speed %.1f"), V);
	UE_LOG(LogTemp, Log, TEXT("Speed %f"), V);
	UE_LOG(LogTemp, Log, TEXT("Error: no mesh: %s\nsecond line"), *A);
	UE_LOG(LogTemp, Log, TEXT("  Owner is %s "), *A);
	UE_LOG(LogTemp, Log, TEXT("%5d|%d"), A, B);
	SAY(TEXT("Begin"));
	SAY(TEXT("Begin"));
}
void AHero::Aim() {
	SAY(TEXT("Begin"));
}`,
	"Source/Game/Villain.cpp":               "void AVillain::Aim() {\n SAY(TEXT(\"Begin\")); }",
	"Source/Game/Saved/Old.cpp":             cp949("void F() { UE_LOG(LogTemp, Log, TEXT(\"[벽막힘] 제거 속도 %d\"), N); }\r\n"),
	"Source/Game/Wide.cpp":                  utf16("\r\nvoid G() { UE_LOG(LogTemp, Log, TEXT(\"넓은 글자\")); }\r\n"),
	"Source/Game/Broken.cpp":                "void H() { /*",
	"Plugins/A/Doors/Doors.uplugin":         "{}",
	"Plugins/A/Doors/Source/Doors/Hero.cpp": "\uFEFFvoid Open() { UE_LOG(LogDoor, Log, TEXT(\"Open\")); }\n",
	"Plugins/A/Doors/Intermediate/Copy.cpp": `void Open() { UE_LOG(LogDoor, Log, TEXT("Open")); }`,
}

var lineCases = map[string]string{
	"LogTemp: Hit Rock":                                   "Hero.cpp:2",
	"LogTemp: Hit Rock for -3":                            "Hero.cpp:3",
	"LogTemp: Hit Rock for ever":                          "Hero.cpp:2",
	"LogTemp: Verbose: Hit a for b for 3":                 "Hero.cpp:3",
	"LogNet: Hit Rock":                                    "",
	"LogTemp: Loaded TP: Windows":                         "",
	"LogTemp: Twin":                                       "Hero.cpp:6 Hero.cpp:7",
	"LogTemp: Twins":                                      "",
	"LogTemp: Warning: Loud":                              "Hero.cpp:8",
	"LogTemp: Verbose: Loud":                              "Hero.cpp:8 Hero.cpp:9",
	"LogTemp: Speed 1.5":                                  "Hero.cpp:10",
	"LogTemp: Speed -1.500000":                            "Hero.cpp:11",
	"LogTemp: Speed -nan(ind)":                            "Hero.cpp:10 Hero.cpp:11",
	"LogTemp: Error: no mesh: Rock":                       "Hero.cpp:12",
	"LogTemp:   Owner is  ":                               "Hero.cpp:13",
	"LogTemp:    12|3":                                    "Hero.cpp:14",
	"Game: AHero::Hit(16) Begin":                          "Hero.cpp:16",
	"Game: AHero::Hit(99) Begin":                          "Hero.cpp:15 Hero.cpp:16",
	"Game: AHero::Aim(99) Begin":                          "Hero.cpp:19",
	"Game: AOther::Aim(19) Begin":                         "",
	"Game: Aim(2) Begin":                                  "Villain.cpp:2",
	"Game: AHero::Aim::<lambda_1>::operator ()(19) Begin": "Hero.cpp:19",
	"LogTemp: [벽막힘] 제거 속도 3":                              "Old.cpp:1",
	"LogTemp: [\uFFFD\uFFFD] ?? \uFFFDӵ\uFFFD 3":          "Old.cpp:1",
	"LogTemp: [바닥] 다른 글자 3":                               "",
	"LogTemp: 넓은 글자":                                      "Wide.cpp:2",
	"LogDoor: Open":                                       "Hero.cpp:1",
	`LogOutputDevice: Error: Ensure condition failed: A [File:D:\a\Source\Game\Hero.cpp] [Line: 19] `: "Hero.cpp:19",
}

func TestLinesFindTheirStatements(t *testing.T) {
	p := projectOf(t, game)
	for line, want := range lineCases {
		prefix := grammar.ReadPrefix(line)
		if got := spell(p.Places(prefix.Category, prefix.Verbosity, prefix.Message)); got != want {
			t.Errorf("%s: got %q, want %q", line, got, want)
		}
	}
	if problems := p.Problems(); len(problems) != 1 || !strings.Contains(problems[0].Error(), "Source/Game/Broken.cpp is left out of the source: line 1") {
		t.Errorf("problems: %v", problems)
	}
}

func TestFramesFindTheirFiles(t *testing.T) {
	p := projectOf(t, game)
	for frame, want := range map[rules.Frame]string{
		{Function: "AHero::Aim()", File: `C:\Users\a\Game\SOURCE\Game\Hero.cpp`, Line: 19}: "Source/Game/Hero.cpp:19 AHero::Aim",
		{Function: "AHero::Aim", File: `C:\Game\Source\Game\Hero.cpp`, Line: 5}:            "Source/Game/Hero.cpp:18 AHero::Aim", // it has moved since
		{Function: "AHero::Aim"}: "Source/Game/Hero.cpp:18 AHero::Aim",
		{Function: "`AHero::Hit'::`2'::<lambda_1>::operator()()", File: "Hero.cpp", Line: 3}: "Source/Game/Hero.cpp:3 AHero::Hit",
		{Function: "Open", File: "/home/a/Plugins/Doors/Source/Doors/Hero.cpp", Line: 1}:     "Plugins/A/Doors/Source/Doors/Hero.cpp:1 Open",
		{Function: "AHero::Aim", File: `D:\build\Engine\Source\Runtime\Hero.cpp`, Line: 19}:  "",
		{Function: "UEngine::Tick", File: "Hero.cpp", Line: 3}:                               "",
		{Function: "UWorld::Open"}:                        "",
		{File: `C:\Game\Source\Game\Hero.cpp`, Line: 999}: "",
		{Function: "UnknownFunction"}:                     "",
	} {
		got := ""
		if place := p.Frame(frame); place != nil {
			got = fmt.Sprintf("%s:%d %s", place.File, place.Line, place.Function)
		}
		if got != want {
			t.Errorf("%+v: got %q, want %q", frame, got, want)
		}
	}
}

func TestAnExcerptIsDecoded(t *testing.T) {
	place := projectOf(t, game).Places("LogTemp", "", "넓은 글자")[0]
	if got, want := Excerpt(place, 3), []Line{{1, ""}, {2, `void G() { UE_LOG(LogTemp, Log, TEXT("넓은 글자")); }`}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestFilesAreNamedFromTheProjectHoweverItIsGiven(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, map[string]string{"Source/Game/A.cpp": "int A;", "Docs/notes.txt": "a"})
	_ = os.Symlink(filepath.Join(dir, "Source"), filepath.Join(dir, "Source", "Game", "Loop")) // Windows may refuse
	t.Chdir(dir)
	for _, dirs := range [][]string{{"."}, {"Source"}, {`Source\Game`}, {"Source", "Source/Game/"}} {
		finder, err := NewFinder(dirs, "")
		must(t, err)
		if files := finder.For("").Files; len(files) != 1 || files[0].Name != "Source/Game/A.cpp" {
			t.Errorf("%q: %+v", dirs, files)
		}
	}
	for _, bad := range []string{"Sauce", "Docs", ""} {
		if _, err := NewFinder([]string{bad}, ""); err == nil {
			t.Errorf("%q is taken", bad)
		}
	}
}

func FuzzMatch(f *testing.F) {
	p := projectOf(f, game)
	for line := range lineCases {
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, line string) {
		prefix := grammar.ReadPrefix(line)
		found, x := p.Match(prefix.Category, prefix.Verbosity, prefix.Message), p.matcher.byCategory[prefix.Category]
		fits := func(p *pattern) bool { _, ok := p.fits(strings.TrimSpace(prefix.Message)); return ok }
		if x != nil && slices.ContainsFunc(x.patterns, fits) != (found != nil) {
			t.Errorf("the index gives %v, unlike a search of every pattern", found)
		}
		p.Frame(rules.Frame{Function: line, File: line, Line: 1})
	})
}

// BenchmarkLoad reads 5,000 files of 50 MB in all, half of them headers, with 50,000 statements.
func BenchmarkLoad(b *testing.B) {
	dir, files, size := b.TempDir(), map[string]string{"Source/Log.h": game["Source/Game/Log.h"]}, 0
	for i := range 5000 {
		text := "#include \"Log.h\"\n#define LIMIT 4\n"
		for f := range 10 {
			text += fmt.Sprintf("// Moves the thing.\nvoid AThing%d::Step%d(float DeltaTime)\n{\n\tSAY(TEXT(\"Thing %[1]d took step %d at %%.1f\"), Speed);\n%s}\n", i, f,
				strings.Repeat("\tif (Owner->GetVelocity().Size() > Limits[Index] * 0.5f) { Speed += DeltaTime; } // faster\n", 10))
		}
		files[fmt.Sprintf("Source/M%d/Thing%d.%s", i/100, i, [...]string{"h", "cpp"}[i%2])], size = text, size+len(text)
	}
	write(b, dir, files)
	b.SetBytes(int64(size))
	for b.Loop() {
		finder, err := NewFinder([]string{dir}, "")
		must(b, err)
		if p := finder.For(""); len(p.Statements) != 50_000 || len(p.Match("Game", "", "AThing7::Step3(1) Thing 7 took step 3 at 1.5")) != 1 {
			b.Fatal("statements are missing")
		}
	}
}
