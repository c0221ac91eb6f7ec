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
	"tracecheck/internal/kind"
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
	// Errors counts the entries with the verbosity Error, the engine's too.
	Errors int `json:"-"`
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
		switch k := s.visit(index, log.Name, e); {
		case k == nil || k.inPlay || startingUp && e.Category != "LogTemp" && e.Frame == 0:
		case startingUp && e.Clock == grammar.NoClock && !hasValues(k):
		case e.Session > 0 || hasValues(k):
			k.inPlay = true
		default:
			outside[k] = worldUp
		}
		return nil
	})
	if err == nil && len(summary.Sessions) == 1 { // a packaged game's log, or a paste
		for k, inWorld := range outside {
			k.inPlay = k.inPlay || inWorld || !worldUp
		}
	}
	return err
}

// hasValues tells a game's tagged measurements, pasted under an opening line, from the engine's start-up.
func hasValues(k *Kind) bool { return k.Tag != "" && slices.ContainsFunc(k.Fields, (*Field).IsNumber) }

func (s *surveyor) visit(log int, name string, e *ingest.Entry) *Kind {
	if s.Lines++; e.Verbosity == "Error" && !e.Continues {
		s.Errors++
	}
	isEngine := kind.IsEngine(e)
	if strings.TrimSpace(e.Message) == "" || isEngine && !s.all {
		s.Hidden++
		return nil
	}
	line := s.parser.Parse(e.Category, e.Message)
	s.key = kind.AppendFamily(strconv.AppendBool(s.key[:0], isEngine), e.Category, line)
	k := s.kinds[string(s.key)]
	if k == nil && len(s.kinds) == maxKinds {
		s.Unsorted++
		return nil
	} else if k == nil {
		k = &Kind{
			Category: strings.Clone(e.Category), Tag: strings.Clone(line.Tag), Log: name, Line: e.Line, Engine: isEngine,
			Example: strings.Clone(strings.ToValidUTF8(e.Message[:min(len(e.Message), maxExampleLen)], "")),
			Sides:   []string{}, Actors: []string{}, Fields: []*Field{},
		}
		s.kinds[string(s.key)], s.Kinds = k, append(s.Kinds, k)
	}
	k.add(log, e, line)
	return k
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
