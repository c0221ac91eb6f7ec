package screen

import (
	"bytes"
	"context"
	"errors"
	"io"
	"strings"
	"sync"
	"testing"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"tracecheck/tui/internal/source"
)

// terminal types its keys once the first screen is drawn.
type terminal struct {
	shown    bytes.Buffer
	keys     string
	keyboard io.Writer
	once     sync.Once
}

func (t *terminal) Write(p []byte) (int, error) {
	if t.shown.Write(p); bytes.Contains(p, []byte("swing")) {
		t.once.Do(func() { go func() { _, _ = io.WriteString(t.keyboard, t.keys) }() }) // a pipe fails only once it is closed
	}
	return len(p), nil
}

func TestTerminalIsRestored(t *testing.T) {
	for name, c := range map[string]struct {
		keys string
		ends func(error) bool
	}{
		"quit":   {"q", func(err error) bool { return err == nil }},
		"Ctrl-C": {"\x03", func(err error) bool { return errors.Is(err, context.Canceled) }},
		"panic":  {"!", func(err error) bool { return err != nil && strings.Contains(err.Error(), "a bug in tracecheck") }},
	} {
		t.Run(name, func(t *testing.T) {
			from := &source.Source{Args: []string{save(t, "a.log", "LogTemp: [Door] angle 4\n")}, Settings: withRules(save(t, "door.yaml", door))}
			must(t, from.Check(t.Context()))
			a := newApp(t.Context(), from, clock)
			defer a.close()
			input, keyboard := io.Pipe()
			term := &terminal{keys: c.keys, keyboard: keyboard}
			bug := func(_ tea.Model, msg tea.Msg) tea.Msg {
				if key, ok := msg.(tea.KeyPressMsg); ok && key.Text == "!" {
					return event(func() { panic("planted by the test") })
				}
				return msg
			}
			if err := a.run(t.Context(), tea.WithInput(input), tea.WithOutput(term), tea.WithWindowSize(80, 24), tea.WithFilter(bug)); !c.ends(err) {
				t.Errorf("it ended with %v", err)
			}
			must(t, keyboard.Close())
			shown := term.shown.String()
			for on, off := range map[string]string{
				ansi.SetModeAltScreenSaveCursor: ansi.ResetModeAltScreenSaveCursor,
				ansi.SetModeMouseButtonEvent:    ansi.ResetModeMouseButtonEvent,
				ansi.HideCursor:                 ansi.ShowCursor,
			} {
				if at := strings.LastIndex(shown, on); at < 0 || strings.LastIndex(shown, off) < at {
					t.Errorf("%q was not undone", on)
				}
			}
		})
	}
}
