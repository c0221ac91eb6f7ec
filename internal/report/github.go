package report

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"tracecheck/rules"
)

// GitHub's limits. It drops what is over them without a word.
const (
	annotationsShown = 10 // of each level, in one step
	annotationLength = 4000
)

type annotation struct {
	level, title string
	log          string
	line         int
	message      []string
}

// Locate gives a log's path from the repository's root, or "" if it is not a plain file there.
type Locate func(log string) string

// GitHub writes workflow commands that annotate the logs' lines. Each problem
// gets one annotation before any gets a second.
func GitHub(w io.Writer, x *Index, locate Locate) error {
	var text strings.Builder
	shown, leftOut := map[string]int{}, 0
	for _, a := range interleave(x.annotations()) {
		if shown[a.level]++; shown[a.level] > annotationsShown {
			leftOut++
			continue
		}
		text.WriteString(a.command(locate))
	}
	closing := annotation{level: "notice", title: "tracecheck", message: []string{Word(x.Verdict) + ": " + x.Conclusion()}}
	closing.message = slices.Concat(closing.message, x.closingLines(), x.knownNotes())
	if leftOut > 0 {
		closing.message = append(closing.message, x.Lang.Sprintf("%d more annotations were left out; see the job summary.", leftOut))
	}
	_, err := io.WriteString(w, text.String()+closing.command(locate))
	return err
}

// annotations returns a list for each problem, the gravest problem first.
func (x *Index) annotations() (problems [][]annotation) {
	if blockers := x.blockers(); len(blockers) > 0 {
		problems = append(problems, []annotation{{level: "error", title: "tracecheck", message: blockers}})
	}
	for _, rule := range x.Listed() {
		title := Word(Standing(rule)) + " " + rule.ID
		if x.HasLines(rule) {
			problems = append(problems, x.brokenAnnotations(rule, title))
		} else if rule.Unmet() {
			problems = append(problems, []annotation{{level: "error", title: title, message: []string{rule.Title, x.Outcome(rule)}}})
		}
	}
	var unreadable, warnings []annotation
	for _, u := range x.Unreadable {
		unreadable = append(unreadable, annotation{"error", x.Lang.Sprintf("unreadable line"), u.Log, u.Line, []string{u.Signal + " " + u.Reason, u.Text}})
	}
	for _, log := range x.Logs {
		if len(log.Warnings) > 0 {
			warnings = append(warnings, annotation{"warning", "tracecheck", log.Path, 0, log.Warnings})
		}
	}
	return append(problems, unreadable, warnings)
}

func (x *Index) brokenAnnotations(rule rules.Rule, title string) []annotation {
	level := "error"
	if rule.Verdict == rules.Warn {
		level = "warning"
	}
	var sessions [][]annotation
	for _, r := range slices.Backward(x.Deciding(rule)) {
		var lines []annotation
		cited, _ := x.citations(r) // GitHub shows no more than these
		for _, c := range cited {
			message := slices.Concat([]string{rule.Title + ": " + x.Figures(r)}, c.lines(), x.StoryLines(r), Advice(r))
			lines = append(lines, annotation{level, title, r.Log, c.line, message})
		}
		sessions = append(sessions, lines)
	}
	return interleave(sessions)
}

// interleave takes the first of each list, then the second of each, and so on.
func interleave[T any](lists [][]T) (all []T) {
	for round := 0; len(lists) > 0; round++ {
		lists = slices.DeleteFunc(lists, func(list []T) bool { return len(list) <= round })
		for _, list := range lists {
			all = append(all, list[round])
		}
	}
	return all
}

var (
	messageEscapes  = strings.NewReplacer("%", "%25", "\n", "%0A")
	propertyEscapes = strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
)

func (a annotation) command(locate Locate) string {
	properties, lines := "", a.message
	if a.log != "" {
		place, file := a.log, locate(a.log)
		if file != "" {
			properties = "file=" + propertyEscapes.Replace(safe(file)) + ","
		}
		if a.line > 0 {
			place += fmt.Sprintf(":%d", a.line)
		}
		if a.line > 0 && file != "" {
			properties += fmt.Sprintf("line=%d,", a.line)
		}
		lines = append([]string{place}, lines...)
	}
	message := safeLines(lines)
	if len(message) > annotationLength {
		message = strings.ToValidUTF8(message[:annotationLength], "") + "…"
	}
	return fmt.Sprintf("::%s %stitle=%s::%s\n", a.level, properties, propertyEscapes.Replace(safe(a.title)), messageEscapes.Replace(message))
}
