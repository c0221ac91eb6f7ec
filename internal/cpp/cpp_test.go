package cpp

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

const header = `
#define CALLINFO (FString(__FUNCTION__) + TEXT("(") + FString::FromInt(__LINE__) + TEXT(")"))
#define HERE(Verbosity) UE_LOG(Game, Verbosity, TEXT("%s"), *CALLINFO)
#define SAY(Verbosity, Format, ...) \
	UE_LOG(Game, Verbosity, TEXT("%s %s"), *CALLINFO, *FString::Printf(Format, ##__VA_ARGS__))
#define DEMAND(Expr, ...) { if (!(Expr)) { SAY(Error, TEXT("failed: %s"), TEXT("'" #Expr "'")); return __VA_ARGS__; } }
#define SIDE (IsClient() ? *FString::Printf(TEXT("CLIENT%d"), Id) : TEXT("SERVER"))
#define NET(Name, Format, ...) UE_LOG(Log##Name, Log, TEXT("[%s] ") TEXT(Format), SIDE __VA_OPT__(,) __VA_ARGS__)
#define SCREEN(Text) GEngine->AddOnScreenDebugMessage(-1, 1.f, FColor::Red, Text)
#define ALIAS SAY
#define LOOP(x) LOOP(x) UE_LOG(Game, Log, TEXT("loop"))
#define TAG "[Door] "
#if WITH_EDITOR
#define TWO(Format) UE_LOG(Game, Log, TEXT("editor ") Format)
#else
#define TWO(Format) UE_LOG(Game, Log, Format)
#endif
`

func parse(text string) (*File, error) {
	p := &Parser{Digests: true}
	p.Macros = NewMacros(p.Defines(header))
	return p.Parse(text)
}

func describe(s Statement) string {
	var forms []string
	for _, form := range s.Forms {
		text := form.Category + " " + form.Verbosity + ": "
		for _, p := range form.Pieces {
			text += [...]string{p.Text, "<text>", "<int>", fmt.Sprintf("<real %d>", p.Decimals), "<function>", "<line>"}[p.Kind]
		}
		forms = append(forms, text)
	}
	return strings.Join(forms, " OR ")
}

var statementCases = map[string]string{
	`UE_LOG(LogTemp, Warning, TEXT("Hit %s for %d"), *Name, F(a, b));`:                            "LogTemp Warning: Hit <text> for <int>",
	`UE_CLOG(a > F(b, c), Game, Error, TEXT("a" "b") TEXT(" 100%%"));`:                            "Game Error: ab 100%",
	`UE_LOGF(Game, Log, "%ls %hs %lld %I64d %zu %p %c", a, b, c, d, e, f, g);`:                    "Game Log: <text> <text> <int> <int> <int> <text> <text>",
	`UE_LOG(Game, Log, TEXT("%f %+.1f %5.0f %g %*.*f %s"), a, b, c, d, 5, 2, e, "x");`:            "Game Log: <real 6> <real 1> <real 0> <real -1> <real -1> x",
	`UE_LOGFMT(Game, Log, "Hit {Name} {{{N}}}", ("Name", a), ("N", b));`:                          "Game Log: Hit <text> {<text>}",
	`UE_CLOGFMT(b, Game, Log, "{0} ran", __FUNCTION__);`:                                          "Game Log: <function> ran",
	`UE_VLOG_UELOG(this, Game, Verbose, TEXT("\uBCBD \"q\" \x41\101\t"));`:                        "Game Verbose: 벽 \"q\" AA\t",
	`UE_LOG(Game, Log, TEXT(R"x(a\n")b)x"));`:                                                     `Game Log: a\n")b`,
	`UE_LOG(Game, Log, L"id %" INT64_FMT, 1'000);`:                                                "Game Log: id <int>",
	`UE_LOG(Game, Log, TEXT("%s"), *FString::Printf(TEXT("n=%d"), n));`:                           "Game Log: n=<int>",
	`UE_LOG(Game, Log, TEXT("%s!"), b ? TEXT("y") + A : TEXT("n"));`:                              "Game Log: <text>!",
	`UE_LOG(Game, Log, TEXT(TAG "open"));`:                                                        "Game Log: [Door] open",
	`HERE(Warning);`:                                                                              "Game Warning: <function>(<line>)",
	`SAY(Log, TEXT("HP %f, %d"), Hp, N);`:                                                         "Game Log: <function>(<line>) HP <real 6>, <int>",
	`ALIAS(Log, TEXT("by another name"));`:                                                        "Game Log: <function>(<line>) by another name",
	`DEMAND(Mesh != nullptr, false);`:                                                             "Game Error: <function>(<line>) failed: 'Mesh != nullptr'",
	`NET(Door, "opened %d", N);`:                                                                  "LogDoor Log: [<text>] opened <int>",
	`TWO(TEXT("go"));`:                                                                            "Game Log: editor go OR Game Log: go",
	`LOOP(1);`:                                                                                    "Game Log: loop",
	"\n#define SAY(x) UE_LOG(Own, Log, x)\nSAY(TEXT(\"mine\"));":                                  "Own Log: mine",
	`SCREEN(TEXT("a")); UE_VLOG(this, Game, Log, TEXT("b"));`:                                     "",
	`/* UE_LOG(Game, Log, TEXT("a")); */ F("UE_LOG(Game, Log, TEXT(\"b\"))", '"');`:               "",
	"// spliced \\\nUE_LOG(Game, Log, TEXT(\"a\"));":                                              "",
	"\n#if 0\ndon't {\n#if A\nHERE(Log);\n#else\nHERE(Log);\n#endif\n#else\nHERE(Error);\n#endif": "Game Error: <function>(<line>)",
}

