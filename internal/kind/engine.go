package kind

import (
	"tracecheck/ingest"
	"tracecheck/internal/origin"
)

// IsEngine is [origin.IsEngine].
func IsEngine(e *ingest.Entry) bool { return origin.IsEngine(e) }
