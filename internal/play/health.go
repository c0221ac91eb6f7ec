package play

import (
	"slices"
	"strings"

	"tracecheck/ingest"
)

// healthFacts says how the process and its plays began and ended. The engine pack reads these sentences.
func (f *File) healthFacts() (facts []Fact) {
	add := func(at ingest.Moment, text string) { facts = append(facts, Fact{at, ingest.NoteCategory, text}) }
	for _, world := range f.worlds() {
		add(world.Moment, "A world came up: "+world.Text)
	}
	for _, reason := range f.Health.Reasons {
		add(reason.Moment, "The ensure says: "+reason.Text)
	}
	for _, crash := range f.Health.Crashes {
		add(crash.Moment, "The process stopped: "+crashSite(crash))
	}
	for _, unended := range f.unended() {
		add(unended.Moment, unended.Text)
	}
	switch report := f.Health.Report; {
	case report == nil:
	case report.Type == "":
		add(f.lastMoment(), "The crash report is broken.")
	case strings.EqualFold(report.Type, "Ensure"):
		add(f.lastMoment(), "The crash report is of an ensure: "+report.Message)
	}
	return facts
}

// crashSite adds the function to a message that names no place, as that of an access violation does not.
func crashSite(c ingest.Crash) string {
	if c.Report == nil || len(c.Report.Frames) == 0 || strings.Contains(c.Text, "[File:") {
		return c.Text
	}
	function, _, _ := strings.Cut(c.Report.Frames[0], "(")
	return c.Text + " @ " + function
}

// worlds lists the maps of a log with no PIE session. A copy of the first release has lost them, and the end of its process.
func (f *File) worlds() []ingest.Note {
	if len(f.Sessions) > 1 || f.Trim.FirstRelease {
		return nil
	}
	return f.Health.Worlds
}

// unended leaves out what a copy of the first release cannot show: it kept the end of a play, but not that of a process.
func (f *File) unended() []ingest.Note {
	return slices.DeleteFunc(slices.Clone(f.Health.Unended), func(n ingest.Note) bool { return f.Trim.FirstRelease && n.Session == 0 })
}

// lastMoment is the log's last line.
func (f *File) lastMoment() ingest.Moment {
	n := max(0, slices.IndexFunc(f.Sessions, func(s ingest.Session) bool { return s.LastLine == f.Lines }))
	return ingest.Moment{Line: f.Lines, Session: n, T: f.Sessions[n].EndT}
}

// IsUnended reports whether the log stops in the part, with no sign that it ended.
func (p *Part) IsUnended() bool {
	return slices.ContainsFunc(p.File.unended(), func(n ingest.Note) bool {
		return n.Session == p.Session && p.FirstLine <= n.Line && n.Line <= p.LastLine
	})
}
