package source

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"tracecheck/rules"
)

// maxCandidates is how many places are given for an ambiguous line.
const maxCandidates = 20

// Places returns the statement that printed a line, or the candidates. For an ensure or an assert, it is the place that the line names.
func (p *Project) Places(category, verbosity, message string) (places []rules.Place) {
	for _, s := range p.Match(category, verbosity, message) {
		if len(places) < maxCandidates {
			places = append(places, s.Place())
		}
	}
	if places == nil {
		return p.Named(message)
	}
	return places
}

var namedPlace = regexp.MustCompile(`\[File: ?(.+?)\] ?\[Line: ?(\d+)\]`)

// Named returns the place that an ensure or an assert names in a text, if it is in the project.
func (p *Project) Named(text string) []rules.Place {
	if m := namedPlace.FindStringSubmatch(text); m != nil {
		line, _ := strconv.Atoi(m[2]) // too many digits give a line that no file has
		if place := p.Frame(rules.Frame{File: m[1], Line: line}); place != nil {
			return []rules.Place{*place}
		}
	}
	return nil
}

// Frame returns the place of a call in a stack, or nil unless just one fits. If the frame has no line, or its
// function has moved since the game was built, the place is the start of that function.
func (p *Project) Frame(frame rules.Frame) *rules.Place {
	var exact, moved []rules.Place
	printed := "/" + strings.ToLower(strings.ReplaceAll(frame.File, `\`, "/"))
	isBare := !strings.ContainsAny(frame.File, `/\`) // so it may be the engine's file of the same name
	for _, f := range p.files() {
		if frame.File != "" && !f.isAt(printed) {
			continue
		}
		here, isHere := f.place(frame.Line, ""), false
		before := len(moved)
		for _, function := range f.Functions {
			holds := frame.File != "" && function.First <= frame.Line && frame.Line <= function.Last
			if holds {
				here.Function = function.Name
			}
			if isFrameOf(frame.Function, function.Name) {
				isHere, moved = isHere || holds, append(moved, f.place(function.First, function.Name))
			}
		}
		if isHere || len(moved) == before && !isBare && frame.Line > 0 && frame.Line <= f.lines {
			exact = append(exact, here)
		}
	}
	if exact == nil {
		exact = moved
	}
	if len(exact) != 1 {
		return nil
	}
	return &exact[0]
}

// isFrameOf is isNameOf for a stack, which always gives a function's class.
func isFrameOf(printed, function string) bool {
	printed, _, _ = strings.Cut(strings.TrimLeft(printed, "`"), "(")
	return printed != "" && isNameOf(printed, function) && strings.Contains(printed, "::") == strings.Contains(function, "::")
}

// isAt reports whether a path of the machine that built the game, in lower case and behind a slash, can be this file's.
// They must agree from the module's Source folder on, or as far as the path goes.
func (f *File) isAt(printed string) bool {
	if base := printed[strings.LastIndexByte(printed, '/'):]; len(f.Path) < len(base) || !strings.EqualFold(f.Path[len(f.Path)-len(base)+1:], base[1:]) {
		return false
	}
	own := "/" + strings.ToLower(f.Name)
	fromSource := own[max(0, strings.LastIndex(own, "/source/")):]
	return strings.HasSuffix(printed, fromSource) || strings.HasSuffix(own, printed)
}

// Stack gives each frame its place, and returns that of the innermost one that has any.
func (p *Project) Stack(frames []rules.Frame) (innermost []rules.Place) {
	for i := range slices.Backward(frames) {
		if frames[i].Source = p.Frame(frames[i]); frames[i].Source != nil {
			innermost = []rules.Place{*frames[i].Source}
		}
	}
	return innermost
}

// Line is a line of a source file, without its end. Its text is as untrusted as a log's.
type Line struct {
	Number int
	Text   string
}

// Excerpt reads the lines from so many before a place to so many after it. It is nil if the file cannot be read.
func Excerpt(place rules.Place, around int) (lines []Line) {
	number := 0
	for text := range strings.Lines((&File{Path: place.Path}).read()) {
		if number++; number > place.Line+around {
			break
		} else if number >= place.Line-around {
			lines = append(lines, Line{number, strings.ReplaceAll(strings.TrimRight(text, "\r\n"), "\t", "    ")})
		}
	}
	return lines
}
