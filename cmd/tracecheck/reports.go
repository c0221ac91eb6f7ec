package main

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"tracecheck/ingest"
	"tracecheck/internal/judge"
	"tracecheck/internal/lang"
	"tracecheck/internal/report"
	"tracecheck/internal/safefile"
	"tracecheck/rules"
)

var reportFormats = []string{"text", "json", "junit", "github", "markdown", "html"}

// reportFile is one --report.
type reportFile struct{ format, path string }

// parseReports returns the flags that are right even if others are not, so that those reports can say so.
// No report may replace a LOG argument or a log.
func parseReports(flags, args []string, logs []ingest.Log) (files []reportFile, err error) {
	inputs := slices.Clone(args)
	for _, log := range logs {
		inputs = append(inputs, log.Path)
	}
	for _, flag := range flags {
		format, path, _ := strings.Cut(flag, "=")
		file, problem := reportFile{format, filepath.Clean(path)}, ""
		switch {
		case path == "" || path == "-":
			problem = "write FORMAT=FILE, as in junit=report.xml; --format chooses what goes to standard output"
		case !slices.Contains(reportFormats, format):
			problem = "no such format; " + lang.Choices(format, reportFormats).String()
		case slices.ContainsFunc(inputs, func(input string) bool { return safefile.Same(path, input) }):
			problem = "that file is one of the logs; write the report somewhere else"
		case slices.Contains(files, file):
			continue
		case slices.ContainsFunc(files, func(other reportFile) bool { return other.path == file.path }):
			problem = "another report goes to that file"
		default:
			files = append(files, file)
			continue
		}
		err = errors.Join(err, lang.Errorf("--report %s: %s", flag, problem))
	}
	return files, err
}

// reportMisuse writes the reports of a check whose command line did not parse, so that no earlier green one is left standing.
func (a *app) reportMisuse(args []string, misuse error) error {
	if !slices.Contains(args, "check") {
		return misuse
	}
	var flags, paths []string
	for i, arg := range args {
		if value, ok := strings.CutPrefix(arg, "--report="); ok {
			flags = append(flags, value)
		} else if i > 0 && args[i-1] == "--report" {
			flags = append(flags, arg)
		} else if !strings.HasPrefix(arg, "-") {
			paths = append(paths, arg)
		}
	}
	if flags == nil {
		return misuse
	}
	found := ingest.Find(paths, a.stdin)
	defer found.Close()
	files, _ := parseReports(flags, paths, found.Logs) // one mistake at a time
	return errors.Join(misuse, (&outcome{app: a, report: judge.NewReport(a.settings.Lang, misuse)}).writeFiles(files))
}

// outcome is a finished check on its way out.
type outcome struct {
	*app
	report *rules.Report
	run    *judge.Run // nil if nothing was judged
	logs   []ingest.Log
}

func (o *outcome) index() *report.Index { return report.NewIndex(o.report, o.settings.Lang) }

// deliver writes the files first: one that cannot be written is an error, which the rest must then show.
func (o *outcome) deliver(format string, files []reportFile) error {
	err := o.writeFiles(files)
	if format == "github" || slices.ContainsFunc(files, func(f reportFile) bool { return f.format == "github" }) {
		o.fail(err, files)
		err = o.appendSummary()
	}
	o.fail(err, files)
	return o.print(format)
}

func (o *outcome) fail(err error, files []reportFile) {
	if err != nil {
		o.report.Errors, o.report.Verdict = append(o.report.Errors, strings.Split(err.Error(), "\n")...), rules.Error
		_ = o.writeFiles(files) // those that fail have just been reported
	}
}

func (o *outcome) writeFiles(files []reportFile) (err error) {
	for _, file := range files {
		err = errors.Join(err, safefile.Write(file.path, func(w io.Writer) error { return o.render(w, file.format) }))
	}
	return err
}

func (o *outcome) render(w io.Writer, format string) error {
	switch format {
	case "json":
		return report.JSON(w, o.report)
	case "junit":
		return report.JUnit(w, o.index())
	case "github":
		return report.GitHub(w, o.index(), o.locate)
	case "markdown":
		return report.Markdown(w, o.index())
	case "html":
		return report.HTML(o.ctx, w, o.index(), report.HTMLOptions{Run: o.run, Timeout: o.settings.Timeout, Version: version})
	}
	var text strings.Builder
	err := errors.Join(report.Diagnostics(&text, o.report), report.Text(&text, o.index()))
	if err == nil {
		_, err = io.WriteString(w, ansi.Strip(text.String()))
	}
	return err
}

// locate implements report.Locate.
func (o *outcome) locate(name string) string {
	i := slices.IndexFunc(o.logs, func(log ingest.Log) bool { return log.Name == name })
	root, err := filepath.Abs(cmp.Or(os.Getenv("GITHUB_WORKSPACE"), "."))
	if i < 0 || err != nil {
		return ""
	}
	if info, err := os.Stat(o.logs[i].Path); err != nil || !info.Mode().IsRegular() {
		return ""
	}
	if path, err := filepath.Rel(root, o.logs[i].Path); err == nil && filepath.IsLocal(path) {
		return filepath.ToSlash(path)
	}
	return filepath.ToSlash(name)
}

// summaryLimit is the size past which GitHub drops a step's whole summary.
const summaryLimit = 1 << 20

func (o *outcome) appendSummary() error {
	path := os.Getenv("GITHUB_STEP_SUMMARY")
	if path == "" {
		return nil
	}
	summary := bytes.NewBufferString("\n")
	if err := o.render(summary, "markdown"); err != nil {
		return err
	}
	if info, err := os.Stat(path); err == nil && info.Size()+int64(summary.Len()) > summaryLimit {
		o.say("warning: the job summary is full, so this report is not in it; run this check in a step of its own")
		return nil
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	if err == nil {
		_, err = file.Write(summary.Bytes())
		err = errors.Join(err, file.Close())
	}
	if err != nil {
		return lang.Errorf("cannot append to GITHUB_STEP_SUMMARY: %w", err)
	}
	return nil
}
