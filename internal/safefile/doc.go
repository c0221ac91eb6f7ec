// Package safefile holds temporary data that vanishes with the process, and
// writes files whole or not at all.
package safefile
