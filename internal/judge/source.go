package judge

import (
	"context"

	"tracecheck/ingest"
)

// SourceSettings say where the game's source is.
type SourceSettings struct{}

// sourceState is what a run has learnt of the source.
type sourceState struct{}

// watchSource returns what is to see each line of a log as it is read, or nil.
func (r *Run) watchSource(_ int, _ ingest.Log) func(*ingest.Entry) { return nil }

// addSource is called when the report has its logs, results and rules, and before its verdict is decided.
// A rule that it adds to the report counts like any other.
func (r *Run) addSource(context.Context) error { return nil }
