package play

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"tracecheck/ingest"
	"tracecheck/internal/engine"
	"tracecheck/internal/pack"
)

const (
	opening = "Trimmed copy."
	// TrimmedToChange is the note after which a log that was trimmed since a change is judged.
	TrimmedToChange = "Trimmed up to the last change."
	// trimFormat is that of the copies which this release writes.
	trimFormat = 3
)

// TrimNote describes a trimmed log.
type TrimNote struct {
	Stamps []string // a hash of each set of sources that was played
	Skips  []int    // the sessions that were emptied
	Keeps  []string // a key for each kind of line of which none was dropped

	// Copies counts the trimmed logs that the file is made of; 0 for a whole log.
	Copies int
	Start  engine.Moment
	format int
}

// ReadTrimNote gathers a log's notes. That of an earlier release is read as this one would have written it.
func ReadTrimNote(summary *ingest.Summary) (n TrimNote) {
	for _, line := range summary.Notes {
		if settings, ok := strings.CutPrefix(line.Text, opening); ok {
			n.Copies++
			n.parse(settings)
		} else if line.Text == TrimmedToChange {
			n.Start = line.Moment
		}
	}
	if n.Copies > 1 { // one copy's note must not hide another's lines
		return TrimNote{Copies: n.Copies}
	}
	n.migrateKeys()
	return n
}

func (n *TrimNote) parse(settings string) {
	n.format = 1
	for setting := range strings.FieldsSeq(settings) {
		switch key, value, _ := strings.Cut(setting, "="); key {
		case "format":
			n.format, _ = strconv.Atoi(value) // one that is damaged gets no migration
		case "stamp":
			n.Stamps = strings.Split(value, ",")
		case "keeps":
			n.Keeps = strings.Split(value, ",")
		case "skips":
			for word := range strings.SplitSeq(value, ",") {
				if session, err := strconv.Atoi(word); err == nil {
					n.Skips = append(n.Skips, session)
				}
			}
		}
	}
}

// String is the message of a trimmed log's first line.
func (n TrimNote) String() string {
	text := fmt.Sprint(opening, " format=", trimFormat)
	if n.Stamps != nil {
		text += " stamp=" + strings.Join(n.Stamps, ",")
	}
	if len(n.Skips) > 0 {
		text += " skips=" + strings.ReplaceAll(strings.Trim(fmt.Sprint(n.Skips), "[]"), " ", ",")
	}
	return text + " keeps=" + strings.Join(n.Keeps, ",")
}

// HasStamp reports whether the copy is of a play of the sources with this hash.
func (n TrimNote) HasStamp(hash string) bool { return slices.Contains(n.Stamps, hash) }

func (n TrimNote) lacks(key string) bool { return !slices.Contains(n.Keeps, key) }

// Covers reports whether the log still has every line that a pack would read.
func (n TrimNote) Covers(p *pack.Pack) bool {
	if n.Copies == 0 || p.Builtin && !n.lacks(builtinKey(p.Name.Text)) {
		return true
	}
	for _, s := range p.Signals {
		if tags := tagKeys(s.Value); (tags == nil || slices.ContainsFunc(tags, n.lacks)) && n.lacks(signalKey(p, s.Value)) {
			return false
		}
	}
	return !slices.ContainsFunc(slices.Concat(cvarKeys(p), tableKeys(p)), n.lacks)
}

// TrimKeys names the kinds of line that packs read. They do not depend on a pack's
// name or its rules, so that tuning or copying a pack calls for no new upload.
func TrimKeys(packs []*pack.Pack) (keys []string) {
	for _, p := range packs {
		keys = slices.Concat(keys, cvarKeys(p), tableKeys(p))
		for _, named := range p.Signals {
			if s := named.Value; len(s.Tags) > 0 && len(s.Category)+len(s.Templates)+len(s.Verbosity)+len(s.Contains) == 0 && !s.Loose {
				keys = append(keys, tagKeys(s)...)
			} else {
				keys = append(keys, signalKey(p, s))
			}
		}
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

// tableKeys has a key for each of the engine's tables that a pack reads, and whose lines not every copy keeps.
func tableKeys(p *pack.Pack) (keys []string) {
	for _, table := range []string{pack.FaultsTable, pack.ConnectionsTable} {
		if p.Mentions(table) {
			keys = append(keys, key(table))
		}
	}
	return keys
}

func tagKeys(s pack.Signal) (keys []string) {
	for _, tag := range s.Tags {
		keys = append(keys, key(strings.ToLower(strings.Trim(tag.Text, "[]"))))
	}
	return keys
}

func cvarKeys(p *pack.Pack) (keys []string) {
	if p.Switch != "" {
		keys = append(keys, key("="+strings.ToLower(p.Switch)))
	}
	for _, tuning := range p.Tuning {
		keys = append(keys, key("="+strings.ToLower(tuning.Key.Text)))
	}
	return keys
}

func signalKey(p *pack.Pack, s pack.Signal) string {
	var labels []string
	for _, f := range s.Fields {
		labels = append(labels, f.Value.LabelsOr(f.Key.Text)...)
	}
	labels = slices.Concat(labels, pack.Texts(s.Verbosity), pack.Texts(s.Contains))
	return key(fmt.Sprintf("%q%q%q%q%t", pack.Texts(s.Tags), pack.Texts(s.Category), pack.Texts(s.Templates), labels, p.Mentions("message")))
}

func key(text string) string {
	sum := sha256.Sum256([]byte(text))
	return base64.RawURLEncoding.EncodeToString(sum[:3])
}
