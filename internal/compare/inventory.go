package compare

import (
	"context"
	"hash/maphash"
	"slices"
	"strings"

	"tracecheck/grammar"
	"tracecheck/ingest"
	"tracecheck/internal/kind"
	"tracecheck/internal/lang"
	"tracecheck/internal/mask"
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
	Play *play.Play
}

// kindKey is what the lines of one kind share.
type kindKey struct {
	level          kind.Level
	category, text string
}

// lineKind is the lines of one kind in a selection.
type lineKind struct {
	kindKey
	example, place string // the first line's message, and its Blueprint function
	log            string
	line, order    int
	family         string
	engine         bool // by its category
	continues      *lineKind

	count, inPlay int
	// seconds counts the seconds of play in which it was printed.
	seconds, lastSecond int
}

// isGames reports whether the game itself printed the kind while it was played.
func (k *lineKind) isGames() bool { return !k.engine && k.inPlay > 0 }

// shape is what is known of the lines that differ only in their numbers.
type shape struct {
	filler bool
	text   string
	kind   *lineKind
	fields []*series // by a field's place in the line; nil for one that is not compared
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

// inventory is all that a selection prints.
type inventory struct {
	Played
	kinds    []*lineKind // in order of appearance
	byKey    map[kindKey]*lineKind
	fields   []*series
	byField  map[fieldKey]*series
	files    []*chosenFile
	names    mask.Masker
	unsorted int
	hasPlay  bool // a PIE session or a world began

	texts  *kind.Cache
	shapes map[string]*shape
	recent [4096]recentLine
	key    []byte
	parser grammar.Parser
}

// takeInventory reads a selection. With faultsOnly, it reads only the warnings and errors, and none of their fields.
func takeInventory(ctx context.Context, s Selection, texts *kind.Cache, faultsOnly bool) (*inventory, error) {
	v := &inventory{texts: texts, byKey: map[kindKey]*lineKind{}, byField: map[fieldKey]*series{}, shapes: map[string]*shape{}}
	v.Name = s.Name
	for i, log := range s.Logs {
		r := &logReader{
			inventory: v, file: &chosenFile{name: log.Name}, faultsOnly: faultsOnly, learnt: map[string]bool{}, outside: map[*lineKind]int{},
		}
		if s.Play != nil && !s.Play.Files[i].Whole {
			r.file.chosen = s.Play.Files[i]
		}
		var err error
		if r.file.Summary, err = log.Scan(ctx, "", r.visit); err != nil {
			return nil, lang.Errorf("%s: %w", log.Name, err)
		}
		r.finish()
	}
	return v, nil
}

// logReader adds one log to an inventory.
type logReader struct {
	*inventory
	file       *chosenFile
	faultsOnly bool

	learnt     map[string]bool // by shape
	startingUp bool
	outside    map[*lineKind]int // lines after start-up and outside PIE, which are play in a log without PIE
	head       *lineKind         // of the entry that the next line may continue
	script     *scriptFault
	crashedIn  []string // the categories that have told of a crash since the last play began
}

// scriptFault is a Blueprint fault that waits for the lines that give its place.
type scriptFault struct {
	entry      ingest.Entry
	text       string
	startingUp bool
	below      []string
}

func (r *logReader) visit(e *ingest.Entry) error {
	r.startingUp = strings.HasPrefix(e.Text, "Log file open") || r.startingUp && e.Frame <= 0 && e.Session == 0 && e.Event != ingest.WorldUp
	if e.Category == "LogInit" || e.Category == "LogNet" {
		r.learnNames(e)
	}
	ofCrash := r.isOfCrash(e)
	if !r.file.takes(e.Session, e.Line) {
		return nil
	}
	if r.Lines++; ofCrash {
		return nil
	}
	level := kind.LevelOf(e.Verbosity)
	if level == kind.Plain && (r.faultsOnly || e.Event == ingest.CVarShown || e.Category == ingest.NoteCategory) {
		return nil
	}
	switch s := r.shapeOf(e, level); {
	case s == nil:
		r.unsorted++
	case e.Category == kind.ScriptCategory && level > kind.Plain:
		r.readScript(e, s)
	case !s.filler:
		if s.kind == nil {
			s.kind = r.kindOf(e, level, s.text, "")
		}
		r.count(s.kind, e, r.startingUp)
		if !r.faultsOnly && !s.kind.engine && !r.startingUp {
			r.addFields(s, e)
		}
	case !e.Continues:
		r.head = nil
	}
	return nil
}

// learnNames is slow, so it reads only the events and the first line of each shape.
func (r *logReader) learnNames(e *ingest.Entry) {
	if r.key = kind.AppendShape(r.key[:0], e.Message); e.Event != ingest.NoEvent || !r.learnt[string(r.key)] {
		r.names.Learn(e.Category, e.Message)
		r.learnt[string(r.key)] = true
	}
}

// crashCategories are those in which the engine goes on about a crash.
var crashCategories = []string{"", "LogWindows", "LogCore", "LogOutputDevice", "LogMac", "LogLinux", "LogAndroid", "LogIOS", "LogExit"}

// isOfCrash reports whether a line is one of the many that a crash prints. The crash becomes one kind, in finish.
func (r *logReader) isOfCrash(e *ingest.Entry) bool {
	switch {
	case e.Event == ingest.Crashed:
		r.crashedIn = append(r.crashedIn, strings.Clone(e.Category))
	case e.Event == ingest.SessionStart, e.Event == ingest.WorldUp, r.startingUp:
		r.crashedIn = nil
	}
	return e.Event == ingest.Crashed || e.Verbosity == "Fatal" ||
		r.crashedIn != nil && (slices.Contains(r.crashedIn, e.Category) || slices.Contains(crashCategories, e.Category))
}

// shapeOf returns nil for a plain line past the limit.
func (r *logReader) shapeOf(e *ingest.Entry, level kind.Level) *shape {
	hash := maphash.Comparable(recentSeed, printed{level, e.Category, e.Message})
	recent := &r.recent[hash%uint64(len(r.recent))]
	if recent.shape == nil || recent.hash != hash {
		*recent = recentLine{hash, r.lookUpShape(e, level)}
	}
	return recent.shape
}

func (r *logReader) lookUpShape(e *ingest.Entry, level kind.Level) *shape {
	indent := byte(0) // which makes some lines filler
	if strings.HasPrefix(e.Message, " ") || strings.HasPrefix(e.Message, "\t") {
		indent = 1
	}
	r.key = kind.AppendShape(append(append(r.key[:0], e.Category...), byte(level), indent), e.Message)
	s := r.shapes[string(r.key)]
	if s == nil && (level > kind.Plain || len(r.shapes) < maxShapes) {
		if s = (&shape{filler: kind.IsFiller(e.Category, e.Message)}); !s.filler {
			s.text = r.texts.Of(e.Message)
		}
		r.shapes[string(r.key)] = s
	}
	return s
}

func (r *logReader) kindOf(e *ingest.Entry, level kind.Level, text, place string) *lineKind {
	key := kindKey{level, strings.Clone(e.Category), kind.At(text, place)}
	k := r.byKey[key]
	if k == nil {
		example := strings.ToValidUTF8(strings.TrimSpace(e.Message[:min(len(e.Message), maxExample)]), "")
		k = &lineKind{
			kindKey: key, example: strings.Clone(example), place: place, log: r.file.name, line: e.Line, order: len(r.kinds), lastSecond: -1,
			family: string(kind.AppendFamily(nil, e.Category, r.parser.Parse(e.Category, e.Message))), engine: kind.IsEngine(e),
		}
		if e.Continues {
			k.continues = r.head
		}
		r.byKey[key], r.kinds = k, append(r.kinds, k)
	}
	return k
}

func (r *logReader) count(k *lineKind, e *ingest.Entry, startingUp bool) {
	if k.count++; !e.Continues {
		r.head = k
	}
	switch {
	case e.Session > 0:
		k.inPlay++
	case !startingUp || e.Category == "LogTemp":
		r.outside[k]++
	}
	if second := int(e.T); e.Clock != grammar.NoClock && second != k.lastSecond && !startingUp {
		k.seconds, k.lastSecond = k.seconds+1, second
	}
}

func (r *logReader) readScript(e *ingest.Entry, s *shape) {
	if !s.filler {
		r.finishScript()
		r.script = &scriptFault{entry: *e, text: s.text, startingUp: r.startingUp}
		r.script.entry.Message = strings.Clone(e.Message)
	} else if r.script != nil && len(r.script.below) < kind.ScriptLines {
		r.script.below = append(r.script.below, strings.Clone(e.Message))
	}
}

func (r *logReader) finishScript() {
	if f := r.script; f != nil {
		r.count(r.kindOf(&f.entry, kind.LevelOf(f.entry.Verbosity), f.text, kind.Place(f.below)), &f.entry, f.startingUp)
	}
	r.script = nil
}

func (r *logReader) finish() {
	r.finishScript()
	for _, crash := range r.file.Health.Crashes {
		if r.file.takes(crash.Session, crash.Line) {
			e := &ingest.Entry{Line: crash.Line, Session: crash.Session}
			e.Message = crash.Text
			r.count(r.kindOf(e, kind.Crash, kind.Of(crash.Text), ""), e, false)
		}
	}
	if len(r.file.Sessions) == 1 {
		for k, lines := range r.outside {
			k.inPlay += lines
		}
	}
	for _, s := range r.file.plays() {
		r.Sessions, r.Seconds = r.Sessions+1, r.Seconds+max(0, s.EndT-s.StartT)
	}
	r.hasPlay = r.hasPlay || len(r.file.Sessions) > 1 || len(r.file.Health.Worlds) > 0
	r.files = append(r.files, r.file)
}

// withoutNames is a kind's key, less the names of the people and computers that some logs introduce.
func (k *lineKind) withoutNames(of ...*inventory) kindKey {
	if k.level == kind.Plain && !k.isGames() {
		return k.kindKey // masking is slow, and these are many and matter little
	}
	message, place := k.example, k.place
	for _, v := range of {
		message, place = v.names.Mask(message), v.names.Mask(place)
	}
	if message == k.example && place == k.place {
		return k.kindKey
	}
	return kindKey{k.level, k.category, kind.At(kind.Of(message), place)}
}
