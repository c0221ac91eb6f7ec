// Package play says what was played: the files, their sessions and the parts
// of those, which of them are judged, and the side, time and order of each line.
package play
