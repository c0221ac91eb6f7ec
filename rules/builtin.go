// Package rules holds the built-in rule packs and what judging yields: a
// [Result] for each rule in each session, pooled into a [Report]. A Report is
// what tracecheck prints with --format json, so these types also decode it.
package rules

import (
	"embed"
	"strings"
)

//go:embed packs/*.yaml
var packs embed.FS

// BuiltinNames lists the packs that come with tracecheck.
func BuiltinNames() []string {
	files, _ := packs.ReadDir("packs") // embedded, so it is there
	names := make([]string, len(files))
	for i, file := range files {
		names[i] = strings.TrimSuffix(file.Name(), ".yaml")
	}
	return names
}

// Builtin returns a built-in pack's YAML.
func Builtin(name string) (string, bool) {
	text, err := packs.ReadFile("packs/" + name + ".yaml")
	return string(text), err == nil
}
