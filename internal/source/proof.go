package source

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"tracecheck/ingest"
	"tracecheck/internal/engine"
	"tracecheck/internal/lang"
)

// Witness says which lines of one log were printed by the changed code.
type Witness struct {
	tally   *Tally
	Summary *ingest.Summary
	saved   time.Time     // when the last changed file was, on the log's clock
	refusal *lang.Message // why no line of the log counts
	removed []Sighting
	// unbuilt is set if the binaries on the player's disk are older than a changed file. A Live Coding patch dies with its process.
	unbuilt bool
}

// Read shows a whole log to the tally.
func (t *Tally) Read(ctx context.Context, log ingest.Log) (*Witness, error) {
	summary, err := log.Scan(ctx, "", func(e *ingest.Entry) error {
		t.See(e)
		return nil
	})
	if err != nil {
		return nil, lang.Errorf("%s: %w", log.Name, err)
	}
	return t.Witness(summary, log.Path), nil
}

// Witness takes a log that has been read to its end. path is its file, or "".
func (t *Tally) Witness(summary *ingest.Summary, path string) *Witness {
	w := &Witness{tally: t, Summary: summary}
	if t.changes == nil || t.changes.Newest == nil {
		return w
	}
	w.saved = t.changes.Newest.Saved
	w.removed = slices.DeleteFunc(slices.Clone(t.Sightings), func(s Sighting) bool { return s.Kind != Removed })
	if t.note != "" {
		w.readNote()
		return w
	}
	if t.changes.undated {
		w.ignoreDates()
		return w
	}
	w.unbuilt = t.changes.isUnbuilt(projectAbove(path))
	if info, err := os.Stat(path); err == nil && summary.Zone == 0 {
		w.allowForLocalTime(info.ModTime())
	}
	return w
}

// isUnbuilt reports whether a changed file of a project is newer than all the binaries beside its Source folder, if there are any.
func (c *Changes) isUnbuilt(project string) bool {
	return project != "" && slices.ContainsFunc(c.Files, func(f *File) bool {
		owner := nearest(filepath.Dir(f.Path), func(dir string) bool { return holds(dir, ".uproject", ".uplugin") })
		if !strings.HasPrefix(owner, project) {
			return false
		}
		names, _ := fs.Glob(os.DirFS(owner), "Binaries/*/*") // the pattern is valid
		var built time.Time
		for _, name := range names {
			isModule := slices.Contains([]string{".dll", ".so", ".dylib"}, filepath.Ext(name)) && strings.Contains(name, "Editor-") && !strings.Contains(name, ".patch_")
			if info, err := os.Stat(filepath.Join(owner, name)); isModule && err == nil && info.ModTime().After(built) {
				built = info.ModTime()
			}
		}
		return !built.IsZero() && built.Before(f.Saved)
	})
}

// TrustStamp is for an upload that has the stamps which check asks for. If they cover every changed file, they stand in for its dates.
func (f *Finder) TrustStamp(w *Witness) {
	covered := map[string]bool{}
	for _, path := range f.Stamped {
		if path, err := filepath.Abs(path); err == nil {
			covered[pathKey(path)] = true
		}
	}
	if !slices.ContainsFunc(w.tally.changes.Files, func(file *File) bool { return !covered[pathKey(file.Path)] }) {
		w.ignoreDates()
	}
}

// ignoreDates leaves the date in a copy's own note as it is.
func (w *Witness) ignoreDates() {
	if !w.saved.IsZero() && w.tally.note == "" {
		w.saved, w.unbuilt = time.Unix(0, 0), false
	}
}

// allowForLocalTime is for a log that is stamped in local time, which looks the same as UTC. East of Greenwich, its plays would
// seem to be hours newer than they are. It gives itself away by a last line that is dated after the file was written.
func (w *Witness) allowForLocalTime(written time.Time) {
	const slack, furthestEast = time.Minute, 14 * time.Hour
	ahead := w.tally.origin.Add(seconds(w.tally.last)).Sub(written)
	if _, offset := written.Zone(); ahead > slack && ahead <= furthestEast && (offset > 0 || written.Before(w.saved)) {
		w.saved = w.saved.Add(max(ahead, time.Duration(offset)*time.Second))
	}
}

