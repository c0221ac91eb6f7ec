package source

import (
	"cmp"
	"slices"
	"strings"

	"tracecheck/grammar"
	"tracecheck/internal/lang"
	"tracecheck/internal/term"
	"tracecheck/rules"
)

// Coverage says which statements some logs show. It gives no share of the code, since most functions print nothing.
type Coverage struct {
	Schema     int       `json:"schema"`
	Statements []Covered `json:"statements"`
	// Unmatched counts the lines of the game's categories that no statement fits, and Ambiguous those that several do.
	Unmatched int      `json:"unmatched"`
	Ambiguous int      `json:"ambiguous"`
	Matched   int      `json:"matched"`
	Examples  []string `json:"unmatched_examples"`
	// Changed is set by --changed, which narrows Statements to those of the changed functions, and the counts to plays of that code.
	Changed  *ChangedCode `json:"changed,omitempty"`
	Warnings []string     `json:"warnings"`

	rows map[*Statement]int
}

// Covered is one statement.
type Covered struct {
	File      string `json:"file"`
	Line      int    `json:"line"`
	Function  string `json:"function"`
	Category  string `json:"category"`
	Verbosity string `json:"verbosity"`
	Format    string `json:"format"`
	Count     int    `json:"count"`
	// Server and Client count those of its lines whose side is known.
	Server int `json:"server,omitempty"`
	Client int `json:"client,omitempty"`
	// Shared counts the lines that another statement fits as well. They are not in Count.
	Shared   int  `json:"shared,omitempty"`
	Optional bool `json:"optional,omitempty"`
	// Untraceable is set if its format, such as "%s", would fit any line. It claims none.
	Untraceable bool `json:"untraceable,omitempty"`
	Changed     bool `json:"changed,omitempty"` // it is new or edited

	isError bool
	summary string
}

// ChangedCode is the outcome of source/changes-ran.
type ChangedCode struct {
	Ref     string        `json:"ref"`
	Verdict rules.Verdict `json:"verdict"`
	Silent  []Silence     `json:"silent"`
	Reached []rules.Place `json:"reached_functions"`
	Unknown []rules.Place `json:"unknown_functions"`
	Notes   []string      `json:"notes"`
}

// Silence is a statement of which a line is still wanted.
type Silence struct {
	rules.Place
	Why string `json:"why"`
}

const maxExamples = 5

// NewCoverage lists a project's statements, with no lines yet. changes may be nil.
func NewCoverage(p *Project, changes *Changes) *Coverage {
	c := &Coverage{Schema: 1, Statements: []Covered{}, Examples: []string{}, Warnings: []string{}, rows: map[*Statement]int{}}
	edited := map[*Statement]bool{} // of the statements that tell of a change
	if changes != nil {
		for _, function := range changes.Functions {
			for _, s := range function.Statements {
				edited[s] = false
			}
		}
		for _, s := range changes.Statements {
			edited[s] = true
		}
	}
	for _, s := range p.Statements {
		if isEdited, tells := edited[s]; tells || changes == nil {
			c.rows[s], c.Statements = len(c.Statements), append(c.Statements, Covered{
				File: s.File.Name, Line: s.Line, Function: s.Function, Category: s.Forms[0].Category, Verbosity: s.Forms[0].Verbosity,
				Format: s.Format, Optional: s.Optional, Untraceable: !s.IsTelling(), Changed: isEdited, isError: s.IsError(), summary: s.Summary(),
			})
		}
	}
	return c
}

// Add counts a sighting, whose Side must be the line's own or else its session's.
func (c *Coverage) Add(s Sighting) {
	row := &Covered{}
	if i, listed := c.rows[s.Statement]; listed {
		row = &c.Statements[i]
	}
	switch s.Kind {
	case Unmatched:
		if c.Unmatched += s.Count; len(c.Examples) < maxExamples && !slices.Contains(c.Examples, s.Text) {
			c.Examples = append(c.Examples, s.Text)
		}
	case Removed:
		c.Unmatched += s.Count
	case Ambiguous:
		c.Ambiguous += s.Count
	case Shared:
		row.Shared += s.Count
	case Printed, Moved:
		c.Matched, row.Count = c.Matched+s.Count, row.Count+s.Count
		switch s.Side {
		case grammar.Server:
			row.Server += s.Count
		case grammar.Client:
			row.Client += s.Count
		}
	}
}

// Text lays the coverage out for a terminal.
func (c *Coverage) Text(l lang.Lang) string {
	var out strings.Builder
	groups := make([][]Covered, 4)
	for _, s := range c.Statements {
		group := 1
		switch {
		case s.Count > 0:
			group = 0
		case s.Untraceable || s.Shared > 0:
			group = 3
		case s.isError:
			group = 2
		}
		groups[group] = append(groups[group], s)
	}
	for i, title := range []string{
		l.Sprintf("Printed"), l.Sprintf("Never printed"), l.Sprintf("Errors that never printed"), l.Sprintf("The log cannot tell these from other statements"),
	} {
		if groups[i] != nil {
			out.WriteString(term.Bold(title) + l.Sprintf(" (%d)", len(groups[i])) + "\n" + byFile(l, groups[i]) + "\n")
		}
	}
	lines := []string{l.Sprintf("Lines from one statement: %d. From one of several: %d. From the game, but from no statement: %d.", c.Matched, c.Ambiguous, c.Unmatched)}
	if c.Unmatched > 0 {
		lines = append(lines, l.Sprintf("Many such lines mean that the log is from other source. The engine prints a few to LogTemp too."))
	}
	for _, example := range c.Examples {
		lines = append(lines, "  "+term.Faint(term.Clip(term.Shown(example), 110)))
	}
	if c.Changed != nil {
		lines = append(lines, "", term.Coloured(c.Changed.Verdict)+" "+term.Safe(l.Sprintf("Changes since %s", c.Changed.Ref)))
		for _, s := range c.Changed.Silent {
			lines = append(lines, "  "+term.Safe(l.Sprintf("%s:%d  %s", s.File, s.Line, s.Why)))
		}
		for _, note := range c.Changed.Notes {
			lines = append(lines, "  "+term.Safe(note))
		}
	}
	return out.String() + strings.Join(lines, "\n") + "\n"
}

func byFile(l lang.Lang, statements []Covered) string {
	rows := make([][]string, len(statements))
	for i, s := range statements {
		var count string
		if s.Count > 0 {
			count = l.Sprintf("%d×", s.Count)
		}
		part := func(n int, text string) string { return text[:len(text)*min(n, 1)] }
		sides := term.Join(", ", part(s.Server, l.Sprintf("server %d", s.Server)), part(s.Client, l.Sprintf("client %d", s.Client)),
			part(s.Shared, l.Sprintf("perhaps %d more", s.Shared)))
		rows[i] = []string{term.Right(l.Sprintf("%d", s.Line), 8), count, sides, term.Clip(term.Shown(cmp.Or(s.Function, "-")), 48), term.Clip(term.Shown(s.summary), 60)}
	}
	var out strings.Builder
	for i, row := range term.Columns(rows) {
		if i == 0 || statements[i].File != statements[i-1].File {
			out.WriteString("  " + term.Safe(statements[i].File) + "\n")
		}
		out.WriteString(row + "\n")
	}
	return out.String()
}
