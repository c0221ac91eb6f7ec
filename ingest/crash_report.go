package ingest

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"html"
	"io"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"tracecheck/internal/safefile"
)

const (
	reportName     = "CrashContext.runtime-xml"
	maxReportBytes = 16 << 20
	shownFrames    = 3
	// reportNote begins the line in which a trimmed log carries its crash report.
	reportNote = "Trimmed crash report "
)

// CrashReport is what tracecheck takes from the CrashContext.runtime-xml beside a log. It leaves out the file's personal fields.
type CrashReport struct {
	Type    string   `json:"type"` // such as Crash, Assert, GPUCrash, Ensure or Stall; "" if the file could not be read
	Message string   `json:"message,omitempty"`
	Frames  []string `json:"frames,omitempty"` // the first of the call stack: the game's own, where they can be told
}

// IsFatal reports whether the process stopped. It goes on after an ensure or a stall.
func (r *CrashReport) IsFatal() bool {
	return r.Type != "" && !strings.EqualFold(r.Type, "Ensure") && !strings.EqualFold(r.Type, "Stall")
}

// Masked returns a copy of the report whose texts went through mask, or nil for nil.
func (r *CrashReport) Masked(mask func(string) string) *CrashReport {
	if r == nil {
		return nil
	}
	masked := &CrashReport{Type: r.Type, Message: mask(r.Message)}
	for _, frame := range r.Frames {
		masked.Frames = append(masked.Frames, mask(frame))
	}
	return masked
}

// Note returns the message of a line of [NoteCategory] that gives a log this report.
func (r *CrashReport) Note() string {
	encoded, _ := json.Marshal(r) // it holds only text
	// With its colons escaped, no pack takes the quoted message for a line of the engine.
	return reportNote + strings.ReplaceAll(string(encoded), ": ", `\u003a `)
}

// reportOfNote reads a note. One that is damaged gives a report that could not be read.
func reportOfNote(encoded string) *CrashReport {
	var report CrashReport
	if json.Unmarshal([]byte(encoded), &report) != nil {
		return &CrashReport{}
	}
	return &report
}

func isReportName(base string) bool { return strings.EqualFold(base, reportName) }

// isBesideReport picks the logs of a crash folder, whose Slate.txt and Breadcrumbs files are not logs.
func isBesideReport(base string) bool {
	return isLogName(base) && !strings.EqualFold(path.Ext(base), ".txt")
}

// readReport reads a report leniently, since the engine leaves control characters unescaped and may misname the encoding.
func readReport(open func() (io.ReadCloser, error)) *CrashReport {
	r, err := open()
	if err != nil {
		return &CrashReport{}
	}
	data, err := io.ReadAll(io.LimitReader(r, maxReportBytes))
	if errors.Join(err, r.Close()) != nil {
		return &CrashReport{}
	}
	text, err := safefile.Text(data)
	if err != nil {
		text = strings.ToValidUTF8(strings.ReplaceAll(string(data), "\x00", ""), "\uFFFD")
	}
	return parseReport(text)
}

func parseReport(xml string) *CrashReport {
	element := func(name string) string {
		_, rest, _ := strings.Cut(xml, "<"+name+">")
		if content, _, closed := strings.Cut(rest, "</"+name+">"); closed {
			return strings.TrimSpace(html.UnescapeString(content))
		}
		return ""
	}
	kind := element("CrashType")
	switch { // old engines write no type
	case kind != "":
	case element("IsEnsure") == "true":
		kind = "Ensure"
	case element("IsEnsure") == "false" && element("IsStall") != "true" && strings.Contains(xml, "</RuntimeProperties>"):
		kind = "Crash"
	default:
		return &CrashReport{}
	}
	message := strings.Join(strings.Fields(cmp.Or(element("ErrorMessage"), kind)), " ")
	return &CrashReport{Type: clip(kind, 40), Message: clip(message, maxCrashText), Frames: firstFrames(element("CallStack"))}
}

var (
	// stackFrame matches "Module!Function() [D:\Game\Door.cpp:12]", of which only the module may be known.
	stackFrame  = regexp.MustCompile(`^(?:([^!]*)!)?(.*?)(?: +\[(?:.*[\\/])?([^\\/]*)\])?$`)
	engineFrame = regexp.MustCompile(`(?i)Engine[\\/](Source|Plugins)[\\/]|[\\/]vctools[\\/]|^(ntdll|kernel|vcruntime|ucrtbase|libc\b|libpthread)|UnknownFunction`)
)

// firstFrames names functions and files, but no folders.
func firstFrames(stack string) []string {
	var all, games []string
	for line := range strings.Lines(stack) {
		line = strings.TrimSpace(line)
		parts := stackFrame.FindStringSubmatch(line)
		if parts == nil || line == "" {
			continue
		}
		frame := clip(strings.TrimSpace(path.Base(strings.ReplaceAll(parts[2], `\`, "/"))+" "+parts[3]), 200)
		if all = append(all, frame); parts[1] != "" && !engineFrame.MatchString(line) {
			games = append(games, frame)
		}
	}
	if games != nil {
		all = games
	}
	all = slices.Compact(all)
	return all[:min(len(all), shownFrames)]
}

// reportAlone stands in for the log that a crash folder lacks. Its line names the folder, so that two are not stored as one.
func reportAlone(report Log) Log {
	folder := path.Base(path.Dir(filepath.ToSlash(cmp.Or(report.Path, report.Name))))
	text := fmt.Sprintf("%s: No log lies beside the crash report of %q.\n", NoteCategory, folder)
	return Log{
		Name: report.Name, Path: report.Path, Size: int64(len(text)), CrashReport: readReport(report.Open),
		Open: func() (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(text)), nil },
	}
}
