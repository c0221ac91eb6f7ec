package report

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"tracecheck/internal/lang"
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
	if x.wantsNoStamp() {
		return writeSections(w, []string{x.noStampText()})
	}
	var sections []string
	for _, log := range x.Logs {
		sections = append(sections, x.logText(log))
	}
	sections = append(sections, x.joinedText(), x.rulesText())
	for _, rule := range x.Rules {
		if x.HasLines(rule) {
			sections = append(sections, x.failureText(rule))
		}
	}
	sections = append(sections, x.crashesText(), x.unreadableText(), x.notesText(), term.Coloured(x.Verdict)+"  "+safe(x.Conclusion())+"\n"+x.closingNotes())
	return writeSections(w, sections)
}

func writeSections(w io.Writer, sections []string) error {
	_, err := io.WriteString(w, strings.Join(slices.DeleteFunc(sections, func(s string) bool { return s == "" }), "\n"))
	return err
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
	for rest := x.Listed(); len(rest) > 0; {
		first := x.ruleCells(rest[0])
		alike := slices.DeleteFunc(slices.Clone(rest), func(rule rules.Rule) bool { return !x.foldsWith(rest[0], rule) })
		if len(alike) < foldFrom {
			table.Add(first...)
			rest = rest[1:]
			continue
		}
		var names []string
		for _, rule := range alike {
			names = append(names, safe(x.Name(rule.ID)))
			rest = slices.DeleteFunc(rest, func(other rules.Rule) bool { return other.ID == rule.ID })
		}
		if folded := strings.Join(names, ", "); Standing(alike[0]) == rules.Pass {
			table.Add(first[0], folded)
		} else {
			table.Add(first[0], folded+": "+first[2])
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

func (x *Index) ruleCells(rule rules.Rule) []string {
	if Standing(rule) == rules.Untested {
		return []string{term.Coloured(rules.Untested), safe(x.Name(rule.ID)), safe(x.Outcome(rule))}
	}
	sum := x.Sum(rule)
	return []string{term.Coloured(rule.Verdict), safe(x.Name(rule.ID)), safe(x.pooledMeasure(rule, sum)), x.Count(sum)}
}

// foldsWith reports whether two rules can share a line: both pass and measure nothing, or both ask for the same play.
func (x *Index) foldsWith(a, b rules.Rule) bool {
	isQuiet := func(rule rules.Rule) bool {
		sum := x.Sum(rule)
		return Standing(rule) == rules.Pass && sum.Worst == nil && sum.Doubts == 0 && (sum.Excused == 0 || sum.Judged > 0)
	}
	return isQuiet(a) && isQuiet(b) || Standing(a) == rules.Untested && Standing(b) == rules.Untested && x.Outcome(a) == x.Outcome(b)
}

// failureText details the latest session that breaks a rule or leaves it in doubt, and names the others.
func (x *Index) failureText(rule rules.Rule) string {
	results := x.Deciding(rule)
	r := results[len(results)-1]
	text := fmt.Sprintf("%s %s · %s:%d · %s\n", term.Coloured(rule.Verdict), term.Bold(safe(x.Name(rule.ID))), safe(r.Log), r.Evidence[0].Line, safe(rule.Title))
	table := term.Table{Indent: "  "}
	shown := x.addSites(&table, results)
	for i := 0; i < min(len(r.Evidence), shownLines) && !shown; i++ {
		table.Add(term.Faint(fmt.Sprint(r.Evidence[i].Line)), term.Clip(safe(cmp.Or(x.EvidenceText(r.Evidence[i].Text), x.Lang.Sprintf("(the session's end)"))), lineWidth))
	}
	if count := cmp.Or(r.Bad, r.Doubts); count > shownLines && !shown {
		table.Add("", term.Faint(x.Lang.Sprintf("and %d more", count-shownLines)))
	}
	text += table.String()
	if len(r.Story) > 1 {
		text += "  " + term.Faint(x.Lang.Sprintf("The connection:")) + "\n"
		for _, line := range x.StoryLines(r) {
			text += "    " + term.Clip(safe(line), lineWidth) + "\n"
		}
	}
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

// site is one site over several results.
type site struct {
	name, place string // of its first line
	count       int
}

func (x *Index) sites(results []rules.Result) (all []*site) {
	byName := map[string]*site{}
	for _, r := range results {
		for _, s := range r.Sites {
			if byName[s.Name] == nil {
				byName[s.Name] = &site{name: x.SiteName(r.Rule, s.Name), place: x.linePlace(r.Log, s.FirstLine)}
				all = append(all, byName[s.Name])
			}
			byName[s.Name].count += s.Count
		}
	}
	return all
}

// linePlace says 12, or Game.log:12 if there are several logs.
func (x *Index) linePlace(log string, line int) string {
	if len(x.Logs) == 1 {
		return fmt.Sprint(line)
	}
	return fmt.Sprintf("%s:%d", safe(log), line)
}

// addSites lists each site once over all the results, and reports whether there are any.
func (x *Index) addSites(table *term.Table, results []rules.Result) bool {
	sites := x.sites(results)
	for _, s := range sites[:min(len(sites), shownSites)] {
		table.Add(term.Faint(s.place), fmt.Sprintf("%d×", s.count), term.Clip(safe(s.name), 2*lineWidth))
	}
	if len(sites) > shownSites {
		table.Add("", term.Faint(x.Lang.Sprintf("and %d more sites", len(sites)-shownSites)))
	}
	return sites != nil
}

func (x *Index) places(results []rules.Result) string {
	var places []string
	for _, r := range results[max(0, len(results)-6):] {
		places = append(places, x.shortPlace(r.Log, PartOf(r))+" ("+term.Join(", ", x.Lang.Sprintf("line %d", r.Evidence[0].Line), safe(Worst(r)))+")")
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
		fmt.Fprintf(&text, "%s · %s:%d · %s\n", term.Bold(x.Lang.Sprintf("unreadable")), safe(u.Log), u.Line, safe(whyUnreadable(u)))
		if u.Text != "" {
			text.WriteString("  " + term.Clip(safe(u.Text), lineWidth) + "\n")
		}
	}
	if total > len(shown) {
		text.WriteString("  " + term.Faint(x.Lang.Sprintf("and %d more", total-len(shown))) + "\n")
	}
	if slices.ContainsFunc(shown, func(u rules.Unreadable) bool { return u.Signal != "" && !strings.HasPrefix(u.Signal, "expect.") }) {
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
	for _, note := range x.knownNotes() {
		text.WriteString(term.Faint(x.Lang.Sprintf("note · ")+safe(note)) + "\n")
	}
	return text.String()
}

// closingNotes follow the verdict.
func (x *Index) closingNotes() (text string) {
	if typed := x.Typed(); typed != "" {
		text += term.Faint(safe(typed)) + "\n"
	}
	if x.failedBeforeAChange() {
		text += term.Faint(x.Lang.Sprintf("Each of these passes in a later session, after a change. To leave out plays from before a fix, add --session since-change.")) + "\n"
	}
	return text
}

// Diagnostics writes the report's errors and warnings, for standard error.
func Diagnostics(w io.Writer, report *rules.Report, l lang.Lang) error {
	return writeDiagnostics(w, report, l, warningLines(report, l, func(log rules.Log) []string { return log.Warnings }))
}

// warningsBesideText leaves out the warnings that the text report says itself.
func (x *Index) warningsBesideText() []string {
	noStamp := x.wantsNoStamp()
	return warningLines(x.Report, x.Lang, func(log rules.Log) []string {
		if noStamp { // it is the last of a stale log's warnings
			return log.Warnings[len(log.Crashes) : len(log.Warnings)-1]
		}
		return log.Warnings[len(log.Crashes):]
	})
}

func warningLines(report *rules.Report, l lang.Lang, of func(rules.Log) []string) (lines []string) {
	said := map[string]int{}
	for _, log := range report.Logs {
		for _, warning := range of(log) {
			if said[warning]++; said[warning] == 1 || said[warning] <= 3 && !strings.Contains(warning, "`") {
				lines = append(lines, l.Sprintf("warning: %s", safe(log.Path)+": "+safe(warning))+"\n")
			}
		}
	}
	return lines
}

func writeDiagnostics(w io.Writer, report *rules.Report, l lang.Lang, warnings []string) error {
	var text strings.Builder
	text.WriteString(strings.Join(warnings, ""))
	for _, message := range report.Errors {
		text.WriteString(l.Sprintf("error: %s", safe(message)) + "\n")
	}
	_, err := io.WriteString(w, text.String())
	return err
}