func TestStatements(t *testing.T) {
	for code, want := range statementCases {
		f, err := parse("void A::F()\n{\n" + code + "\n}\n")
		if err != nil {
			t.Errorf("%s: %v", code, err)
			continue
		}
		var got []string
		for _, s := range f.Statements {
			if got = append(got, describe(s)); s.Function != "A::F" {
				t.Errorf("%s is in %q", code, s.Function)
			}
		}
		if strings.Join(got, "; ") != want {
			t.Errorf("%s\n got %q\nwant %q", code, got, want)
		}
	}
}

var functionCases = map[string]string{
	`template <int N, bool = (N < 2)> void F() { } void G() { H(); }`:                               "F G",
	`A::A(int x) : B(1), C{2}, D<int>{3} { } A::~A() { }`:                                           "A::A A::~A",
	`namespace N::M { namespace { static int F() noexcept(true) { } } } extern "C" { int G() { } }`: "N::M::F G",
	`UCLASS(Meta=(A="b")) class GAME_API AHero final : public TBase<decltype(x)> { GENERATED_BODY() public: UFUNCTION(A) void Jump() const override { } struct FIn { int Get() { } }; };`: "AHero::Jump AHero::FIn::Get",
	`template <class T, int N = 3> TFunction<void(T)> TBox<T, N>::Make(FOptions O = {}) { }`:                                                                                              "TBox::Make",
	`bool A::operator==(const A& B) const { } void A::operator()(int x) { }`:                                                                                                              "A::operator== A::operator()",
	`IMPLEMENT_SIMPLE_AUTOMATION_TEST(FT, "A.B", 1) bool FT::RunTest(const FString& P) { }`:                                                                                               "FT::RunTest",
	`static FAutoConsoleCommand Cmd(TEXT("a"), CreateLambda([]() { Go(); })); auto L = [] { Go(); };`:                                                                                     "Cmd L",
	`enum class E : uint8 { A, B }; int T[] = {1, 2}; FVector V{1, 2}; class FOwner* Get() { }`:                                                                                           "Get",
	`auto F() -> TArray<int> { auto L = [] { }; } TEST_CASE("a") { }`:                                                                                                                     "F TEST_CASE",
	"void F() {\n#if A\nif (a) {\n#else\nif (b) {\n#endif\n} }\nvoid G() { }":                                                                                                             "F G",
}

func TestFunctions(t *testing.T) {
	for code, want := range functionCases {
		f, err := parse(code)
		if err != nil {
			t.Errorf("%s: %v", code, err)
			continue
		}
		var got []string
		for _, function := range f.Functions {
			got = append(got, function.Name)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s\n got %q\nwant %q", code, got, want)
		}
	}
}

func TestLinesAndTheOptionalComment(t *testing.T) {
	f, err := parse(strings.ReplaceAll(`void F() { /* a
	*/ G(R"(
	)", "b\
	"); HERE(Log); // tracecheck: optional
	HERE(Log);
	//tracecheck:optional, since it is rare
	SAY(Log,
		TEXT("a"));
	G(); // tracecheck: optional
	HERE(Log);
}`, "\n", "\r\n"))
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, s := range f.Statements {
		got = append(got, fmt.Sprint(s.Line, "-", s.LastLine, " ", s.Optional))
	}
	if want := []string{"4-4 true", "5-5 false", "7-8 true", "10-10 false"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestBrokenFilesAreRefusedWithTheirLine(t *testing.T) {
	for code, want := range map[string]string{
		"\n/* a": "line 2: a comment", "\nR\"x(a)\"": "line 2: a raw string", "void F()\n{ {\n}": "line 2: this {", "\n\n}": "line 3: this }",
		strings.Repeat("namespace A {", 200): "nest more than 100",
	} {
		if _, err := parse(code); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %q", code, err, want)
		}
	}
}

func TestAMacroThatDoublesItselfIsCutShort(t *testing.T) {
	code := "#define M0(x) UE_LOG(Game, Log, TEXT(\"a\"), x##x)\n"
	for i := range 40 {
		code += fmt.Sprintf("#define M%d(x) M%d(x##x) M%[2]d(x x)\n", i+1, i)
	}
	f, err := parse(code + "void F() { M40(a); M9(a); HERE(Log); }")
	if err != nil || len(f.Statements) == 0 || f.Statements[len(f.Statements)-1].Format != "%s(%d)" {
		t.Errorf("got %v, %v", f, err)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(header)
	for code := range statementCases {
		f.Add("void F() {" + code + "\n}")
	}
	for code := range functionCases {
		f.Add(code)
	}
	f.Fuzz(func(t *testing.T, text string) {
		file, err := parse(text)
		if err != nil {
			return
		}
		lines := strings.Count(text, "\n") + 1
		for _, s := range file.Statements {
			if s.Line < 1 || s.LastLine < s.Line || s.LastLine > lines || len(s.Forms) == 0 {
				t.Errorf("statement %+v in %d lines", s, lines)
			}
		}
		if again, err := parse("// a comment\n" + text); err != nil || again.Whole != file.Whole {
			t.Errorf("a comment changes the file: %v", err)
		}
	})
}
