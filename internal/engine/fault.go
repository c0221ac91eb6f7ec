package engine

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
	// Twin tells apart the ensures that read the same, but stand on different lines of one file. It is 0 for the first that fired.
	Twin int
	// Stack has the first calls of the game's own code, or else the first of all.
	Stack []Frame
	// Report is the type that the crash report beside the log gives, or "".
	Report string
	// Message is that of its first line.
	Message string
}

// String gives the text and the place, with the numbers that the fault's site leaves out.
func (f Fault) String() string {
	if f.Text == "" || f.Place == "" {
		return f.Text + f.Place
	}
	return f.Text + " @ " + f.Place
}

// Frame is a call in a stack.
type Frame struct {
	Function, File string
	Line           int
	// LogLine is the line of the log that has the call, or 0.
	LogLine int
}
