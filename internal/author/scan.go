package author

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"

	"tracecheck/grammar"
	"tracecheck/ingest"
	"tracecheck/internal/lang"
)

// Bounds on memory, for a log whose lines all differ.
const (
	maxKinds      = 20_000
	maxFields     = 64
	maxActors     = 1000
	maxExampleLen = 2000
)

// Survey is the kinds of line in some logs.
type Survey struct {
	Lines int     `json:"lines"`
	Kinds []*Kind `json:"kinds"` // most frequent first
	// Hidden counts the engine's lines that are left out, and Unsorted those past the limit on kinds.
	Hidden   int `json:"hidden_lines"`
	Unsorted int `json:"unsorted_lines"`
}

// Kind is lines that differ only in their values.
type Kind struct {
	Number   int      `json:"kind"` // the same with and without the engine's kinds
	Category string   `json:"category"`
	Tag      string   `json:"tag"`
	Count    int      `json:"count"`
	Rate     float64  `json:"rate"` // lines a second while they are printed; 0 if unknown
	Sides    []string `json:"sides"`
	Actors   []string `json:"actors"`
	Example  string   `json:"example"` // the first line's message
	Log      string   `json:"log"`
	Line     int      `json:"line"`
	Fields   []*Field `json:"fields"`
	Engine   bool     `json:"engine"`

	actors        map[string]bool
	inPlay        bool
	stretch       [2]int // the log and session of the last line
	lastT, active float64
	intervals     int
}

type surveyor struct {
	only Filter
	Survey
	kinds  map[string]*Kind
	parser grammar.Parser
	key    []byte
	all    bool
}

// Scan surveys logs. Unless all is set, the engine's own kinds are left out.
func Scan(ctx context.Context, logs []ingest.Log, all bool) (*Survey, error) {
	return ScanOnly(ctx, logs, all, nil)
}

// Filter says whether a line of the log with an index counts.
type Filter func(log int, e *ingest.Entry) bool

// ScanOnly is Scan for the lines that pass a filter, if there is one.
func ScanOnly(ctx context.Context, logs []ingest.Log, all bool, only Filter) (*Survey, error) {
	s := &surveyor{kinds: map[string]*Kind{}, all: all, only: only}
	var errs []error
	for i, log := range logs {
		if err := s.add(ctx, i, log); err != nil {
			errs = append(errs, lang.Errorf("%s: %w", log.Name, err))
		}
	}
	return s.finish(), errors.Join(errs...)
}

func (s *surveyor) add(ctx context.Context, index int, log ingest.Log) error {
	outside := map[*Kind]bool{} // kinds seen outside PIE, and whether a world was up by then
	worldUp, startingUp := false, false
	summary, err := log.Scan(ctx, "", func(e *ingest.Entry) error {
		worldUp = worldUp || e.Event == ingest.WorldUp
		startingUp = strings.HasPrefix(e.Text, "Log file open") || startingUp && e.Frame <= 0 && e.Session == 0 && !worldUp
		if s.only != nil && !s.only(index, e) {
			return nil
		}
		switch kind := s.visit(index, log.Name, e); {
		case kind == nil || kind.inPlay || startingUp && e.Category != "LogTemp" && e.Frame == 0:
		case startingUp && e.Clock == grammar.NoClock && !hasValues(kind):
		case e.Session > 0 || hasValues(kind):
			kind.inPlay = true
		default:
			outside[kind] = worldUp
		}
		return nil
	})
	if err == nil && len(summary.Sessions) == 1 { // a packaged game's log, or a paste
		for kind, inWorld := range outside {
			kind.inPlay = kind.inPlay || inWorld || !worldUp
		}
	}
	return err
}

// hasValues tells a game's tagged measurements, pasted under an opening line, from the engine's start-up.
func hasValues(k *Kind) bool { return k.Tag != "" && slices.ContainsFunc(k.Fields, (*Field).IsNumber) }

