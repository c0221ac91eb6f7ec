// Package seeded runs property tests from a fixed seed, so that CI repeats
// itself. Pass -rapid.seed or -rapid.checks to explore further.
package seeded

import (
	"flag"
	"testing"

	"pgregory.net/rapid"
)

// Check is rapid.Check with a fixed seed.
func Check(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	CheckN(t, "300", property)
}

// CheckN is Check with a number of cases that suits a slow property.
func CheckN(t *testing.T, cases string, property func(*rapid.T)) {
	t.Helper()
	given := map[string]bool{}
	flag.Visit(func(f *flag.Flag) { given[f.Name] = true })
	for name, value := range map[string]string{"rapid.seed": "20260810", "rapid.checks": cases, "rapid.nofailfile": "true"} {
		if given[name] {
			continue
		}
		if err := flag.Lookup(name).Value.Set(value); err != nil {
			t.Fatal(err)
		}
	}
	rapid.Check(t, property)
}
