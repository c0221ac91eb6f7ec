package screen

import (
	"fmt"
	"slices"

	"tracecheck/rules"
	"tracecheck/tui/internal/look"
)

func (s *sessionsScreen) view() []string {
	if len(s.entries) == 0 {
		return s.emptyView()
	}
	c, t := s.list(), s.theme
	e := s.entries[c.at]
	label, details := look.Safe(baseName(e.log)), s.logDetails(e)
	if !e.isLog() {
		label, details = s.sessionLabel(e.session), s.sessionDetails(e)
	}
	overall := " " + t.Verdict(s.catalog.Verdict) + "  " + look.Safe(s.catalog.Conclusion())
	return slices.Concat([]string{overall, t.Rule("", "", s.width)}, s.rows(c, s.width, s.row), []string{t.Rule(t.Bold(label), s.position(c), s.width)}, details)
}

func (a *app) sessionLabel(session rules.Session) string {
	return look.Safe(look.Join(" · ", a.catalog.SessionName(session.Number), session.Map, a.catalog.Changes(session)))
}

func (s *sessionsScreen) emptyView() []string {
	command := func(text, english, korean string) []string {
		return []string{"   " + s.theme.Accent(text), s.theme.Faint(s.Pick(english, korean))}
	}
	return slices.Concat([]string{""}, s.prose(s.Format("%s holds no logs yet. Run one of these:", "%s에 아직 로그가 없습니다. 다음 중 하나를 실행하세요.", s.source.Database), s.theme.Bold),
		[]string{""}, look.Columns([][]string{
			command("tracecheck ingest LOG", "store a log; then press r", "로그를 저장한 뒤 r 키"),
			command("tracecheck tui LOG", "open it without storing", "저장하지 않고 열기"),
			command("tracecheck tui --follow LOG", "watch it while you play", "플레이하면서 보기"),
		}), []string{""}, s.prose(s.Pick("The editor's log is Saved/Logs/<project>.log. For a simulated one:", "에디터의 로그는 Saved/Logs/<프로젝트>.log입니다. 시뮬레이션 로그를 만들려면:"), s.theme.Plain),
		[]string{"", "   " + s.theme.Accent("tracecheck sim stairs --bug slow-follow > demo.log")})
}

func (s *sessionsScreen) logDetails(e entry) []string {
	rows := s.prose(e.log.Path, s.theme.Plain)
	rows = append(rows, " "+s.theme.Faint(s.Format("%s; PIE sessions: %d", "%s, PIE 세션 %d개", s.Lines(e.log.Lines), e.log.Sessions)))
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
	for _, r := range sortedResults(s.catalog, e.log, e.session.Number) {
		name := " " + s.theme.Verdict(r.Verdict) + "  " + s.theme.Bold(look.Safe(s.catalog.Name(r.Rule)))
		switch rule := s.catalog.Rule(r.Rule); {
		case r.Verdict.Broken():
			rows = slices.Concat(rows, []string{name + "  " + look.Safe(look.Join(" · ", rule.Title, s.catalog.Measure(r)))}, s.prose(r.Hint, s.theme.Faint))
		case r.Verdict == rules.Pass:
			passed++
		case rule.Required && e.session.Lines > 0:
			rows = append(rows, name+"  "+s.theme.Faint(look.Safe(r.Hint)))
		}
	}
	if passed > 0 {
		rows = append(rows, " "+s.theme.Verdict(rules.Pass)+"  "+fmt.Sprintf(s.Pick("%d of the rules", "규칙 %d개"), passed))
	}
	if len(rows) == 0 {
		rows = s.prose(s.Pick("No pack has lines to judge here. Press l for the raw log, or s to plot its numbers.",
			"이 세션에는 팩이 판정할 줄이 없습니다. l 키로 원본 로그를, s 키로 숫자 그래프를 보세요."), s.theme.Plain)
	}
	return append(rows, s.warnings(e)...)
}
