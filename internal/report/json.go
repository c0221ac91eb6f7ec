// Package report writes a rules.Report in each output format.
package report

import (
	"bytes"
	"encoding/json"
	"io"

	"tracecheck/internal/term"
)

// JSON writes any value as indented JSON that is safe to print.
func JSON[T any](w io.Writer, value T) error {
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return err
	}
	_, err := w.Write(term.SafeJSON(encoded.Bytes()))
	return err
}
