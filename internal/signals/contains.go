package signals

import (
	"slices"
	"strings"

	"tracecheck/ingest"
)

// text is one of a signal's contains:.
type text struct {
	wanted  string
	anyCase bool
}

// typographic undoes what a document or a chat does to text that is pasted from it.
var typographic = strings.NewReplacer("“", `"`, "”", `"`, "„", `"`, "‘", "'", "’", "'", "–", "-", "—", "-", "−", "-", "…", "...", "\u00a0", " ", "\u200b", "")

// textsOf gives the texts to look for: each as it was typed, and as it would be with plain punctuation and no curly quotes around it.
func textsOf(typed []string) (texts []text) {
	for _, wanted := range typed {
		for _, form := range []string{wanted, typographic.Replace(wanted), typographic.Replace(unquoted(wanted, "“”„‘’"))} {
			if t := (text{form, form == strings.ToLower(form)}); form != "" && !slices.Contains(texts, t) {
				texts = append(texts, t)
			}
		}
	}
	return texts
}

// unquoted takes off the marks that stand at both ends of text.
func unquoted(text, marks string) string {
	if inside := strings.Trim(text, marks); len(inside) < len(strings.TrimLeft(text, marks)) && len(inside) < len(strings.TrimRight(text, marks)) {
		return inside
	}
	return text
}

// wholeLine is the line in hand, as it is searched for text. It is put together only if a signal needs it.
type wholeLine struct {
	// forms are the line from its category on: as it is in the file and, if that differs, as today's engine would print it.
	forms, lower []string
	stamp        string // what the file has before the first form
}

func (w *wholeLine) forget() { w.forms, w.lower = w.forms[:0], w.lower[:0] }

func (w *wholeLine) read(e *ingest.Entry) {
	w.stamp = ""
	head, isAsInFile := strings.CutSuffix(e.Text, e.Message)
	usual := ""
	for _, word := range [...]string{e.Category, e.Verbosity} {
		if word != "" && !e.Continues {
			usual += word + ": "
		}
	}
	start := len(head)
	if name, _, _ := strings.Cut(usual, " "); name != "" {
		start = strings.LastIndex(head, name)
	}
	if isAsInFile = isAsInFile && start >= 0; isAsInFile {
		w.stamp, w.forms = head[:start], append(w.forms, e.Text[start:])
	}
	if !isAsInFile || head[start:] != usual {
		w.forms = append(w.forms, usual+e.Message)
	}
}

// hasAny reports whether an entry holds one of the texts. A text may begin in the stamp, but not lie
// inside it. The notes that tracecheck writes into a log hold none.
func (w *wholeLine) hasAny(e *ingest.Entry, texts []text) bool {
	if e.Category == ingest.NoteCategory {
		return false
	} else if len(w.forms) == 0 {
		w.read(e)
	}
	for _, t := range texts {
		forms := w.forms
		if t.anyCase {
			for _, form := range w.forms[len(w.lower):] {
				w.lower = append(w.lower, strings.ToLower(form))
			}
			forms = w.lower
		}
		if slices.ContainsFunc(forms, func(form string) bool { return strings.Contains(form, t.wanted) }) {
			return true
		}
		if end := strings.LastIndexByte(w.stamp, ']'); end >= 0 && strings.Contains(t.wanted, "]") &&
			strings.Contains((w.stamp + forms[0])[max(0, len(w.stamp)-len(t.wanted)+1):], t.wanted) {
			return true
		}
	}
	return false
}
