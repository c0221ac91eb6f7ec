package compile

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"tracecheck/internal/duck"
	"tracecheck/internal/lang"
	"tracecheck/internal/pack"
)

// NoteColumns are the facts about a result that a note's condition and any text of a rule may use.
var NoteColumns = []string{"judged", "bad", "excused", "worst", "fps", "covered", "span"}

// Placeholder matches {name} in a rule's text: one of NoteColumns, a $parameter or a tuning variable.
var Placeholder = regexp.MustCompile(`\{(\$?[\pL_][\pL\pN_.]*)\}`)

func (c *Compiler) noteCondition(ctx context.Context, note pack.Note) string {
	if !note.When.Given() {
		return "true"
	}
	facts := &relation{name: "a note", from: "(SELECT 0::DOUBLE AS " + strings.Join(NoteColumns, ", 0::DOUBLE AS ") + ")"}
	for _, name := range NoteColumns {
		facts.columns = append(facts.columns, duck.Column{Name: name, Type: "DOUBLE"})
	}
	return (&scope{Compiler: c, at: note.At, source: facts, rows: facts}).expression(ctx, note.When, condition)
}

func (c *Compiler) verifyPlaceholders(texts []pack.Text, notes []pack.Note) {
	if !c.strict {
		return
	}
	for _, note := range notes {
		texts = append(texts, note.Text)
	}
	known := slices.Concat(NoteColumns, c.pack.Tuning.Keys())
	for _, name := range c.pack.Params.Keys() {
		known = append(known, "$"+name)
	}
	for _, text := range texts {
		for _, match := range Placeholder.FindAllStringSubmatch(text.En+text.Ko, -1) {
			if !slices.Contains(known, match[1]) {
				c.problems.Addf(text.At, "nothing is called %s; %s", match[0], lang.Choices(match[1], known))
			}
		}
	}
}
