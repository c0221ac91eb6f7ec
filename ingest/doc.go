// Package ingest turns files into log entries. [Find] expands folders, globs
// and archives into logs; [Log.Scan] decodes one, splits each line's
// prefix from its message, and has package engine follow the engine's own lines.
package ingest

// Limits, far above what an editor writes. Past one, a log is refused.
const (
	maxLineBytes     = 16 << 20
	maxLines         = 100_000_000
	maxUnpackedBytes = 8 << 30 // of one log, and of all that one zip declares
	maxNesting       = 3       // archives inside archives
	maxZipEntries    = 10_000
)
