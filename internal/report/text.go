package report

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"tracecheck/internal/term"
	"tracecheck/rules"
)

const (
	shownLines = 3  // of each failed rule
	shownSites = 10 // and of unreadable lines
	lineWidth  = 240
)

var safe = term.Safe

// Text writes the report for a terminal: a line for each session, the rules
// pooled over them all, the failures in detail, and the verdict.
func Text(w io.Writer, x *Index) error {
	var sections []string
	for _, log := range x.Logs {
		sections = append(sections, x.logText(log))
	}
	sections = append(sections, x.rulesText())
	for _, rule := range x.Rules {
		if rule.Verdict.Broken() {
			sections = append(sections, x.failureText(rule))
		}
	}
	sections = append(sections, x.unreadableText(), x.notesText(), term.Coloured(x.Verdict)+"  "+safe(x.Conclusion())+"\n"+x.staleTip())
	_, err := io.WriteString(w, strings.Join(slices.DeleteFunc(sections, func(s string) bool { return s == "" }), "\n"))
	return err
}

func (x *Index) logText(log rules.Log) string {
	heading := term.Bold(safe(log.Path)) + term.Faint("  "+x.Lang.Lines(log.Lines))
	if played := firstPlayed(log); !played.IsZero() {
		heading += term.Faint(x.Lang.Sprintf(", played ") + played.Format("2006-01-02"))
	}
	table := term.Table{Indent: "  "}
	for i := 0; i < len(log.Judged); i++ {
		idle := 0
		for i+idle < len(log.Judged) && x.isIdle(log, log.Judged[i+idle]) {
			idle++
		}
		if idle < 3 {
			table.Add(x.sessionCells(log, log.Judged[i])...)
			continue
		}
		table.Add(fmt.Sprintf("#%d-%d", log.Judged[i].Number, log.Judged[i+idle-1].Number),
			term.Faint(x.Lang.Sprintf("%d sessions with no lines to judge", idle)))
		i += idle - 1
	}
	return heading + "\n" + table.String()
}

func (x *Index) isIdle(log rules.Log, s rules.Session) bool {
	verdict, _ := x.SessionVerdict(log.ID, s.Number)
	return s.Lines == 0 && verdict == rules.Untested && (len(x.Rules) == 0 || x.Changes(s) == "")
}

func (x *Index) sessionCells(log rules.Log, s rules.Session) []string {
	var at, length, fps string
	if !s.Played.IsZero() {
		at = s.Played.Format("15:04:05")
	}
	changes := term.Clip(safe(x.Changes(s)), 48)
	if s.Number == 0 && log.Sessions > 0 {
		changes = x.SessionName(0)
	} else if s.Seconds > 0 {
		length = fmt.Sprintf("%3.0f s", s.Seconds)
	}
	if s.FPS > 0 {
		fps = fmt.Sprintf("%3.0f fps", s.FPS)
	}
	verdict, words := x.SessionVerdict(log.ID, s.Number)
	return []string{fmt.Sprintf("#%d", s.Number), at, length, fps, changes, term.Coloured(verdict), safe(words)}
}

var failuresFirst = []rules.Verdict{rules.Fail, rules.Warn, rules.Untested, rules.Pass}

// FailuresFirst orders verdicts for a reader.
func FailuresFirst(a, b rules.Verdict) int {
	return cmp.Compare(slices.Index(failuresFirst, a), slices.Index(failuresFirst, b))
}

func (x *Index) rulesText() string {
	table, sessions := term.Table{Indent: "  "}, 0
	for _, log := range x.Logs {
		sessions += len(log.Judged)
	}
	for _, rule := range x.Listed() {
		if sum := x.Sum(rule); Standing(rule) == rules.Untested {
			table.Add(term.Coloured(rules.Untested), safe(x.Name(rule.ID)), safe(x.Outcome(rule)))
		} else {
			table.Add(term.Coloured(rule.Verdict), safe(x.Name(rule.ID)), safe(x.Measure(sum)), x.Count(sum))
		}
	}
	if table.Empty() {
		return ""
	}
	heading := x.Lang.Sprintf("rules")
	if x.onePack {
		heading = x.Rules[0].Pack()
	}
	if sessions > 1 {
		return term.Bold(heading) + term.Faint(x.Lang.Sprintf("  over %d sessions", sessions)) + "\n" + table.String()
	}
	return term.Bold(heading) + "\n" + table.String()
}

// failureText details the latest session that breaks a rule, and names the others.
func (x *Index) failureText(rule rules.Rule) string {
	results := x.Deciding(rule)
	r := results[len(results)-1]
	text := fmt.Sprintf("%s %s · %s:%d · %s\n", term.Coloured(rule.Verdict), term.Bold(safe(x.Name(rule.ID))), safe(r.Log), r.Evidence[0].Line, safe(rule.Title))
	table := term.Table{Indent: "  "}
	shown := x.addSites(&table, results)
	for i := 0; i < min(len(r.Evidence), shownLines) && !shown; i++ {
		table.Add(term.Faint(fmt.Sprint(r.Evidence[i].Line)), term.Clip(safe(cmp.Or(r.Evidence[i].Text, x.Lang.Sprintf("(the session's end)"))), lineWidth))
	}
	if r.Bad > shownLines && !shown {
		table.Add("", term.Faint(x.Lang.Sprintf("and %d more", r.Bad-shownLines)))
	}
	text += table.String()
	for _, sentence := range append([]string{r.Hint}, r.Notes...) {
		if sentence != "" {
			text += "  " + safe(sentence) + "\n"
		}
	}
	if len(results) > 1 {
		text += "  " + term.Faint(x.Lang.Sprintf("Also in ")+safe(x.places(results[:len(results)-1]))) + "\n"
	}
	return text
}