func (s *surveyor) visit(log int, name string, e *ingest.Entry) *Kind {
	s.Lines++
	isEngine := e.Event != ingest.NoEvent || isEngineLine(e)
	if strings.TrimSpace(e.Message) == "" || isEngine && !s.all {
		s.Hidden++
		return nil
	}
	line := s.parser.Parse(e.Category, e.Message)
	s.key = appendKey(s.key[:0], e.Category, line, isEngine)
	kind := s.kinds[string(s.key)]
	if kind == nil && len(s.kinds) == maxKinds {
		s.Unsorted++
		return nil
	} else if kind == nil {
		kind = &Kind{
			Category: strings.Clone(e.Category), Tag: strings.Clone(line.Tag), Log: name, Line: e.Line, Engine: isEngine,
			Example: strings.Clone(strings.ToValidUTF8(e.Message[:min(len(e.Message), maxExampleLen)], "")),
			Sides:   []string{}, Actors: []string{}, Fields: []*Field{},
		}
		s.kinds[string(s.key)], s.Kinds = kind, append(s.Kinds, kind)
	}
	kind.add(log, e, line)
	return kind
}

func (k *Kind) add(log int, e *ingest.Entry, line *grammar.Line) {
	if e.Clock != grammar.NoClock {
		if here := [2]int{log, e.Session}; k.Count > 0 && k.stretch == here && e.T >= k.lastT {
			k.active, k.intervals = k.active+e.T-k.lastT, k.intervals+1
		}
		k.stretch, k.lastT = [2]int{log, e.Session}, e.T
	}
	k.Count++
	if line.Side != grammar.NoSide && !slices.Contains(k.Sides, string(line.Side)) {
		k.Sides = append(k.Sides, string(line.Side))
	}
	if line.Actor != "" && !k.actors[line.Actor] && len(k.Actors) < maxActors {
		if k.actors == nil {
			k.actors = map[string]bool{}
		}
		actor := strings.Clone(line.Actor)
		k.actors[actor], k.Actors = true, append(k.Actors, actor)
	}
	k.addFields(line)
}

func (s *surveyor) finish() *Survey {
	for _, k := range s.Kinds {
		if k.Engine = k.Engine || !k.inPlay; k.active > 0 {
			k.Rate = float64(k.intervals) / k.active
		}
		for _, f := range k.Fields {
			f.finish()
		}
	}
	slices.SortStableFunc(s.Kinds, func(a, b *Kind) int { return cmp.Compare(b.Count, a.Count) })
	number := 0
	for _, engine := range []bool{false, true} {
		for _, k := range s.Kinds {
			if k.Engine == engine {
				number++
				k.Number = number
			}
		}
	}
	s.Kinds = append([]*Kind{}, slices.DeleteFunc(s.Kinds, func(k *Kind) bool {
		if k.Engine && !s.all {
			s.Hidden += k.Count
		}
		return k.Engine && !s.all
	})...)
	return &s.Survey
}

// appendKey writes what lines of one kind share. Measurements are known by
// their labels, and sentences by their words, less those that carry a value.
func appendKey(key []byte, category string, line *grammar.Line, isEngine bool) []byte {
	key = append(append(append(append(strconv.AppendBool(key, isEngine), category...), 0), line.Tag...), 0)
	start, labelled := len(key), 0
	for _, f := range line.Fields[:min(len(line.Fields), maxFields)] {
		if f.IsNumber && f.Key != "" {
			key, labelled = append(append(key, f.Key...), 0), labelled+1
		}
	}
	if labelled > 1 || labelled == 1 && line.Tag != "" {
		return key
	}
	key = key[:start]
	for word := range strings.FieldsSeq(line.Body[:min(len(line.Body), 300)]) {
		if label, _, isPair := strings.Cut(word, "="); isPair {
			word = label
		} else if i := strings.IndexAny(word, "0123456789/\\"); i >= 0 || strings.HasPrefix(word, "BP_") {
			word, _, _ = strings.Cut(word[:max(i, 0)], ":")
			if word = strings.TrimRight(word, "+-"); strings.Contains(word, "_") {
				word = ""
			}
		}
		key = append(append(key, word...), ' ')
	}
	return key
}
