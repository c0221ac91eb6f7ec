package pack

import "tracecheck/internal/yamlmap"

// Order is the tests that hold a line against other lines.
type Order struct {
	FollowedBy *Follower  `key:"followed_by" doc:"A line that must come soon after each."`
	Agree      *Agreement `key:"agree" doc:"A value that clients must share with the server."`
}

// tests names those that are given.
func (o Order) tests() (names []string) {
	if o.FollowedBy != nil {
		names = append(names, "followed_by")
	}
	if o.Agree != nil {
		names = append(names, "agree")
	}
	return names
}

// Follower is the B of "A is followed by B within T".
type Follower struct {
	At     yamlmap.Pos
	Of     Scalar `key:"of" doc:"Its signal or table. The default is the rule's."`
	Where  Scalar `key:"where" doc:"A condition on it."`
	Within Scalar `key:"within" required:"yes" doc:"How soon it must come."`
}

// Agreement holds each client line against the server's.
type Agreement struct {
	At     yamlmap.Pos
	Value  Scalar `key:"value" required:"yes" doc:"An SQL expression for the number to compare."`
	Within Scalar `key:"within" doc:"The tolerance. The default is 0."`
	PairBy Scalar `key:"pair_by" required:"yes" doc:"What is the same for one pawn on both sides: a field such as a player id, or class_of(actor)."`
	Delay  Scalar `key:"delay" doc:"How far apart in time the two sides may print. The default is 0.5s."`
}
