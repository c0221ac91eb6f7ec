package lang

import (
	"fmt"
	"strings"
)

// Worded is text that can be put into a language when it is printed.
type Worded interface{ In(Lang) string }

// Message is a message for code that does not know the user's language.
type Message struct {
	english string
	args    []any
}

// Messagef returns a message to be worded later. It keeps the arguments.
func Messagef(english string, args ...any) *Message { return &Message{english, args} }

// In implements [Worded].
func (m *Message) In(l Lang) string { return l.Sprintf(m.english, m.args...) }

// String returns the message in English.
func (m *Message) String() string { return m.In(English) }

type messageError struct {
	Message
	wrapping error // holds what %w wraps
}

// Errorf is fmt.Errorf for an error that [Lang.Explain] can translate.
func Errorf(english string, args ...any) error {
	return &messageError{Message{english, args}, fmt.Errorf(english, args...)}
}

func (e *messageError) Error() string { return e.String() }

func (e *messageError) Unwrap() error { return e.wrapping }

// Explain words an error, with a line for each of several that errors.Join
// joined. An error from outside the project stays as it is.
func (l Lang) Explain(err error) string {
	switch err := err.(type) { //nolint:errorlint // each level of the error words itself
	case Worded:
		return err.In(l)
	case interface{ Unwrap() []error }:
		var lines []string
		for _, joined := range err.Unwrap() {
			lines = append(lines, l.Explain(joined))
		}
		return strings.Join(lines, "\n")
	}
	return err.Error()
}
