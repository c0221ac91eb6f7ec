package screen

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"tracecheck/grammar"
	"tracecheck/internal/chart/braille"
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
	status := s.position(c)
	if len(s.lines.Logs()) > 1 {
		status = t.Faint(s.Sprintf("server's clock")+" · ") + status
	}
	top := []string{t.Rule(term.Clip(s.filterLabel(), s.width-term.Width(status)-7), status, s.width)}
	if len(s.listed) == 0 && len(s.filter) == 0 {
		return append(top, " "+t.Faint(s.Sprintf("The log is empty.")))
	} else if len(s.listed) == 0 {
		return append(top, " "+t.Faint(s.Sprintf("No line passes the filters. Press x to clear them.")))
	}
	at, whole := s.here(), ""
	rows := make([]string, len(s.page))
	for i, margin := range s.margins() {
		body := s.body(s.pageOf.Kind(int(s.page[i])), s.texts[i], s.width-1-term.Width(margin))
		selected := s.pageOf == s.lines && int(s.page[i]) == s.current()
		if rows[i] = t.Row(margin+body, s.width, selected); selected {
			whole = term.Shown(s.texts[i])
		}
	}
	label := term.Join("  ", s.lineLabel(at.log, at.line), s.failureLabel(s.current()))
	return slices.Concat(top, term.Block(rows, c.height), []string{t.Rule(label, t.Faint(s.partName(at.log, at.part())), s.width)},
		term.Wrap(whole, s.width, s.textHeight(), func(text string) string { return s.highlight(text, t.Plain) }))
}

func (s *logScreen) failureLabel(n int) string {
	var parts []string
	for _, f := range s.lines.Failures(n) {
		word := s.theme.Verdict(f.Verdict)
		if f.Doubt {
			word = s.theme.Warning(s.Sprintf("in doubt"))
		} else if f.Verdict == rules.Untested {
			word = s.theme.Warning(s.Sprintf("unreadable"))
		}
		parts = append(parts, word+" "+term.Shown(f.What))
	}
	return strings.Join(parts, "  ")
}

// failureSymbol is one column that shows the gravest of a line's failures.
func (a *app) failureSymbol(failures []source.Failure) string {
	switch {
	case len(failures) == 0:
		return " "
	case failures[0].Doubt:
		return a.theme.Warning(string(braille.DoubtSymbol))
	case failures[0].Verdict == rules.Untested:
		return a.theme.Warning("!")
	}
	return a.theme.Of(failures[0].Verdict)(string(braille.BadSymbol))
}

// margins gives each row of the page its symbol, its file if there are several, its line number and its time.
func (s *logScreen) margins() []string {
	logs, digits, nameWidth, timeWidth := s.pageOf.Logs(), 0, 0, 0
	names := shortNames(logs, s.width/8)
	for i, log := range logs {
		digits, nameWidth = max(digits, len(fmt.Sprint(log.Lines))), max(nameWidth, term.Width(names[i]))
	}
	for _, n := range s.page {
		timeWidth = max(timeWidth, len(s.pageOf.Time(int(n))))
	}
	t, margins := s.theme, make([]string, len(s.page))
	for i, n := range s.page {
		log, line := s.pageOf.Origin(int(n))
		file := slices.Index(logs, log)
		name := [...]term.Paint{t.Accent, t.Second, t.Unknown}[file%3](term.Fit(names[file], nameWidth))
		numbers := term.Join(" ", term.Right(fmt.Sprint(line), digits), term.Right(s.pageOf.Time(int(n)), timeWidth))
		margins[i] = term.Join(" ", s.failureSymbol(s.pageOf.Failures(int(n))), name, t.Faint(numbers)) + " "
	}
	return margins
}

// shortNames tells several logs apart in a few columns. Where their files have one name, their folders are used.
func shortNames(logs []*source.Log, width int) []string {
	names := make([]string, len(logs))
	for depth := 1; len(logs) > 1 && len(slices.Compact(slices.Sorted(slices.Values(names)))) < len(names); depth++ {
		for i, log := range logs {
			steps := strings.FieldsFunc(strings.TrimSuffix(log.Path, ".log"), func(r rune) bool { return r == '/' || r == '\\' })
			if names[i] = fmt.Sprint(i + 1); depth <= len(steps) {
				names[i] = term.ClipStart(term.Shown(steps[len(steps)-depth]), width)
			}
		}
	}
	return names
}

var blueprintName = regexp.MustCompile(`^(?:BP_)?(?:.*_)??([^_]+)_C(_\d+)$`)

// body is a line without its stamp. Where it does not fit, what leads it gives way to its values: first the category
// of a tagged line, and then the length of its actor's name and its tags, and last its middle. Scrolled sideways, nothing is left out.
func (s *logScreen) body(kind source.Kind, text string, room int) string {
	t, paint := s.theme, s.theme.Plain
	switch kind.Verbosity {
	case "Fatal", "Error":
		paint = t.Bad
	case "Warning":
		paint = t.Warning
	}
	p := grammar.ReadPrefix(text)
	category, message := term.Shown(term.Join(": ", p.Category, p.Verbosity)), term.Shown(p.Message)
	if category != "" {
		category += ": "
	}
	isTooWide := func() bool { return s.indent == 0 && term.Width(category+message) > room }
	if isTooWide() && kind.Tag != "" {
		if category = strings.TrimPrefix(category, term.Shown(p.Category)+": "); isTooWide() && p.Verbosity != "" {
			category = p.Verbosity[:1] + ": "
		}
	} else if isTooWide() && term.Width(p.Category) > room/4 {
		category = strings.Replace(category, p.Category, term.Clip(p.Category, room/4), 1)
	}
	actor := term.Shown(kind.Actor)
	if tags, values, found := strings.Cut(message, actor); isTooWide() && found && actor != "" && strings.HasPrefix(tags, "[") {
		actor = term.ClipStart(blueprintName.ReplaceAllString(actor, "$1$2"), room/4)
		if values = strings.TrimLeft(values, " |"); strings.HasPrefix(values, "]") {
			actor, values = actor+"]", strings.TrimLeft(values[1:], " ")
		}
		left := room - term.Width(category+actor) - 1
		values = shorten(values, left-min(term.Width(tags), room/6))
		message = shortenTags(tags, left-term.Width(values)) + actor + " " + values
	} else if isTooWide() {
		message = shorten(message, room-term.Width(category))
	}
	return ansi.TruncateLeft(s.highlight(category, t.Faint)+s.highlight(message, paint), s.indent, "")
}

// longest is the width of the page's longest line.
func (s *logScreen) longest() (width int) {
	for _, text := range s.texts {
		p := grammar.ReadPrefix(text)
		width = max(width, term.Width(term.Shown(p.Category+p.Verbosity+p.Message)))
	}
	return width
}
