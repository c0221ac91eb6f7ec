package rules

// Play is a server's session and those of its clients, from several logs, on one timeline.
type Play struct {
	Members []Member `json:"members"` // the server first
	// ClocksAssumed is set if --one-play joined logs that do not show how their clocks differ.
	ClocksAssumed bool `json:"clocks_assumed,omitempty"`
}

// Member is one session of a [Play].
type Member struct {
	Log     string `json:"log"`
	LogID   int    `json:"log_id"`
	Session int    `json:"session"`
	Side    string `json:"side"` // server or client
	// Offset is how many seconds its clock is ahead of the first member's, give or take Uncertainty.
	Offset      float64 `json:"offset"`
	Uncertainty float64 `json:"uncertainty"`
}
