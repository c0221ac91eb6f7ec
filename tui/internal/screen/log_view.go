package screen

import (
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"tracecheck/grammar"
	"tracecheck/internal/chart"
	"tracecheck/internal/report"
	"tracecheck/internal/term"
	"tracecheck/rules"
	"tracecheck/tui/internal/source"
)

// textHeight is the rows that show the whole of the line under the cursor.
func (s *logScreen) textHeight() int {
	if s.width >= 120 || s.height < 20 {
		return 2
	}
	return 3
}

func (s *logScreen) view() []string {
	if s.pageOf == nil {
		return nil
	}
	c, t := s.list(), s.theme
	top := []string{t.Rule(s.filterLabel(), s.position(c), s.width)}
	if len(s.listed) == 0 && s.filter == (source.Filter{}) {
		return append(top, " "+t.Faint(s.Sprintf("The log is empty.")))
	} else if len(s.listed) == 0 {
		return append(top, " "+t.Faint(s.Sprintf("No line passes the filters. Press x to clear them.")))
	}
	line, whole := s.here().line, ""
	rows := make([]string, len(s.page))
	for i, n := range s.page {
		if rows[i] = t.Row(s.row(int(n), s.texts[i]), s.width, int(n) == line); int(n) == line {
			whole = term.Shown(s.texts[i])
		}
	}
	session := t.Faint(s.catalog.SessionName(report.Part{Session: s.here().session}))
	return slices.Concat(top, term.Block(rows, c.height), []string{t.Rule(term.Join("  ", s.lineLabel(s.log, line), s.failureLabel(line)), session, s.width)},
		term.Wrap(whole, s.width, s.textHeight(), func(text string) string { return s.highlight(text, t.Plain) }))
}

func (s *logScreen) filterLabel() string {
	var parts []string
	for f, value := range s.filter {
		if value != "" {
			parts = append(parts, s.theme.Faint(s.facetName(source.Facet(f)))+" "+s.theme.Bold(term.Shown(s.valueName(source.Facet(f), value))))
		}
	}
	return strings.Join(parts, "  ")
}

func (s *logScreen) failureLabel(line int) string {
	var parts []string
	for _, f := range s.lines.Failures(line) {
		word := s.theme.Verdict(f.Verdict)
		if f.Verdict == rules.Untested {
			word = s.theme.Warning(s.Sprintf("unreadable"))
		}
		parts = append(parts, word+" "+term.Shown(f.What))
	}
	return strings.Join(parts, "  ")
}

func (s *logScreen) row(line int, text string) string {
	t, symbol := s.theme, " "
	if failures := s.pageOf.Failures(line); len(failures) > 0 && failures[0].Verdict == rules.Untested {
		symbol = t.Warning("?")
	} else if len(failures) > 0 {
		symbol = t.Of(failures[0].Verdict)(string(chart.BadSymbol))
	}
	paint := t.Plain
	switch s.pageOf.Kind(line).Verbosity {
	case "Fatal", "Error":
		paint = t.Bad
	case "Warning":
		paint = t.Warning
	}
	prefix, message := s.split(text)
	body := s.highlight(prefix, t.Faint) + s.highlight(message, paint)
	if s.indent > 0 {
		body = ansi.TruncateLeft(body, s.indent, "")
	}
	return symbol + " " + t.Faint(term.Right(fmt.Sprint(line), len(fmt.Sprint(s.log.Lines)))) + " " + body
}

// split parts a line into the engine's prefix and the message. A narrow window leaves out the stamp.
func (s *logScreen) split(text string) (prefix, message string) {
	p := grammar.ReadPrefix(text)
	prefix, cut := strings.CutSuffix(text, p.Message)
	if !cut {
		return "", term.Shown(text)
	}
	if at := strings.LastIndex(prefix, p.Category+":"); s.width < 120 && p.Category != "" && at >= 0 {
		prefix = prefix[at:]
	}
	return term.Shown(prefix), term.Shown(p.Message)
}

// longest is the width of the page's longest line.
func (s *logScreen) longest() (width int) {
	for _, text := range s.texts {
		prefix, message := s.split(text)
		width = max(width, term.Width(prefix+message))
	}
	return width
}
