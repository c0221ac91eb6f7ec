package author

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"tracecheck/internal/pack"
	"tracecheck/internal/yamlmap"
)

var templatePiece = regexp.MustCompile(`\{\{|\}\}|\{[^{}]*\}|[^{}]+`)

// writeLine lays out a line that the signal reads: tags, actor, fields, template.
// The template comes last, since a hole at its end takes the rest of the line.
func (p *printer) writeLine() {
	if len(p.signal.Tags) > 0 {
		p.text("[" + strings.Trim(p.signal.Tags[0].Text, "[]") + "]")
	}
	p.text("[")
	p.value("%s", "*SideOf(Actor)", "Server")
	p.text("]")
	var pieces []string
	if len(p.signal.Templates) > 0 {
		pieces = templatePiece.FindAllString(strings.TrimSpace(p.signal.Templates[0].Text), -1)
	}
	if allowsActor(pieces) {
		p.text(" ")
		p.value("%s", "*Actor->GetName()", "BP_Actor_C_0")
		p.text(" |")
	}
	p.writeFields()
	if len(pieces) > 0 && len(p.signal.Fields) > 0 {
		p.text(" |")
	}
	if len(pieces) > 0 {
		p.text(" ")
	}
	for _, piece := range pieces {
		p.writePiece(piece)
	}
}

// hole splits {name:type}. {_} has no type.
func hole(piece string) (name, kind string, ok bool) {
	if len(piece) < 3 || piece[0] != '{' {
		return "", "", false
	}
	name, kind, _ = strings.Cut(piece[1:len(piece)-1], ":")
	return strings.TrimSpace(name), strings.TrimSpace(kind), true
}

// allowsActor reports whether a name may stand before a template: not if it
// has no letters, and so must be the whole message, nor if it begins with any text.
func allowsActor(pieces []string) bool {
	if len(pieces) == 0 {
		return true
	}
	_, first, _ := hole(pieces[0])
	return first != pack.TypeText && slices.ContainsFunc(pieces, func(piece string) bool {
		_, _, isHole := hole(piece)
		return !isHole && strings.ContainsFunc(piece, unicode.IsLetter)
	})
}

func (p *printer) writePiece(piece string) {
	switch name, kind, isHole := hole(piece); {
	case piece == "{{" || piece == "}}":
		p.text(piece[:1])
	case !isHole:
		p.text(piece)
	case name == "_" && kind == pack.TypeNumber:
		p.text("0")
	case name == "_":
		p.text("-")
	case kind == pack.TypeNumber:
		p.number(name)
	case strings.EqualFold(name, "actor"):
		p.value("%s", "*Actor->GetName()", "BP_Actor_C_0")
	default:
		p.word(name, "Name")
	}
}

// writeFields puts first the fields that are found by their position, then the
// labelled ones. A 0 fills each place that the pack counts but does not read.
func (p *printer) writeFields() {
	fields := slices.Clone(p.signal.Fields)
	slices.SortStableFunc(fields, func(a, b yamlmap.Entry[pack.Field]) int { return rank(a.Value) - rank(b.Value) })
	numbers, repeats := 0, map[string]int{}
	for _, entry := range fields {
		name, f := entry.Key.Text, entry.Value
		label := ""
		if labels := f.LabelsOr(name); len(labels) > 0 {
			label = strings.Trim(labels[0], "[]:= ")
		}
		for numbers++; numbers < f.Position; numbers++ {
			p.text(" unused=0")
		}
		for repeats[label]++; label != "" && repeats[label] < f.Nth; repeats[label]++ {
			p.text(" " + label + "=0")
		}
		p.writeField(name, label, f)
	}
}

func rank(f pack.Field) int {
	const last = 1 << 30
	if f.Position > 0 {
		return f.Position - last
	}
	return f.Nth
}

func (p *printer) writeField(name, label string, f pack.Field) {
	if label == "" && f.Position > 0 {
		label = name
	}
	// A bar keeps a word from running into the next label.
	switch kind := f.Kind(); {
	case kind == pack.TypeFlag:
		p.text(" | ")
		p.either(name, label, "")
		p.text(" |")
	case kind == pack.TypeNumber:
		p.text(" " + label + "=")
		p.number(name)
	case kind == pack.TypeBool:
		p.text(" " + label + "=")
		p.either(name, "true", "false")
	case label == "":
		p.text(" | ")
		p.word(name, strings.Join(pack.Texts(f.Choices), "/"))
		p.text(" |")
	default:
		p.text(" " + label + "=")
		p.word(name, cmp.Or(strings.Join(pack.Texts(f.Choices), "/"), "Name"))
	}
}
