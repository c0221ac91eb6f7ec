package stage

// This is the character movement component's client prediction. The client runs
// each move at once and sends it. The server replays it, and corrects the client
// if the two end in different places. The client then replays the moves that are
// not yet answered.

// The engine's defaults.
const (
	MaxSavedMoves = 96
	maxError      = 1.7320508 // cm
	maxMoveTime   = 0.125     // s
	staleAfter    = 1.0       // s
)

// resendFor is how long a move is repeated in later packets, in seconds. It
// stands in for the engine's resending of important moves.
const resendFor = 0.15

// A PawnState is what a move changes.
type PawnState interface{ Position() Vec }

// A MoveFunc runs one move.
type MoveFunc[S PawnState, I any] func(state S, input I, dt float64) S

// A Move is one input and what one side made of it.
type Move[S PawnState, I any] struct {
	Stamp, Dt  float64 // Stamp is the client's time at the move's end
	Input      I
	Start, End S
}

// A MoveReply acknowledges the moves up to Stamp, or corrects them.
type MoveReply[S PawnState] struct {
	Stamp     float64
	Corrected bool
	State     S
}

// A Correction is a disagreement about where a move ended.
type Correction struct {
	Stamp          float64
	Client, Server Vec
}

// Distance is the size of the disagreement in cm.
func (c Correction) Distance() float64 { return c.Server.Minus(c.Client).Len() }
