package compare

import "tracecheck/internal/baseline"

// UseBaseline is [baseline.Use].
var UseBaseline = baseline.Use