// addSites lists each site once over all the results, and reports whether there are any.
func (x *Index) addSites(table *term.Table, results []rules.Result) bool {
	var names []string
	counts, first := map[string]int{}, map[string]string{}
	for _, r := range results {
		for _, site := range r.Sites {
			if counts[site.Name] == 0 {
				names, first[site.Name] = append(names, site.Name), fmt.Sprint(site.FirstLine)
				if len(x.Logs) > 1 {
					first[site.Name] = safe(r.Log) + ":" + first[site.Name]
				}
			}
			counts[site.Name] += site.Count
		}
	}
	for _, name := range names[:min(len(names), shownSites)] {
		table.Add(term.Faint(first[name]), fmt.Sprintf("%d×", counts[name]), term.Clip(safe(name), lineWidth))
	}
	if len(names) > shownSites {
		table.Add("", term.Faint(x.Lang.Sprintf("and %d more sites", len(names)-shownSites)))
	}
	return names != nil
}

func (x *Index) places(results []rules.Result) string {
	var places []string
	for _, r := range results[max(0, len(results)-6):] {
		place := fmt.Sprintf("#%d", r.Session)
		if len(x.Logs) > 1 {
			place = r.Log + place
		}
		places = append(places, place+x.Lang.Sprintf(" (line %d)", r.Evidence[0].Line))
	}
	if more := len(results) - len(places); more > 0 {
		places = append(places, x.Lang.Sprintf("and %d earlier", more))
	}
	return strings.Join(places, ", ")
}

func (x *Index) unreadableText() string {
	var text strings.Builder
	total := x.UnreadableCount()
	shown := x.Unreadable[:min(len(x.Unreadable), shownLines)]
	for _, u := range shown {
		fmt.Fprintf(&text, "%s · %s:%d · %s %s\n  %s\n", term.Bold(x.Lang.Sprintf("unreadable")), safe(u.Log), u.Line, safe(u.Signal), safe(u.Reason), term.Clip(safe(u.Text), lineWidth))
	}
	if total > len(shown) {
		text.WriteString("  " + term.Faint(x.Lang.Sprintf("and %d more", total-len(shown))) + "\n")
	}
	if slices.ContainsFunc(shown, func(u rules.Unreadable) bool { return !strings.HasPrefix(u.Signal, "expect.") }) {
		text.WriteString("  " + x.Lang.Sprintf("Print the line as the pack reads it, or copy the pack with `tracecheck rules show` and change its labels.") + "\n")
	}
	return text.String()
}

// PassNotes returns the caveats that hold in every session in which a rule passed.
func (x *Index) PassNotes(rule rules.Rule) []string {
	if rule.Verdict != rules.Pass {
		return nil
	}
	results := x.Deciding(rule)
	return slices.MinFunc(results, func(a, b rules.Result) int { return cmp.Compare(len(a.Notes), len(b.Notes)) }).Notes
}

func (x *Index) notesText() string {
	var notes []string
	about := map[string][]string{}
	for _, rule := range x.Rules {
		for _, note := range x.PassNotes(rule) {
			if about[note] == nil {
				notes = append(notes, note)
			}
			about[note] = append(about[note], x.Name(rule.ID))
		}
	}
	var text strings.Builder
	for _, note := range notes {
		subject := strings.Join(about[note], ", ")
		if len(about[note]) > 3 {
			subject = x.Lang.Sprintf("%d rules", len(about[note]))
		}
		text.WriteString(term.Faint(x.Lang.Sprintf("note · ")+safe(subject+": "+note)) + "\n")
	}
	return text.String()
}

// staleTip points out that the failures may all be from before the fix.
func (x *Index) staleTip() string {
	if x.Verdict != rules.Fail || len(x.Logs) != 1 {
		return ""
	}
	for _, rule := range x.Rules {
		results := chosen(x.byRule[rule.ID], func(v rules.Verdict) bool { return v != rules.Untested })
		if rule.Verdict == rules.Fail && results[len(results)-1].Verdict == rules.Fail {
			return ""
		}
	}
	return term.Faint(x.Lang.Sprintf("Each of these passes in a later session. To leave out plays from before a fix, add --session since-change or --session last.")) + "\n"
}

// Diagnostics writes the report's errors and warnings, for standard error.
func Diagnostics(w io.Writer, report *rules.Report) error {
	var text strings.Builder
	said := map[string]int{}
	for _, log := range report.Logs {
		for _, warning := range log.Warnings {
			if said[warning]++; said[warning] == 1 || said[warning] <= 3 && !strings.Contains(warning, "`") {
				fmt.Fprintf(&text, "warning: %s: %s\n", safe(log.Path), safe(warning))
			}
		}
	}
	for _, message := range report.Errors {
		fmt.Fprintf(&text, "error: %s\n", safe(message))
	}
	_, err := io.WriteString(w, text.String())
	return err
}
