package compile

import (
	"regexp"
	"slices"
	"strings"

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

// noteColumns compiles each {table.column} in the texts of some notes.
func (c *compiler) noteColumns(notes []pack.Note) map[string]Query {
	queries := map[string]Query{}
	for _, note := range notes {
		for _, match := range Placeholder.FindAllStringSubmatch(note.En+note.Ko, -1) {
			table, column, _ := strings.Cut(match[1], ".")
			if _, isTable := c.declared(table); !isTable || column == "" || slices.Contains(NoteFacts(c.pack), match[1]) {
				continue
			}
			queries[match[1]] = c.sourcedQuery(note.At, func() (string, []int) {
				s := c.scope(pack.Selection{Of: pack.Scalar{Text: table, At: note.At}}, note.At)
				if s == nil || !c.require(s.source, note.At, "notes:", "log_id", "session", "line") {
					return "", nil
				}
				return fill("SELECT {log_id} AS log_id, {session} AS session, {line} AS line, {value}::DOUBLE AS value FROM {from}",
					"log_id", s.source.col("log_id"), "session", s.source.col("session"), "line", s.source.col("line"),
					"value", s.expression(pack.Scalar{Text: column, At: note.At}, number), "from", s.from()), s.sources()
			})
		}
	}
	return queries
}

// verifyPlaceholders checks that texts name only facts, parameters, and the columns that are given.
func (c *compiler) verifyPlaceholders(texts []lang.Worded, columns ...string) {
	known := append(NoteFacts(c.pack), columns...)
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
