// Package engine knows the lines that Unreal itself prints. It reads a log's lines in order, and gives typed events and a
// [Record] of the processes, faults and tests. No other package matches the engine's wording.
package engine

// Moment is a place in a log.
type Moment struct {
	Line, Session int
	T             float64
}

// FaultKind says what went wrong. Packs read it as the column kind.
type FaultKind string

// The kinds of fault.
const (
	Crash       FaultKind = "crash" // anything that stopped the process, such as an assert or a GPU fault
	Ensure      FaultKind = "ensure"
	NullAccess  FaultKind = "null"
	DeadObject  FaultKind = "dead"   // a Blueprint assigned through None, or used a destroyed object
	ScriptError FaultKind = "script" // any other runtime error of a Blueprint
	NodeWarning FaultKind = "advice" // a node did nothing, or not what was asked
	DroppedRPC  FaultKind = "rpc"
	RejectedRPC FaultKind = "rejected"
	Overflow    FaultKind = "overflow" // of the reliable buffer
	StuckPawn   FaultKind = "stuck"
	FailedTest  FaultKind = "test"
	// BrokenBlueprint is one that does not compile, and is not mended later in the log.
	BrokenBlueprint FaultKind = "blueprint"
	MissingAsset    FaultKind = "asset"
	FailedSpawn     FaultKind = "spawn"
	FailedPatch     FaultKind = "live-coding"
)

// Fault is one report of a fault, however many lines the engine took for it.
type Fault struct {
	Moment
	Kind FaultKind
	// Text says what happened, as the engine printed it. It may be "" if Place says it all, as for a failed test.
	Text string
	// Place is a name that tells it from others with the same Text: a Blueprint's function, an RPC, a test's path,
	// or the first function of the game's own in a crash's stack. It may be "".
	Place string
	// Stack has the first calls of the game's own code, or else the first of all.
	Stack []Frame
	// Report is the type that the crash report beside the log gives, or "".
	Report string
}

// Frame is a call in a stack.
type Frame struct {
	Function, File string
	Line           int
}

// TestResult is how an automation test ended.
type TestResult string

// The results. A result that is not known to be one of the first three is Unfinished.
const (
	Passed     TestResult = "passed"
	Failed     TestResult = "failed"
	Skipped    TestResult = "skipped"
	Unfinished TestResult = "unfinished"
)

// Test is one run of an automation test. Its Moment is the line with its result, or else its start.
type Test struct {
	Moment
	Path    string
	Result  TestResult
	Seconds float64
	Errors  []string
}
