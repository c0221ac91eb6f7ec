package safefile

import "tracecheck/internal/decode"

// Text decodes a small text file whole, with \n for every line end.
func Text(data []byte) (string, error) { return decode.File(data) }
