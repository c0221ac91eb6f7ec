// Package inventory sorts the lines of some logs into kinds, and sums up the values that each kind prints. It is what
// `scan` lists, and from it `plot`, the TUI, `diff` and the suggestions of `check` learn what the game prints.
package inventory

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
	"tracecheck/internal/origin"
	"tracecheck/internal/source"
)

// maxKinds bounds the memory for a log whose lines all differ.
const maxKinds = 20_000

// Inventory is the kinds of line in some logs.
type Inventory struct {
	Lines int     `json:"lines"`
	Kinds []*Kind `json:"kinds"` // most frequent first
	// Hidden counts the engine's lines that are left out, and Unsorted those past the limit on kinds.
	Hidden   int `json:"hidden_lines"`
	Unsorted int `json:"unsorted_lines"`
	// Errors counts the entries with the verbosity Error, the engine's too.
	Errors int `json:"-"`
	// Summaries has one for each log. It is nil for a log that could not be read.
	Summaries []*ingest.Summary `json:"-"`
}

// Options say what an inventory holds. The zero value takes the game's kinds from every line.
type Options struct {
	// All keeps the engine's kinds too.
	All bool
	// Only, if it is not nil, chooses the lines. It is called with every line.
	Only Filter
	// Source finds the game's C++. It may be nil.
	Source *source.Finder
	// Mask, if it is not nil, rewrites each message before its values are read, so that no field can hold what it hides.
	Mask func(string) string
	// Samples fills [Field.Sample].
	Samples bool
	// Places keeps the place of each line, for [Number.IsOn].
	Places bool
	// Visit, if it is not nil, is called with each chosen line, in order.
	Visit func(Line)
}

// Filter says whether a line of the log with an index counts.
type Filter func(log int, e *ingest.Entry) bool

// Line is a line as the inventory sorted it.
type Line struct {
	*ingest.Entry
	Log   int // an index
	Phase origin.Phase
	// Kind is nil for a line that is left out, such as one that is plainly the engine's. Its Engine is final only when Take returns.
	Kind *Kind
}

// taker makes an inventory.
type taker struct {
	Options
	Inventory
	kinds    map[string]*Kind
	parser   grammar.Parser
	key      []byte
	harmless map[string]bool // messages that Mask leaves alone, with 0 for each digit
}

// Take reads logs. If some cannot be read, it returns their errors beside the inventory of the rest.
func Take(ctx context.Context, logs []ingest.Log, o Options) (*Inventory, error) {
	t := &taker{Options: o, kinds: map[string]*Kind{}, harmless: map[string]bool{}}
	var errs []error
	for i, log := range logs {
		if err := t.read(ctx, i, log); err != nil {
			errs = append(errs, lang.Errorf("%s: %w", log.Name, err))
		}
	}
	return t.finish(), errors.Join(errs...)
}

func (t *taker) read(ctx context.Context, index int, log ingest.Log) error {
	tracker := origin.Tracker{Source: t.Source.For(log.Path)}
	outside := map[*Kind]origin.Phase{} // the kinds of unknown authors that were printed outside the editor's plays
	hasWorld, hasPlay := false, false
	summary, err := log.Scan(ctx, "", func(e *ingest.Entry) error {
		from := tracker.Read(e)
		author, phase := from.Author, from.Phase
		hasWorld, hasPlay = hasWorld || phase == origin.InWorld, hasPlay || phase == origin.Play
		if t.Only != nil && !t.Only(index, e) {
			return nil
		}
		k := t.add(index, log.Name, e, from)
		switch {
		case k == nil || !k.Engine || author == origin.Engine:
		case author == origin.Game || phase == origin.Play || k.isMeasurement() && (phase != origin.StartUp || e.Clock == grammar.NoClock):
			k.Engine = false
		case phase != origin.StartUp || e.Category == "LogTemp" && e.Clock != grammar.NoClock:
			outside[k] = max(outside[k], phase)
		}
		if t.Visit != nil {
			t.Visit(Line{e, index, phase, k})
		}
		return nil
	})
	t.Summaries = append(t.Summaries, summary)
	if !hasPlay { // a packaged game's log, or a paste
		for k, phase := range outside {
			k.Engine = k.Engine && hasWorld && phase != origin.InWorld
		}
	}
	return err
}

// add counts a line in its kind. A new kind is the engine's until one of its lines shows otherwise.
func (t *taker) add(log int, name string, e *ingest.Entry, from origin.Origin) *Kind {
	if t.Lines++; e.Verbosity == "Error" && !e.Continues {
		t.Errors++
	}
	isEngines := from.Author == origin.Engine
	if isEngines && !t.All || strings.TrimSpace(e.Message) == "" {
		t.Hidden++
		return nil
	}
	message := t.masked(e.Message)
	line := t.parser.Parse(e.Category, message)
	if t.key = append(t.key[:0], strconv.FormatBool(isEngines)[0]); len(from.Statements) > 0 {
		t.key = appendStatements(t.key, e.Category, line, from.Statements)
	} else {
		t.key = appendFamily(t.key, e.Category, line)
	}
	k := t.kinds[string(t.key)]
	if k == nil && len(t.kinds) == maxKinds {
		t.Unsorted++
		return nil
	} else if k == nil {
		k = newKind(e.Category, message, line, from.Statements)
		k.Log, k.Line, k.Family = name, e.Line, string(t.key[1:])
		t.kinds[string(t.key)], t.Kinds = k, append(t.Kinds, k)
	}
	k.add(log, e, line)
	if k.addFields(line, t.Samples); t.Places {
		k.lines[log] = append(k.lines[log], int32(e.Line))
	}
	return k
}

// masked spares the slow Mask a message that differs from a harmless one only in its digits, as most do.
func (t *taker) masked(message string) string {
	if t.Mask == nil {
		return message
	}
	t.key = append(t.key[:0], message...)
	for i, c := range t.key {
		if '0' < c && c <= '9' {
			t.key[i] = '0'
		}
	}
	if t.harmless[string(t.key)] {
		return message
	}
	masked := t.Mask(message)
	if masked == message && len(t.harmless) < maxKinds && len(message) <= maxExampleLen {
		t.harmless[string(t.key)] = true
	}
	return masked
}

func (t *taker) finish() *Inventory {
	slices.SortStableFunc(t.Kinds, func(a, b *Kind) int { return cmp.Compare(b.Count, a.Count) })
	kept, number := []*Kind{}, 0
	for _, engine := range []bool{false, true} {
		for _, k := range t.Kinds {
			if k.Engine == engine {
				number++
				k.Number = number
			}
		}
	}
	for _, k := range t.Kinds {
		if k.finish(); k.Engine && !t.All {
			t.Hidden += k.Count
		} else {
			kept = append(kept, k)
		}
	}
	t.Kinds = kept
	return &t.Inventory
}
