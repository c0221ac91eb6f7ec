package trim

import (
	"regexp"
	"slices"
	"sort"
	"strings"

	"tracecheck/ingest"
	"tracecheck/internal/pack"
	"tracecheck/internal/play"
)

const opening = "Log file open, "

var connectionWords = regexp.MustCompile(`^(UNetConnection::Close:).*(IsServer: \w+, PC: \w*,?)`)

// eventWords finds, in the line of an event, the words that make it one. Each group is kept.
var eventWords = map[ingest.Event]*regexp.Regexp{
	ingest.SessionStart:    regexp.MustCompile(`^(Creating play world package:\s*/Game/.*)|^(Creating play world package:).*?(/?[^/]*)$`),
	ingest.SessionEnd:      regexp.MustCompile(`^(Shutting down PIE online subsystems)`),
	ingest.Recompiled:      regexp.MustCompile(`^(Live coding succeeded|HotReload took|New page: Compile \S+$|New page: \S+ (?:컴파일|をコンパイル)$)`),
	ingest.ClientJoined:    regexp.MustCompile(`^(Join succeeded:?)`),
	ingest.ServerWelcomed:  regexp.MustCompile(`^(Welcomed by server)`),
	ingest.DedicatedServer: regexp.MustCompile(`(?i)^(Command ?Line:).*(\s-server)(?:\s|$)|^(Platform=\w+)|^(Mounting pak file ).*(-(?:Windows|Linux)Server\.pak)`),
	ingest.EngineVersion:   regexp.MustCompile(`^(Engine Version: [\d.]*-?)`),
	ingest.WorldUp:         regexp.MustCompile(`^(Bringing World \S+ up for play).*( at .*)|^(Bringing World).*( at .*)`),
	ingest.ClientLeft:      connectionWords,
	ingest.ServerLeft:      connectionWords,
	ingest.Progress: regexp.MustCompile(`^(LoadMap: |SeamlessTravel to|Engine exit requested|Log file closed|Test Completed\.)|` +
		`^(Bringing World \S+ up for play)|^(Found \d+ \w+ \w+)|(.*)`),
}

// eventSpans returns the parts of a message that tell about the play itself, or nil.
func (w *writer) eventSpans(e *ingest.Entry) (keep []span) {
	whole := []span{{0, len(e.Message)}}
	switch {
	case e.Event == ingest.Crashed, e.Event == ingest.EnsureReason && w.lastRead == w.reasonOf(e):
		return whole
	case e.Event == ingest.MarkSet, play.IsHandshake(e), w.anchors[e.Line] && !e.Continues && strings.HasPrefix(e.Message, opening):
		return whole
	case e.Event == ingest.CVarShown:
		if w.cvars++; w.usesCVar(w.Summary.CVars[w.cvars-1].Name) || e.Category == "LogNet" { // reports show emulated lag
			return whole
		}
		return nil
	case eventWords[e.Event] == nil:
		return nil
	}
	groups := eventWords[e.Event].FindStringSubmatchIndex(e.Message)
	for i := 2; i < len(groups); i += 2 {
		if groups[i] >= 0 {
			keep = append(keep, span{groups[i], groups[i+1]})
		}
	}
	return keep
}

// reasonOf returns the line of the ensure whose message this is.
func (w *writer) reasonOf(e *ingest.Entry) int {
	reasons := w.Health.Reasons
	return reasons[sort.Search(len(reasons), func(i int) bool { return reasons[i].Line >= e.Line })-1].Line
}

// usesCVar reports whether a pack or a required condition reads a console variable, or the
// player gave it a number, which reports name. Typed text is left out, since it may be personal.
func (w *writer) usesCVar(name string) bool {
	return w.Requires(name) || w.typed[strings.ToLower(name)] || slices.ContainsFunc(w.packs, func(p *pack.Pack) bool { return p.UsesCVar(name) })
}

// typedNumbers gives, by lower-case name, the console variables that were typed and only ever hold numbers.
func typedNumbers(cvars []ingest.CVar) map[string]bool {
	typed, hasText := map[string]bool{}, map[string]bool{}
	for _, c := range cvars {
		name := strings.ToLower(c.Name)
		_, isNumber := pack.ParseQuantity(c.Value)
		hasText[name] = hasText[name] || !isNumber
		typed[name] = (typed[name] || c.Typed) && !hasText[name]
	}
	return typed
}
