package report

import (
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"time"

	"tracecheck/internal/term"
	"tracecheck/rules"
)

const (
	shownMaps   = 4
	shownFaults = 8
	listedPlays = 5
	// overviewWarnings is the most lines of warnings that come before an overview.
	overviewWarnings = 3
)

// Overview is what the text report shows of logs that no pack fits.
type Overview struct {
	Health *rules.Report // of the packs that fit any game
	// Errors counts the lines with the verbosity Error, of which those packs judge only a few kinds.
	Errors   int
	Commands []Command
}

// Command is something to try next.
type Command struct{ Line, Purpose string }

func (x *Index) writeOverview(w io.Writer, o *Overview) error {
	var sections []string
	for _, log := range x.Logs {
		sections = append(sections, x.logHeading(log)+x.playsText(log))
	}
	next := term.Bold(x.Lang.Sprintf("To try next")) + "\n"
	for _, c := range o.Commands {
		next += "  " + term.Faint(safe(c.Purpose)) + "\n    " + safe(c.Line) + "\n"
	}
	conclusion := x.Lang.Sprintf("no pack applies to these lines, so nothing was judged")
	if x.Verdict == rules.Error {
		conclusion = x.Conclusion()
	}
	faults := x.privacy.index(o.Health, x.Lang).faultsText()
	if o.Errors > 0 {
		faults += x.Lang.Sprintf("Errors of any kind: %s. `tracecheck baseline` records them, so that only new ones fail.", x.Lang.Lines(o.Errors)) + "\n"
	}
	return writeSections(w, append(sections, x.crashesText(), faults, next, term.Coloured(x.Verdict)+"  "+conclusion+"\n"))
}

// playsText says what was played: a row for each play, or one for them all.
func (x *Index) playsText(log rules.Log) string {
	table := term.Table{Indent: "  "}
	if len(log.Judged) > listedPlays {
		name := fmt.Sprintf("#%s-%s", PartFor(log.Judged[0]), PartFor(log.Judged[len(log.Judged)-1]))
		table.Add(append([]string{name, x.Lang.Sprintf("%d plays", len(log.Judged))}, x.playCells(log.Judged...)...)...)
		return table.String()
	}
	for _, s := range log.Judged {
		table.Add(append([]string{"#" + PartFor(s).String(), startOf(s)}, x.playCells(s)...)...)
	}
	return table.String()
}

// playCells gives the length, the maps and the most clients of some plays.
func (x *Index) playCells(plays ...rules.Session) []string {
	var maps []string
	seconds, clients, length := 0.0, 0, ""
	for _, s := range plays {
		if seconds, clients = seconds+s.Seconds, max(clients, s.Clients); s.Map != "" && !slices.Contains(maps, s.Map) {
			maps = append(maps, s.Map)
		}
	}
	if len(maps) > shownMaps {
		maps = append(maps[:shownMaps], x.More(len(maps)-shownMaps))
	}
	if seconds >= 10*time.Minute.Seconds() {
		length = x.Lang.Sprintf("%.0f min", seconds/60)
	} else if seconds > 0 {
		length = fmt.Sprintf("%3.0f s", seconds)
	}
	return []string{length, safe(strings.Join(maps, ", ")), x.clients(clients)}
}

var sourceFolder = regexp.MustCompile(`\[File:[^\]]*[\\/]`)

// withoutFolder leaves room for an ensure's message, which follows the path of its source file.
func withoutFolder(site string) string { return sourceFolder.ReplaceAllString(site, "[File:") }

// faultsText lists each site of each broken rule. Every rule gets a row before any gets a second.
func (x *Index) faultsText() string {
	var byRule [][][]string
	for _, rule := range x.Listed() {
		var rows [][]string
		if rule.Verdict.Broken() && rule.ID != "engine/no-crash" { // crashes have their own section
			for _, site := range x.sites(x.Deciding(rule)) {
				rows = append(rows, []string{rule.ID, term.Faint(site.place), fmt.Sprintf("%d×", site.count), term.Clip(safe(withoutFolder(site.name)), 2*lineWidth/3)})
			}
		} else if x.HasLines(rule) && rule.Verdict == rules.Untested {
			r := x.Deciding(rule)[0]
			rows = [][]string{{rule.ID, term.Faint(x.linePlace(r.Log, r.Evidence[0].Line)), "", x.Quote(r.Evidence[0])}}
		}
		byRule = append(byRule, rows)
	}
	rows, table := interleave(byRule), term.Table{Indent: "  "}
	if len(rows) == 0 && (x.Verdict == rules.Fail || x.Verdict == rules.Error) {
		return ""
	} else if len(rows) == 0 {
		return x.Lang.Sprintf("No crash, ensure, Blueprint fault or failed connection was found.") + "\n"
	}
	for _, row := range rows[:min(len(rows), shownFaults)] {
		table.Add(row...)
	}
	text := term.Bold(x.Lang.Sprintf("The engine's and the connections' faults")) + "\n" + table.String()
	if len(rows) > shownFaults {
		text += "  " + term.Faint(x.Lang.Sprintf("and %d more sites", len(rows)-shownFaults)) + "\n"
	}
	return text
}
