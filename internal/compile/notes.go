package compile

import (
	"regexp"
	"slices"
	"strings"

	"tracecheck/internal/duck"
	"tracecheck/internal/lang"
	"tracecheck/internal/pack"
)

// NoteColumns are the facts about a result that a note's condition and any text of a rule may use.
var NoteColumns = []string{"judged", "bad", "doubts", "excused", "worst", "fps", "covered", "span"}

// Placeholder matches {name} in a rule's text: one of NoteColumns, a $parameter or a tuning variable.
var Placeholder = regexp.MustCompile(`\{(\$?[\pL_][\pL\pN_.]*)\}`)

func (c *compiler) noteCondition(note pack.Note) string {
	if !note.When.Given() {
		return "true"
	}
	facts := &relation{name: "a note", from: "(SELECT 0::DOUBLE AS " + strings.Join(NoteColumns, ", 0::DOUBLE AS ") + ")"}
	for _, name := range NoteColumns {
		facts.columns = append(facts.columns, duck.Column{Name: name, Type: "DOUBLE"})
	}
	return (&scope{compiler: c, at: note.At, source: facts, rows: facts}).expression(note.When, condition)
}

func (c *compiler) verifyPlaceholders(texts []lang.Worded, notes []pack.Note) {
	for _, note := range notes {
		texts = append(texts, note.Text)
	}
	known := slices.Concat(NoteColumns, c.pack.Tuning.Keys())
	for _, name := range c.pack.Params.Keys() {
		known = append(known, "$"+name)
	}
	for _, worded := range texts {
		text, _ := worded.(pack.Text) // our own messages have none
		for _, match := range Placeholder.FindAllStringSubmatch(text.En+text.Ko, -1) {
			if !slices.Contains(known, match[1]) {
				c.problems.Addf(text.At, "nothing is called %s; %s", match[0], lang.Choices(match[1], known))
			}
		}
	}
}
