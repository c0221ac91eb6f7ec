package diff

import (
	"cmp"
	"sort"
	"strings"

	"tracecheck/internal/engine"
	"tracecheck/internal/kind"
	"tracecheck/rules"
)

// faultLine is how the lines of faults are printed, from one line on.
type faultLine struct {
	line                int
	category, verbosity string
}

func (f *chosenFile) noteFaultLine(e *engine.Entry) {
	if n := len(f.faultLines) - 1; n < 0 || f.faultLines[n].category != e.Category || f.faultLines[n].verbosity != e.Verbosity {
		f.faultLines = append(f.faultLines, faultLine{e.Line, strings.Clone(e.Category), strings.Clone(e.Verbosity)})
	}
}

// printing returns the category, the level and the text under which a fault is shown. A kind of fault that the engine
// prints in several ways always has one level.
func (f *chosenFile) printing(fault *engine.Fault) (category string, level kind.Level, text string) {
	var first faultLine
	if i := sort.Search(len(f.faultLines), func(i int) bool { return f.faultLines[i].line > fault.Line }); i > 0 {
		first = f.faultLines[i-1]
	}
	switch fault.Kind {
	case engine.Crash:
		return "", kind.Crash, kind.TextOf(*fault)
	case engine.Ensure:
		return "", kind.Error, "Ensure condition failed: " + fault.Text
	case engine.FailedTest:
		return "", kind.Error, cmp.Or(fault.Message, fault.Place)
	case engine.NullAccess, engine.DeadObject, engine.ScriptError, engine.NodeWarning:
		return first.category, kind.Warning, kind.TextOf(*fault)
	}
	return first.category, kind.LevelOf(first.verbosity), fault.Message
}

// addFaults counts each fault under its site, however many lines the engine took for it.
func (s *sorter) addFaults(f *chosenFile) {
	for i := range f.Faults {
		fault := &f.Faults[i]
		if !f.takes(fault.Session, fault.Line) {
			continue
		}
		category, level, text := f.printing(fault)
		key := kindKey{level, string(fault.Kind), kind.Key(s.texts.OfFault(*fault))}
		k := s.byKey[key]
		if k == nil {
			k = &lineKind{kindKey: key, category: category, example: text, fault: fault, file: f, line: fault.Line, lastSecond: -1, family: key.text}
			s.byKey[key], s.kinds = k, append(s.kinds, k)
		}
		if k.count++; f.IsPlay(fault.Session) {
			k.inPlay++
		}
		if second := int(fault.T); second != k.lastSecond {
			k.seconds, k.lastSecond = k.seconds+1, second
		}
	}
}

func stackOf(k *lineKind) (stack []rules.Frame) {
	for _, call := range k.fault.Stack {
		frame := rules.Frame{Function: call.Function, File: call.File, Line: call.Line}
		frame.Source = k.file.source.Frame(frame)
		stack = append(stack, frame)
	}
	return stack
}

// placesOf leads from a fault to the game's code: to the place that it names, or else to its first call there.
func placesOf(k *lineKind) []rules.Place {
	if named := k.file.source.Named(k.fault.Text); named != nil {
		return named
	}
	for _, frame := range stackOf(k) {
		if frame.Source != nil {
			return []rules.Place{*frame.Source}
		}
	}
	return nil
}
