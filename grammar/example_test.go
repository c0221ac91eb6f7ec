package grammar_test

import (
	"fmt"

	"tracecheck/grammar"
)

func Example() {
	prefix := grammar.ReadPrefix("[0130.29][940]LogCarry: [Dash][Client 1] BP_Hero_C_0 | speed 620 cm/s (limit 600)")
	var parser grammar.Parser
	line := parser.Parse(prefix.Category, prefix.Message)
	fmt.Println(line.Tag, line.Side, line.Actor)
	for _, field := range line.Fields {
		if field.IsNumber {
			fmt.Println(field.Key, field.Number)
		}
	}
	// Output:
	// Dash client BP_Hero_C_0
	// speed 620
	// limit 600
}
