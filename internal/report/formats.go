package report

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"tracecheck/ingest"
	"tracecheck/internal/lang"
	"tracecheck/rules"
)

// Formats are the values of --format and --report.
var Formats = []string{"text", "json", "junit", "github", "markdown", "html"}

// Outcome is a finished check, with all that any format needs.
type Outcome struct {
	Report *rules.Report
	Lang   lang.Lang
	Logs   []ingest.Log // so that annotations can name their files
	HTML   HTMLOptions
	// Overview, if it is set and gives one, replaces the text report.
	Overview func() *Overview
}

// Console is where a command prints.
type Console struct {
	Out, Err io.Writer
	// Styled is Out for text with colours, which it drops where they are not wanted.
	Styled io.Writer
}

// Print writes warnings and errors to standard error, and the report to standard output.
func (o *Outcome) Print(ctx context.Context, to Console, format string) error {
	var err error
	if (format == "text" || format == "github") && len(o.Report.Logs) > 0 {
		err = o.writeText(to.Styled, to.Err)
	} else {
		err = Diagnostics(to.Err, o.Report, o.Lang)
	}
	if err != nil || format == "text" {
		return err
	}
	return o.render(ctx, to.Out, format)
}

// writeText writes the warnings and errors, and then the text report or the overview.
func (o *Outcome) writeText(out, diagnostics io.Writer) error {
	x := o.index()
	warnings := x.warningsBesideText()
	if o.Overview == nil || o.Overview() == nil {
		return errors.Join(writeDiagnostics(diagnostics, o.Report, o.Lang, warnings), Text(out, x))
	}
	warnings = warnings[:min(len(warnings), overviewWarnings)]
	return errors.Join(writeDiagnostics(diagnostics, o.Report, o.Lang, warnings), x.writeOverview(out, o.Overview()))
}

func (o *Outcome) index() *Index { return NewIndex(o.Report, o.Lang) }

// render writes the report as a file of the format holds it.
func (o *Outcome) render(ctx context.Context, w io.Writer, format string) error {
	switch format {
	case "json":
		return JSON(w, o.Report)
	case "junit":
		return JUnit(w, o.index())
	case "github":
		return GitHub(w, o.index(), o.locate)
	case "markdown":
		return Markdown(w, o.index())
	case "html":
		return HTML(ctx, w, o.index(), o.HTML)
	}
	var text strings.Builder
	err := o.writeText(&text, &text)
	if err == nil {
		_, err = io.WriteString(w, ansi.Strip(text.String()))
	}
	return err
}

// locate implements [Locate].
func (o *Outcome) locate(name string) string {
	i := slices.IndexFunc(o.Logs, func(log ingest.Log) bool { return log.Name == name })
	root, err := filepath.Abs(cmp.Or(os.Getenv("GITHUB_WORKSPACE"), "."))
	if i < 0 || err != nil {
		return ""
	}
	if info, err := os.Stat(o.Logs[i].Path); err != nil || !info.Mode().IsRegular() {
		return ""
	}
	if path, err := filepath.Rel(root, o.Logs[i].Path); err == nil && filepath.IsLocal(path) {
		return filepath.ToSlash(path)
	}
	return filepath.ToSlash(name)
}
