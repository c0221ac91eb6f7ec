package signals

import (
	"testing"

	"tracecheck/internal/pack"
	"tracecheck/rules"
)

// BenchmarkStart is what every check does before it reads a line.
func BenchmarkStart(b *testing.B) {
	for b.Loop() {
		for _, name := range rules.BuiltinNames() {
			p, err := pack.Load(name)
			if err != nil {
				b.Fatal(err)
			}
			if all := Of(p); name == "stairs" {
				all[0].alike()
				p.Mentions("message")
			}
		}
	}
}
