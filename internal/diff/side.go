package diff

import (
	"context"
	"hash/maphash"
	"strings"

	"tracecheck/grammar"
	"tracecheck/ingest"
	"tracecheck/internal/engine"
	"tracecheck/internal/inventory"
	"tracecheck/internal/kind"
	"tracecheck/internal/mask"
	"tracecheck/internal/origin"
	"tracecheck/internal/play"
)

const (
	// maxShapes bounds memory and time for a log whose lines all differ. Warnings and errors are sorted beyond it too.
	maxShapes  = 20_000
	maxExample = 4000
)

// Selection is some logs, or some sessions of them.
type Selection struct {
	Name string
	Logs []ingest.Log
	// Play says which lines are chosen, with a file for each log. If it is nil, all are.
	Play *play.Set
}

// kindKey is what the lines of one kind share.
type kindKey struct {
	level          kind.Level
	category, text string
}

// lineKind is the lines of one kind in a selection, or the reports of one fault.
type lineKind struct {
	kindKey
	example, place string // the first line's message, and its function
	log            string
	line           int
	family         string
	// statement is the wider kind that the inventory has the first line in; nil if that is plainly the engine's.
	statement *inventory.Kind
	continues *lineKind

	count, inPlay int
	// seconds counts the seconds of play in which it was printed.
	seconds, lastSecond int
}

// isGames reports whether the game itself printed the kind.
func (k *lineKind) isGames() bool { return k.statement != nil && !k.statement.Engine }

// shape is what is known of the lines that differ only in their numbers.
type shape struct {
	filler bool
	text   string
	kind   *lineKind
}

type printed struct {
	level             kind.Level
	category, message string
}

// recentLine spares a line that is printed again word for word the work of finding its shape.
type recentLine struct {
	hash  uint64 // of what was printed
	shape *shape
}

var recentSeed = maphash.MakeSeed()

// side is all that a selection prints.
type side struct {
	Played
	inventory *inventory.Inventory
	kinds     []*lineKind // in order of appearance
	byKey     map[kindKey]*lineKind
	files     []*chosenFile
	names     mask.Masker
	unsorted  int
	hasPlay   bool // a PIE session or a world began
}

// sorter sorts the lines of a side into kinds.
type sorter struct {
	*side
	texts  *kind.Cache
	shapes map[string]*shape
	recent [4096]recentLine
	key    []byte
	parser grammar.Parser

	crash   kind.CrashLines
	ofCrash bool      // the line in hand
	head    *lineKind // of the entry that the next line may continue
	held    *heldLine
}

// heldLine waits for the lines below it, which say more about it.
type heldLine struct {
	inventory.Line
	text  string
	below []string
}

func readSide(ctx context.Context, from Selection, texts *kind.Cache) (_ *side, err error) {
	s := &sorter{side: &side{Played: Played{Name: from.Name}, byKey: map[kindKey]*lineKind{}}, texts: texts, shapes: map[string]*shape{}}
	for i, log := range from.Logs {
		if s.files = append(s.files, &chosenFile{name: log.Name}); from.Play != nil && !from.Play.Files[i].Whole {
			s.files[i].chosen = from.Play.Files[i]
		}
	}
	if s.inventory, err = inventory.Take(ctx, from.Logs, inventory.Options{Only: s.choose, Samples: true, Visit: s.visit}); err != nil {
		return nil, err
	}
	s.release()
	s.Lines = s.inventory.Lines
	for i, summary := range s.inventory.Summaries {
		s.files[i].Summary = summary
		s.addRecord(i)
	}
	return s.side, nil
}

// choose sees every line, and reports whether it is compared.
func (s *sorter) choose(log int, e *ingest.Entry) bool {
	if e.Line == 1 {
		s.release()
		s.crash = kind.CrashLines{}
	}
	s.names.Learn(e.Category, e.Message)
	s.ofCrash = s.crash.Has(e)
	return s.files[log].takes(e.Session, e.Line)
}

func (s *sorter) visit(l inventory.Line) {
	level := kind.LevelOf(l.Verbosity)
	isOpening := l.Phase == origin.StartUp && (l.Kind == nil || l.Clock == grammar.NoClock) // which tells of the machine and its user
	if s.ofCrash || level == kind.Plain && (isOpening || l.Event == engine.CVarShown || l.Category == ingest.NoteCategory) {
		return
	}
	switch shape := s.shapeOf(l.Entry, level); {
	case shape == nil:
		s.unsorted++
	case level > kind.Plain && (l.Category == kind.ScriptCategory || l.Category == kind.HTTPCategory):
		s.hold(l, shape)
	case !shape.filler:
		if shape.kind == nil {
			shape.kind = s.kindOf(l, level, shape.text, "")
		}
		s.count(shape.kind, l)
	case !l.Continues:
		s.head = nil
	}
}

