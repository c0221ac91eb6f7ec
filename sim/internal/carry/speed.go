package carry

const (
	walkSpeed = 250.0
	runSpeed  = 500.0
)

type request int

const (
	startRun request = iota
	stopRun
	grab
	release
)

// A walker is one side's copy of the player's walk speed.
type walker struct {
	maxSpeed, carrySpeed float64
	carrying             bool
}

// apply handles a request. The guard ignores the run key while carrying.
func (w *walker) apply(r request, guarded bool) {
	switch {
	case r == grab:
		w.carrying, w.maxSpeed = true, w.carrySpeed
	case r == release:
		w.carrying, w.maxSpeed = false, walkSpeed
	case w.carrying && guarded:
	case r == startRun:
		w.maxSpeed = runSpeed
	default:
		w.maxSpeed = walkSpeed
	}
}
