package compile

import (
	"regexp"
	"slices"

	"tracecheck/internal/duck"
	"tracecheck/internal/lang"
	"tracecheck/internal/pack"
)

// NoteFacts names the numbers about a result that a note's condition and any text of a rule may use.
func NoteFacts(p *pack.Pack) []string {
	return slices.Concat([]string{"judged", "bad", "doubts", "excused", "worst", "fps", "covered", "span"}, p.Tuning.Keys())
}

// Placeholder matches {name} in a rule's text: one of [NoteFacts], or a $parameter.
var Placeholder = regexp.MustCompile(`\{(\$?[\pL_][\pL\pN_.]*)\}`)

func (c *compiler) noteCondition(note pack.Note) string {
	if !note.When.Given() {
		return "true"
	}
	facts := &relation{name: "a note"}
	for _, name := range NoteFacts(c.pack) {
		facts.columns = append(facts.columns, duck.Column{Name: name, Type: "DOUBLE"})
	}
	return (&scope{compiler: c, at: note.At, source: facts, rows: facts}).expression(note.When, condition)
}

func (c *compiler) verifyPlaceholders(texts []lang.Worded, notes []pack.Note) {
	for _, note := range notes {
		texts = append(texts, note.Text)
	}
	known := NoteFacts(c.pack)
	for _, name := range c.pack.Params.Keys() {
		known = append(known, "$"+name)
	}
	for _, worded := range texts {
		text, _ := worded.(pack.Text) // our own messages have none
		if hint, isHint := worded.(Hint); isHint {
			text = hint.Text
		}
		for _, match := range Placeholder.FindAllStringSubmatch(text.En+text.Ko, -1) {
			if !slices.Contains(known, match[1]) {
				c.problems.Addf(text.At, "nothing is called %s; %s", match[0], lang.Choices(match[1], known))
			}
		}
	}
}
