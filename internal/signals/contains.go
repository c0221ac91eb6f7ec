package signals

import (
	"bytes"

	"tracecheck/ingest"
)

// text is one of a signal's contains:.
type text struct {
	wanted  []byte
	anyCase bool
}

// wholeLine is the line in hand as the log shows it, less its stamp. It is put together only if a signal looks for text in it.
type wholeLine struct{ printed, lower []byte }

func (w *wholeLine) forget() { w.printed, w.lower = w.printed[:0], nil }

// hasAny reports whether an entry holds one of the texts. The notes that tracecheck writes into a log hold none.
func (w *wholeLine) hasAny(e *ingest.Entry, texts []text) bool {
	if e.Category == ingest.NoteCategory {
		return false
	}
	if len(w.printed) == 0 {
		for _, word := range [...]string{e.Category, e.Verbosity} {
			if word != "" && !e.Continues {
				w.printed = append(append(w.printed, word...), ": "...)
			}
		}
		w.printed = append(w.printed, e.Message...)
	}
	for _, t := range texts {
		if t.anyCase && w.lower == nil {
			w.lower = bytes.ToLower(w.printed)
		}
		if t.anyCase && bytes.Contains(w.lower, t.wanted) || !t.anyCase && bytes.Contains(w.printed, t.wanted) {
			return true
		}
	}
	return false
}