// shapeOf returns nil for a plain line past the limit.
func (s *sorter) shapeOf(e *ingest.Entry, level kind.Level) *shape {
	hash := maphash.Comparable(recentSeed, printed{level, e.Category, e.Message})
	recent := &s.recent[hash%uint64(len(s.recent))]
	if recent.shape == nil || recent.hash != hash {
		*recent = recentLine{hash, s.lookUpShape(e, level)}
	}
	return recent.shape
}

func (s *sorter) lookUpShape(e *ingest.Entry, level kind.Level) *shape {
	indent := byte(0) // which makes some lines filler
	if strings.HasPrefix(e.Message, " ") || strings.HasPrefix(e.Message, "\t") {
		indent = 1
	}
	s.key = kind.AppendShape(append(append(s.key[:0], e.Category...), byte(level), indent), e.Message)
	found := s.shapes[string(s.key)]
	if found == nil && (level > kind.Plain || len(s.shapes) < maxShapes) {
		if found = (&shape{filler: kind.IsFiller(e.Category, e.Message)}); !found.filler {
			found.text = s.texts.Of(e.Message)
		}
		s.shapes[string(s.key)] = found
	}
	return found
}

func (s *sorter) kindOf(l inventory.Line, level kind.Level, text, place string) *lineKind {
	key := kindKey{level, strings.Clone(l.Category), kind.At(text, place)}
	k := s.byKey[key]
	if k == nil {
		example := strings.ToValidUTF8(strings.TrimSpace(l.Message[:min(len(l.Message), maxExample)]), "")
		k = &lineKind{
			kindKey: key, example: strings.Clone(example), place: place, log: s.files[l.Log].name, line: l.Line, lastSecond: -1,
			family: inventory.Family(l.Category, s.parser.Parse(l.Category, l.Message)), statement: l.Kind,
		}
		if l.Continues {
			k.continues = s.head
		}
		s.byKey[key], s.kinds = k, append(s.kinds, k)
	}
	return k
}

func (s *sorter) count(k *lineKind, l inventory.Line) {
	if k.count++; !l.Continues {
		s.head = k
	}
	if l.Phase >= origin.InWorld {
		k.inPlay++
	}
	if second := int(l.T); l.Clock != grammar.NoClock && second != k.lastSecond && l.Phase != origin.StartUp {
		k.seconds, k.lastSecond = k.seconds+1, second
	}
}

func (s *sorter) hold(l inventory.Line, shape *shape) {
	if !shape.filler {
		s.release()
		l.Entry = new(*l.Entry)
		l.Category, l.Verbosity, l.Message = strings.Clone(l.Category), strings.Clone(l.Verbosity), strings.Clone(l.Message)
		s.held = &heldLine{Line: l, text: shape.text}
	} else if s.held != nil && len(s.held.below) < kind.LinesBelow {
		s.held.below = append(s.held.below, strings.Clone(l.Message))
	}
}

func (s *sorter) release() {
	if h := s.held; h != nil && !kind.IsEditorsTraffic(h.Category, h.Message, h.below) {
		s.count(s.kindOf(h.Line, kind.LevelOf(h.Verbosity), h.text, kind.Place(h.below)), h.Line)
	}
	s.held = nil
}

// addRecord adds what only a whole log shows.
func (s *sorter) addRecord(log int) {
	f := s.files[log]
	for _, crash := range f.Crashes() {
		if f.takes(crash.Session, crash.Line) {
			l := inventory.Line{Entry: &ingest.Entry{Line: crash.Line}, Log: log, Phase: origin.Play}
			l.Message = crash.Text
			s.count(s.kindOf(l, kind.Crash, kind.Of(crash.Text), ""), l)
		}
	}
	for _, session := range f.plays() {
		s.Sessions, s.Seconds = s.Sessions+1, s.Seconds+max(0, session.EndT-session.StartT)
	}
	s.hasPlay = s.hasPlay || len(f.Sessions) > 1 || len(f.Worlds) > 0
}

// withoutNames is a kind's key, less the names of the people and computers that either side introduces.
func (k *lineKind) withoutNames(sides ...*side) kindKey {
	if k.level == kind.Plain && !k.isGames() {
		return k.kindKey // masking is slow, and these are many and matter little
	}
	for _, s := range sides {
		if text := kind.At(kind.OfWithoutNames(&s.names, k.example), kind.WithoutNames(&s.names, k.place)); strings.Contains(text, kind.Name) {
			return kindKey{k.level, k.category, text}
		}
	}
	return k.kindKey
}
