package main

import (
	"strings"
)

// flagValues finds a flag's values in a command line that has not been parsed, or cannot be.
func flagValues(args []string, flag string) (values []string) {
	for i, arg := range args {
		if value, ok := strings.CutPrefix(arg, flag+"="); ok {
			values = append(values, value)
		} else if i > 0 && args[i-1] == flag {
			values = append(values, arg)
		}
	}
	return values
}

func lastValue(args []string, flag, otherwise string) string {
	if values := flagValues(args, flag); len(values) > 0 {
		return values[len(values)-1]
	}
	return otherwise
}
