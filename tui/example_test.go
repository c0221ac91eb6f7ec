package tui_test

import (
	"context"
	"errors"
	"fmt"

	"tracecheck/tui"
)

func ExampleRun() {
	err := tui.Run(context.Background(), tui.Options{Logs: []string{"Saved/Logs/Game.log"}, Rules: []string{"stairs"}, Follow: true})
	if errors.Is(err, tui.ErrNoTerminal) { // as under go test
		fmt.Println(err)
	}
	// Output: the TUI needs a terminal; in a pipe or in CI, use `tracecheck check LOG`
}
