package report

import (
	"context"
	"errors"
	"slices"
	"strings"

	"tracecheck/grammar"
	"tracecheck/ingest"
	"tracecheck/internal/engine"
	"tracecheck/internal/lang"
	"tracecheck/internal/mask"
	"tracecheck/rules"
)

// notFromLogs are the fields of a report that the user typed, or that are our own. Every other text is masked.
var notFromLogs = []string{
	"Report.PassedOver", "Log.Path", "Log.Stamp", "Stored.Status", "Session.Part", "Test.Result", "Member.Log", "Member.Side",
	"Rule.ID", "Rule.ToTest", "Result.Log", "Result.Part", "Result.Rule", "Result.Unit", "Unreadable.Log", "Unreadable.Part", "Unreadable.Signal",
	"Place.File", "Place.Function", "Place.Path",
}

// Privacy is what one output may show of some logs.
type Privacy struct {
	*mask.Masker
	opening map[logLine]bool
}

type logLine struct {
	log  string
	line int
}

// PrivacyFor reads logs for the names and secrets that a format must hide even where they have no label.
func PrivacyFor(ctx context.Context, format string, logs []ingest.Log) *Privacy {
	p := &Privacy{mask.For(format), map[logLine]bool{}}
	for _, log := range logs {
		p.read(ctx, log)
	}
	return p
}

// longestOpening is more lines than any engine prints before it starts to stamp them.
const longestOpening = 2000

var errEnough = errors.New("the rest of the log is not needed")

// read also notes a log's opening lines, which describe the machine and its user. A warning or an error among them is a fault like any other.
func (p *Privacy) read(ctx context.Context, log ingest.Log) {
	var unstamped []int
	inOpening := false
	_, _ = log.Scan(ctx, "", func(e *ingest.Entry) error { // the command has reported a log that cannot be read
		p.Learn(e.Category, e.Message)
		inOpening = inOpening || e.Line == 1 && strings.HasPrefix(e.Message, engine.Opening)
		switch isFault := e.Verbosity == "Warning" || e.Verbosity == "Error" || e.Verbosity == "Fatal"; {
		case e.Line > longestOpening && p.SecretsOnly():
			return errEnough
		case e.Line > longestOpening:
		case inOpening && e.Clock != grammar.NoClock:
			for _, line := range unstamped {
				p.opening[logLine{log.Name, line}] = true
			}
			inOpening = false
		case isFault:
		case e.Category == "LogInit" && e.Clock == grammar.NoClock:
			p.opening[logLine{log.Name, e.Line}] = true
		case inOpening:
			unstamped = append(unstamped, e.Line)
		}
		return nil
	})
}

// index is the one point through which a report passes on its way out. It indexes a masked copy.
func (p *Privacy) index(report *rules.Report, l lang.Lang) *Index {
	report = mask.Copy(p.Masker, report, notFromLogs...)
	for _, r := range report.Results {
		for i, e := range r.Evidence {
			r.Evidence[i].Text = p.unlessOpening(r.Log, e.Line, e.Text, l)
		}
		for i, site := range r.Sites {
			if p.opening[logLine{r.Log, site.FirstLine}] {
				r.Sites[i].Text = ""
			}
		}
	}
	for i, u := range report.Unreadable {
		report.Unreadable[i].Text = p.unlessOpening(u.Log, u.Line, u.Text, l)
	}
	x := NewIndex(report, l)
	x.privacy = p
	return x
}

func (p *Privacy) unlessOpening(log string, line int, text string, l lang.Lang) string {
	if p.opening[logLine{log, line}] {
		return l.Sprintf("(one of the log's opening lines, which no report quotes)")
	}
	return text
}

// quotesLines reports whether a report holds any line of a log. One that does not can be masked without reading the logs again.
func quotesLines(report *rules.Report) bool {
	return len(report.Unreadable) > 0 || len(report.Rules) == 0 ||
		slices.ContainsFunc(report.Logs, func(log rules.Log) bool { return len(log.Warnings)+len(log.Tests) > 0 }) ||
		slices.ContainsFunc(report.Results, func(r rules.Result) bool { return len(r.Evidence)+len(r.KnownSites) > 0 })
}
