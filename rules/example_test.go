package rules_test

import (
	"encoding/json"
	"fmt"
	"log"

	"tracecheck/rules"
)

// A program can read what `tracecheck check --format json` prints.
func ExampleReport() {
	const output = `{"schema": 1, "verdict": "untested", "rules": [
		{"rule": "stairs/lift-lag", "verdict": "pass", "required": true},
		{"rule": "stairs/wall-no-lift", "verdict": "untested", "required": true}]}`
	var report rules.Report
	if err := json.Unmarshal([]byte(output), &report); err != nil {
		log.Fatal(err)
	}
	for _, rule := range report.Rules {
		if rule.Unmet() {
			fmt.Println("still to test:", rule.ID)
		}
	}
	fmt.Println("exit", report.Verdict.ExitCode())
	// Output:
	// still to test: stairs/wall-no-lift
	// exit 3
}