// Doubt says why a sighting may be of other code than the changed one, or returns nil.
func (w *Witness) Doubt(s Sighting) *lang.Message {
	if w.saved.IsZero() { // no code changed
		return nil
	}
	t, file, b := w.tally, w.tally.changes.Newest.Name, w.buildOf(s.Moment)
	session := w.Summary.Sessions[s.Session]
	began := session.Start
	if session.Outside { // as a run of tests is, which may follow a compile
		began = b.made
	}
	stale := slices.IndexFunc(w.removed, func(old Sighting) bool { return old.Line >= b.from && old.Line <= b.until })
	switch {
	case w.refusal != nil:
		return w.refusal
	case !s.dated || began.IsZero():
		return lang.Messagef("it has no dates, so nothing shows that the play is newer than the change")
	case began.Before(w.saved) && t.trimmed && t.note == "":
		return lang.Messagef("it is older than this copy of %s; upload a copy made with `tracecheck trim --changed`", file)
	case began.Before(w.saved):
		return lang.Messagef("the play began before %s was saved; play again", file)
	case b.failed > 0:
		return lang.Messagef("the compile on line %d failed, so the play ran the old code; compile, and play again", b.failed)
	case b.replaced > 0:
		return lang.Messagef("the code was compiled only after the play, on line %d; play again", b.replaced)
	case b.isKnown && b.made.Before(w.saved):
		return lang.Messagef("nothing was compiled after %s was saved, so the play ran the old code; compile, and play again", file)
	case w.unbuilt && b.isKnown && !b.isCompiled:
		return lang.Messagef("the project's binaries are older than %s, so the play ran the old code; build, and play again", file)
	case stale >= 0:
		return lang.Messagef("line %d is from a statement that the change removed, so the play ran the old code; compile, and play again", w.removed[stale].Line)
	}
	return nil
}

// build is the code that a process runs between two compiles.
type build struct {
	from, until int       // lines
	made        time.Time // when its compile began, or else its process
	isKnown     bool      // the log shows one of those beginnings, and is no mere excerpt
	isCompiled  bool      // by Live Coding or a hot reload
	// failed is the line of a compile that should have brought it up to date, and replaced that of a later one which found
	// work to do. If nothing has been saved since the play, either shows that the play did not run what was saved.
	failed, replaced int
}

func (w *Witness) buildOf(at engine.Moment) build {
	log := w.Summary
	n := log.Sessions[at.Session].Process
	process := log.Processes[n]
	b := build{from: process.First.Line, until: process.Last.Line, isKnown: process.Started}
	for _, s := range log.Sessions {
		if s.Process == n && !s.Start.IsZero() && (b.made.IsZero() || s.Start.Before(b.made)) {
			b.made = s.Start
		}
	}
	for _, c := range log.Compiles {
		switch {
		case c.Line < b.from || c.Line > b.until:
		case c.Failed:
			b.failed = c.Line
		case c.Line <= at.Line:
			b = build{from: c.Line, until: b.until, made: w.tally.origin.Add(seconds(c.Began.T)), isKnown: true, isCompiled: true}
		case slices.Contains(log.Recompiles, c.Moment):
			b.until, b.replaced = c.Line, c.Line
		}
	}
	return b
}

// noteOpening begins the line by which a trimmed copy says what code was on the player's disk, and since when.
// A checkout dates every file afresh, so only that line lets an upload count.
const noteOpening = "Trimmed for changes:"

// note returns the message of that line. A copy of a copy claims what the first one did.
func (w *Witness) note() string {
	var stamps []string
	for _, f := range w.tally.changes.Files {
		stamps = append(stamps, f.stamp())
	}
	if stamps == nil {
		return w.tally.note
	}
	return cmp.Or(w.tally.note, fmt.Sprintf("%s saved=%d unbuilt=%t files=%s", noteOpening, w.saved.UnixMilli(), w.unbuilt, strings.Join(stamps, ",")))
}

// Upload is what a trimmed copy must have for --changed.
type Upload struct {
	// Lines are those to keep whole, by their numbers.
	Lines map[int]bool
	// Note is a message to write in the category of tracecheck's own lines, or "".
	Note string
	// Warning says why none of those lines counts, or is nil.
	Warning *lang.Message
}

// Upload reads a log for what its trimmed copy must have. Without --changed, that is nothing.
func (f *Finder) Upload(ctx context.Context, log ingest.Log) (u Upload, err error) {
	if f.Ref() == "" {
		return u, nil
	}
	changes, err := f.Changes(ctx, []string{log.Path})
	if err != nil {
		return u, err
	}
	t := changes.Watch()
	w, err := t.Read(ctx, log)
	if err != nil {
		return u, err
	}
	u.Lines, u.Note = map[int]bool{}, w.note()
	anyCounts := false
	for _, s := range t.Sightings {
		if u.Lines[s.Line] = true; s.Kind == Printed && !anyCounts {
			u.Warning = w.Doubt(s)
			anyCounts = u.Warning == nil
		}
	}
	return u, nil
}

// stamp is the same in any checkout on any system.
func (f *File) stamp() string {
	sum := sha256.Sum256(f.Whole[:])
	return hex.EncodeToString(sum[:8])
}

func (w *Witness) readNote() {
	var saved int64
	var list string
	_, err := fmt.Sscanf(w.tally.note, noteOpening+" saved=%d unbuilt=%t files=%s", &saved, &w.unbuilt, &list)
	w.saved = time.UnixMilli(saved)
	stamps := strings.Split(list, ",")
	for _, f := range w.tally.changes.Files {
		if w.refusal == nil && (err != nil || !slices.Contains(stamps, f.stamp())) {
			w.refusal = lang.Messagef("it is a play of another %s; play this code, then `tracecheck trim --changed`", f.Name)
		}
	}
}
