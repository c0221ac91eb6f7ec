package ingest_test

import (
	"context"
	"fmt"
	"io"
	"log"
	"strings"

	"tracecheck/ingest"
)

func ExampleLog_Scan() {
	const text = `LogPlayLevel: Creating play world package: /Game/UEDPIE_0_House
Cmd: mark wall
LogCarry: [Dash] speed 620
`
	game := ingest.Log{Open: func() (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(text)), nil }}
	summary, err := game.Scan(context.Background(), "", func(e *ingest.Entry) error {
		if e.Category == "LogCarry" {
			fmt.Println(e.Line, e.Session, e.Mark, e.Message)
		}
		return nil
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(summary.Sessions[1].Map)
	// Output:
	// 3 1 wall [Dash] speed 620
	// House
}
