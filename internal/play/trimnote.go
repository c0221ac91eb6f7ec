package play

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"tracecheck/ingest"
	"tracecheck/internal/pack"
)

const (
	opening = "Trimmed copy."
	// TrimmedToChange is the note after which a log that was trimmed since a change is judged.
	TrimmedToChange = "Trimmed up to the last change."
)

// TrimNote describes a trimmed log.
type TrimNote struct {
	Stamps []string // a hash of each set of sources that was played
	Skips  []int    // the sessions that were emptied
	Keeps  []string // a key for each kind of line of which none was dropped

	// Copies counts the trimmed logs that the file is made of; 0 for a whole log.
	Copies int
	Start  ingest.Moment
	// FirstRelease is set if the first release wrote the copy. It then lacks the lines of any signal that was added since.
	FirstRelease bool
}

// ReadTrimNote gathers a log's notes.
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
	return n
}

func (n *TrimNote) parse(settings string) {
	n.FirstRelease = true
	for setting := range strings.FieldsSeq(settings) {
		switch key, value, _ := strings.Cut(setting, "="); key {
		case "format":
			n.FirstRelease = false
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
	text := opening + " format=2"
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

// firstReleaseKeys are the keys that the first release wrote for each built-in pack.
var firstReleaseKeys = map[string]string{
	"camera":      "2hcI,G5zj,jus6",
	"carry":       "6Uqk,Albq,PO0p,oWEB,t0Ec",
	"corrections": "1RFg,5D_A,6trO,LNyR,Yqfi,gf7g,kn9v",
	"engine":      "3WbR,CxQn,EOnO,GEes,Uztg,XioZ,XtNc,ZX3b,gt9C,kj88,rMaP,t_Gx",
	"grab":        "Ovvd,PqbJ,VHki,rdog",
	"hits":        "0rXJ,_Q50,i569,jApx",
	"sprint":      "5vKC,XRgO,z-sA",
	"stairs":      "5kYC,VLUm,f9o9,q0YW,xl6O,zKBv",
	"stretcher":   "J2ku,TLtn,VOk5,WQ3Q,i9rz,lhnY,uguA",
}

// Covers reports whether the log still has every line that a pack would read. A copy that the first release trimmed
// for a built-in pack goes on counting for it, though the pack may read more lines by now.
func (n TrimNote) Covers(p *pack.Pack) bool {
	lacks := func(key string) bool { return !slices.Contains(n.Keeps, key) }
	if released, ok := firstReleaseKeys[p.Name.Text]; ok && n.FirstRelease && p.Builtin && !slices.ContainsFunc(strings.Split(released, ","), lacks) {
		return true
	}
	for _, s := range p.Signals {
		if tags := tagKeys(s.Value); (tags == nil || slices.ContainsFunc(tags, lacks)) && lacks(signalKey(p, s.Value)) {
			return n.Copies == 0
		}
	}
	return n.Copies == 0 || !slices.ContainsFunc(cvarKeys(p), lacks)
}

// addedRules are the rules of released packs that read lines which the first release dropped.
var addedRules = []string{"engine/no-rejected-rpc"}

// CoversRule reports whether a copy that covers a pack also has the lines that one of its rules reads.
func (n TrimNote) CoversRule(p *pack.Pack, id string) bool {
	return !n.FirstRelease || !p.Builtin || !slices.Contains(addedRules, id)
}

// TrimKeys names the kinds of line that packs read. They do not depend on a pack's
// name or its rules, so that tuning or copying a pack calls for no new upload.
func TrimKeys(packs []*pack.Pack) (keys []string) {
	for _, p := range packs {
		keys = append(keys, cvarKeys(p)...)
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
