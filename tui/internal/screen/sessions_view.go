package screen

import (
	"slices"

	"tracecheck/internal/report"
	"tracecheck/internal/term"
	"tracecheck/rules"
)

func (s *sessionsScreen) view() []string {
	if len(s.entries) == 0 {
		return s.emptyView()
	}
	c, t := s.list(), s.theme
	e := s.entries[c.at]
	label, details := term.Shown(baseName(e.log)), s.logDetails(e)
	if !e.isLog() {
		label, details = s.sessionLabel(e.session), s.sessionDetails(e)
	}
	overall := " " + t.Verdict(s.catalog.Verdict) + "  " + term.Shown(s.catalog.Conclusion())
	return slices.Concat([]string{overall, t.Rule("", "", s.width)}, s.rows(c, s.width, s.row), []string{t.Rule(t.Bold(label), s.position(c), s.width)}, details)
}

func (a *app) sessionLabel(session rules.Session) string {
	return term.Shown(term.Join(" · ", a.catalog.SessionName(report.PartFor(session)), session.Map, a.catalog.Changes(session)))
}

func (s *sessionsScreen) emptyView() []string {
	command := func(text, purpose string) []string {
		return []string{"   " + s.theme.Accent(text), s.theme.Faint(purpose)}
	}
	return slices.Concat([]string{""}, s.prose(s.Sprintf("%s holds no logs yet. Run one of these:", s.source.Database), s.theme.Bold),
		[]string{""}, term.Columns([][]string{
			command("tracecheck ingest LOG", s.Sprintf("store a log; then press r")),
			command("tracecheck tui LOG", s.Sprintf("open it without storing")),
			command("tracecheck tui --follow LOG", s.Sprintf("watch it while you play")),
		}), []string{""}, s.prose(s.Sprintf("The editor's log is Saved/Logs/<project>.log. For a simulated one:"), s.theme.Plain),
		[]string{"", "   " + s.theme.Accent("tracecheck sim stairs --bug slow-follow > demo.log")})
}

func (s *sessionsScreen) logDetails(e entry) []string {
	rows := s.prose(e.log.Path, s.theme.Plain)
	rows = append(rows, " "+s.theme.Faint(s.Sprintf("%s; PIE sessions: %d", s.Lines(e.log.Lines), e.log.Sessions)))
	return append(rows, s.warnings(e)...)
}

func (s *sessionsScreen) warnings(e entry) (rows []string) {
	for _, warning := range e.log.Warnings {
		rows = append(rows, s.prose(warning, s.theme.Warning)...)
	}
	return rows
}

// sessionDetails says what broke and why, or else what is left to test.
func (s *sessionsScreen) sessionDetails(e entry) (rows []string) {
	passed := 0
	for _, r := range sortedResults(s.catalog, e.log, report.PartFor(e.session)) {
		name := " " + s.theme.Verdict(r.Verdict) + "  " + s.theme.Bold(term.Shown(s.catalog.Name(r.Rule)))
		switch rule := s.catalog.Rule(r.Rule); {
		case r.Verdict.Broken():
			rows = slices.Concat(rows, []string{name + "  " + term.Shown(term.Join(" · ", rule.Title, s.catalog.Measure(r)))}, s.prose(r.Hint, s.theme.Faint))
		case r.Verdict == rules.Pass:
			passed++
		case rule.Required && e.session.Lines > 0:
			rows = append(rows, name+"  "+s.theme.Faint(term.Shown(r.Hint)))
		}
	}
	if passed > 0 {
		rows = append(rows, " "+s.theme.Verdict(rules.Pass)+"  "+s.Sprintf("%d of the rules", passed))
	}
	if len(rows) == 0 {
		rows = s.prose(s.Sprintf("No pack has lines to judge here. Press l for the raw log, or s to plot its numbers."), s.theme.Plain)
	}
	return append(rows, s.warnings(e)...)
}
