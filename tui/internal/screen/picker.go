package screen

import (
	"fmt"
	"regexp"

	"tracecheck/internal/term"
)

// picker chooses a filter's value.
type picker struct {
	*app
	name    string
	options []option
	pick    func(int)
	cursor  cursor
}

type option struct {
	name  string
	lines int
}

func (p *picker) title() string { return p.name }
func (p *picker) need() task    { return nil }
func (p *picker) reload() bool  { return true }
func (p *picker) here() place   { return place{} }
func (p *picker) list() *cursor { return p.cursor.fit(len(p.options), p.height-1) }

func (p *picker) bindings() []binding {
	return []binding{bind("enter", p.Sprintf("show only these lines"), func() {
		p.pick(p.cursor.at)
		p.back()
	}).brief(p.Sprintf("choose"))}
}

func (p *picker) match(needle *regexp.Regexp, from, to int, backward bool) query[int] {
	return matchRows(func(i int) string { return p.options[i].name }, needle, from, to, backward)
}

func (p *picker) view() []string {
	c, digits := p.list(), len(fmt.Sprint(p.options[0].lines))
	heading := p.theme.Rule(p.theme.Bold(p.Sprintf("filter by %s", p.name)), p.position(c), p.width)
	return append([]string{heading}, p.rows(c, p.width, func(i int) string {
		return p.theme.Faint(term.Right(fmt.Sprint(p.options[i].lines), digits+1)) + "  " + p.highlight(term.Shown(p.options[i].name), p.theme.Plain)
	})...)
}
