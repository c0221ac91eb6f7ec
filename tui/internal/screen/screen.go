// Package screen is the TUI's models: one for each screen, and app, which routes between them.
package screen

import (
	"context"
	"regexp"

	"tracecheck/tui/internal/source"
)

// screen is one level of the drill-down. Its methods run in Update and View,
// and never wait: whatever needs a query is handed over as a task.
type screen interface {
	// title is the screen's part of the heading.
	title() string
	// bindings are its own keys, which come before those of every screen.
	bindings() []binding
	// list returns its cursor, fitted to the window.
	list() *cursor
	// match looks for a needle in the rows from one position up to another.
	match(needle *regexp.Regexp, from, to int, backward bool) query[int]
	// here is the part of a log that the cursor stands for.
	here() place
	// need returns what it must fetch before it is complete, or nil.
	need() task
	// reload moves it to the app's new catalog. It is false if what it showed is gone.
	reload() bool
	view() []string
}

// place is a line of a log. Its log is nil if there is none.
type place struct {
	log     *source.Log
	session int // or source.WholeLog
	line    int
}

// query runs outside Update, so it must touch no screen.
type query[T any] func(context.Context) (T, error)

// task is a query whose result changes a screen, back in Update.
type task = query[func()]

func fetch[T any](get query[T], use func(T)) task {
	return func(ctx context.Context) (func(), error) {
		value, err := get(ctx)
		return func() { use(value) }, err
	}
}

// matchRows is match for rows that are at hand.
func matchRows(row func(int) string, needle *regexp.Regexp, from, to int, backward bool) query[int] {
	found := -1
	for i := from; i < to && (found < 0 || backward); i++ {
		if needle.MatchString(row(i)) {
			found = i
		}
	}
	return func(context.Context) (int, error) { return found, nil }
}
