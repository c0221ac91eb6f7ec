// Package grammar reads the text of one Unreal log line. It does no I/O.
//
// A line is read in three steps, so that a caller pays only for what it needs:
// [ReadPrefix] takes the engine's time, frame, category and verbosity;
// [Parser.Head] takes the leading tags and the side; and [Parser.Parse] adds
// the actor and the fields.
package grammar
