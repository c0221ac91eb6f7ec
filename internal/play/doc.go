// Package play says what was played, once every log has been read. [New] builds it, and nothing changes it afterwards.
//
// A log has processes, and each process has sessions, as package engine found them. Here a session is divided into
// parts, which are what gets verdicts, and some of them are chosen. Sessions of several logs that were one play, a
// server's and its clients', become the members of a timeline. A client's stays are the times for which it was connected.
package play
