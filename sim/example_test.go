package sim_test

import (
	"fmt"
	"log"
	"strings"

	"tracecheck/sim"
)

func ExampleRun() {
	options := sim.Defaults("stairs")
	options.Bugs = []string{"slow-follow"}

	var out strings.Builder
	if err := sim.Run(&out, options); err != nil {
		log.Fatal(err)
	}
	first, _, _ := strings.Cut(out.String(), "\n")
	fmt.Println(first)
	// Output: LogTracecheck: This log is simulated, not recorded in Unreal: tracecheck sim stairs --bug slow-follow --seed 1 --fps 60 --throttle 0.5
}
