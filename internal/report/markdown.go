package report

import (
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"tracecheck/internal/term"

	"tracecheck/rules"
)

const (
	// markdownBytes is well under the 1 MiB past which GitHub drops a job summary.
	markdownBytes    = 900 << 10
	markdownSessions = 3  // detailed for each broken rule
	markdownRows     = 50 // of any list that grows with the logs
)

var verdictSigns = map[rules.Verdict]string{rules.Pass: "✅", rules.Fail: "❌", rules.Error: "⛔", rules.Warn: "⚠️", rules.Untested: "❔"}

var markdownMarks = strings.NewReplacer(
	"&", "&amp;", "<", "&lt;", ">", "&gt;", `\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "[", `\[`, "]", `\]`,
	"|", `\|`, "~", `\~`, "#", `\#`, "$", `\$`, "::", `\:\:`, "://", `\://`, "www.", `www\.`, "{", `\{`)

// mention finds what GitHub and GitLab would take for a user or an address, escaped or not.
var mention = regexp.MustCompile(`\B@|@[\w\\-]+\.`)

// prose escapes text for anywhere in Markdown but the start of a line.
func prose(text string) string {
	return mention.ReplaceAllStringFunc(markdownMarks.Replace(term.Clip(safe(text), 2000)), func(found string) string { return "@&ZeroWidthSpace;" + found[1:] })
}

func badge(v rules.Verdict) string { return verdictSigns[v] + " " + Word(v) }

type markdown struct {
	*Index
	text strings.Builder
	full bool
}

// Markdown writes the report for a job summary or a pull request.
func Markdown(w io.Writer, x *Index) error {
	m := &markdown{Index: x}
	m.printf("## %s · tracecheck\n\n**%s:** %s\n\n", badge(x.Verdict), Word(x.Verdict), prose(x.Conclusion()))
	if typed := x.Typed(); typed != "" {
		m.list(x.Lang.Sprintf("Note"), []string{typed})
	}
	m.list(x.Lang.Sprintf("Note"), x.Joined())
	m.list(x.Lang.Sprintf("Error"), x.Errors)
	if x.Verdict != rules.Untested {
		m.list(x.Lang.Sprintf("Not proven"), x.Unproven)
	}
	m.ruleTable()
	for _, rule := range x.Listed() {
		if x.HasLines(rule) {
			m.failure(rule)
		}
	}
	crashes, tests := x.unjudged()
	m.unjudgedTable(x.Lang.Sprintf("The process crashed"), crashes)
	m.unjudgedTable(x.Lang.Sprintf("Failed tests"), tests)
	m.unreadable()
	m.logTable()
	_, err := io.WriteString(w, m.text.String())
	return err
}

func (m *markdown) printf(format string, args ...any) {
	switch text := fmt.Sprintf(format, args...); {
	case m.full:
	case m.text.Len()+len(text) > markdownBytes:
		m.full = true
		m.text.WriteString(m.Lang.Sprintf("\nThe rest is left out; the JSON report has it all.\n"))
	default:
		m.text.WriteString(text)
	}
}

func (m *markdown) list(label string, items []string) {
	for _, item := range items[:min(len(items), markdownRows)] {
		m.printf("- **%s:** %s\n", label, prose(item))
	}
	if len(items) > markdownRows {
		m.printf("- %s\n", m.More(len(items)-markdownRows))
	}
	if len(items) > 0 {
		m.printf("\n")
	}
}

func (m *markdown) ruleTable() {
	listed := m.Listed()
	if len(listed) == 0 {
		return
	}
	m.printf("%s\n|---|---|---|---|\n", m.Lang.Sprintf("| Verdict | Rule | What must hold | Outcome |"))
	var notes []string
	for _, rule := range listed {
		m.printf("| %s | %s | %s | %s |\n", badge(Standing(rule)), prose(rule.ID), prose(Title(rule)), prose(m.Outcome(rule)))
		for _, note := range m.Notes(rule) {
			if i := slices.IndexFunc(notes, func(said string) bool { return strings.HasSuffix(said, ": "+note) }); i >= 0 {
				notes[i] = strings.TrimSuffix(notes[i], ": "+note) + ", " + m.Name(rule.ID) + ": " + note
			} else {
				notes = append(notes, m.Name(rule.ID)+": "+note)
			}
		}
	}
	m.printf("\n")
	m.list(m.Lang.Sprintf("Note"), append(notes, m.knownNotes()...))
}

func (m *markdown) failure(rule rules.Rule) {
	m.printf("### %s %s\n\n", badge(rule.Verdict), prose(rule.ID))
	breaches, more := m.breaches(rule, markdownSessions)
	for i, b := range breaches {
		if b.place != "" {
			m.printf("%s %s: %s\n\n", m.Lang.Sprintf("In"), prose(b.place), prose(m.Figures(b.Result)))
		}
		m.findingsTable(b.findings)
		m.list(m.Lang.Sprintf("Connection"), m.StoryLines(b.Result))
		if i == 0 || !slices.Equal(b.advice, breaches[i-1].advice) {
			m.list(m.Lang.Sprintf("Hint"), b.advice)
		}
	}
	if more > 0 {
		m.printf("%s\n\n", m.Lang.Sprintf("It also breaks in %d more sessions.", more))
	}
}

func (m *markdown) unjudgedTable(heading string, findings []finding) {
	if findings != nil {
		m.printf("### %s\n\n", heading)
		m.findingsTable(findings)
	}
}

// findingsTable leaves out no failed test, however many there are.
func (m *markdown) findingsTable(findings []finding) {
	if findings == nil {
		return
	}
	m.printf("%s\n|--:|---|\n", m.Lang.Sprintf("| Line | Text |"))
	more := 0
	for i, f := range findings {
		if i >= markdownRows && f.test == nil {
			more++
			continue
		}
		place := fmt.Sprint(f.line)
		if f.count > 0 {
			place = prose(m.linePlace(f))
		} else if f.line == 0 {
			place = ""
		}
		m.printf("| %s | %s |\n", place, prose(f.counted()))
		for _, detail := range append(m.details(f), f.quote) {
			if detail != "" {
				m.printf("| | ↳ %s |\n", prose(detail))
			}
		}
	}
	if more > 0 {
		m.printf("| | %s |\n", m.Lang.Sprintf("and %d more sites", more))
	}
	m.printf("\n")
}

func (m *markdown) unreadable() {
	if len(m.Unreadable) == 0 {
		return
	}
	m.printf("### %s (%d)\n\n", m.Lang.Sprintf("Unreadable lines"), m.UnreadableCount())
	m.printf("%s\n|---|---|\n", m.Lang.Sprintf("| Why | Text |"))
	for _, u := range m.Unreadable[:min(len(m.Unreadable), shownSites)] {
		m.printf("| %s | %s |\n", prose(Refusal(u)), prose(term.Clip(safe(u.Text), lineWidth)))
	}
	m.printf("\n")
}

func (m *markdown) logTable() {
	if len(m.Logs) == 0 {
		return
	}
	m.printf("### %s\n\n%s\n|---|---|--:|---|\n", m.Lang.Sprintf("Logs"),
		m.Lang.Sprintf("| Log | Played | Sessions judged | Of what it tested |"))
	var warnings []string
	for i, log := range m.Logs {
		if i < markdownRows {
			m.printf("| %s | %s | %d | %s |\n", prose(log.Path), m.Played(log), len(log.Judged), badge(m.LogVerdict(log))+m.partVerdicts(log))
		} else if i == markdownRows {
			m.printf("| %s | | | |\n", m.More(len(m.Logs)-i))
		}
		for _, warning := range log.Notices {
			warnings = append(warnings, log.Path+": "+warning)
		}
	}
	m.printf("\n")
	m.list(m.Lang.Sprintf("Warning"), warnings)
	if passed := m.passedOver(); passed != "" {
		m.printf("%s\n", passed)
	}
}

// partVerdicts lists the verdict of each of a log's parts, if any session has several.
func (m *markdown) partVerdicts(log rules.Log) (text string) {
	for _, summary := range m.partSummaries(log) {
		text += "; " + prose(summary)
	}
	return text
}
