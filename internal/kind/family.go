package kind

import (
	"strings"

	"tracecheck/grammar"
)

const (
	familyFields = 64
	familyBytes  = 300
)

// AppendFamily writes what the lines of one family share. Measurements are known by
// their labels, and sentences by their words, less those that carry a value or a name.
func AppendFamily(key []byte, category string, line *grammar.Line) []byte {
	key = append(append(append(append(key, category...), 0), line.Tag...), 0)
	start, labelled := len(key), 0
	for _, f := range line.Fields[:min(len(line.Fields), familyFields)] {
		if f.IsNumber && f.Key != "" {
			key, labelled = append(append(key, f.Key...), 0), labelled+1
		}
	}
	if labelled > 1 || labelled == 1 && line.Tag != "" {
		return key
	}
	key = key[:start]
	for word := range strings.FieldsSeq(line.Body[:min(len(line.Body), familyBytes)]) {
		if label, _, isPair := strings.Cut(word, "="); isPair {
			word = label
		} else if i := strings.IndexAny(word, "0123456789/\\"); i >= 0 || strings.HasPrefix(word, "BP_") {
			word, _, _ = strings.Cut(word[:max(i, 0)], ":")
			if word = strings.TrimRight(word, "+-"); strings.Contains(word, "_") {
				word = ""
			}
		}
		key = append(append(key, word...), ' ')
	}
	return key
}
