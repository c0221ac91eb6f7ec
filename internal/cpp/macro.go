package cpp

import (
	"slices"
	"strings"
)

// The limits on one statement. Past them, a macro is left as it is written.
const (
	maxCallTokens     = 2000
	maxExpandedTokens = 10_000
	maxNesting        = 16
	maxDefinitions    = 4 // of one macro, as under #if and #else
)

// logMacro describes one of the engine's own logging macros.
type logMacro struct {
	category int  // which argument it is; the verbosity and the format follow
	braces   bool // its format has {fields}, not C's % verbs
}

var logMacros = map[string]logMacro{
	"UE_LOG": {}, "UE_LOGF": {}, "UE_CLOG": {category: 1}, "UE_CLOGF": {category: 1},
	"UE_LOGFMT": {braces: true}, "UE_LOGFMT_EX": {braces: true}, "UE_CLOGFMT": {category: 1, braces: true},
	"UE_VLOG_UELOG": {category: 1}, "UE_VLOG_ALWAYS_UELOG": {category: 1}, "UE_CVLOG_UELOG": {category: 2},
}

func isLogMacro(name string) bool {
	if !strings.HasPrefix(name, "UE_") { // which spares most words the map
		return false
	}
	_, found := logMacros[name]
	return found
}

// Define is one #define.
type Define struct {
	name     string
	isCall   bool
	variadic bool // the last parameter takes the remaining arguments
	params   []string
	body     []token
}

// newDefine copies what it keeps, so that the file's text can be freed.
func newDefine(words []token) Define {
	words = slices.Clone(words)
	for i := range words {
		words[i].text = strings.Clone(words[i].text)
	}
	d := Define{name: words[0].text, body: words[1:]}
	if params, end := arguments(words, 0); end > 0 && !words[1].spaced {
		d.isCall, d.body = true, words[end+1:]
		for _, p := range params {
			if len(p) == 0 {
				continue
			}
			name := "__VA_ARGS__"
			if p[0].kind == word {
				name = p[0].text
			}
			d.params, d.variadic = append(d.params, name), p[len(p)-1].is(".")
		}
	}
	return d
}

// Macros are the definitions that every file of a project can see.
type Macros struct {
	byName map[string][]Define
	outer  *Macros         // the project's, if these are one file's own
	prints map[string]bool // the names that lead to one of logMacros
}

// NewMacros gathers the definitions of a project's headers.
func NewMacros(defines []Define) *Macros { return (*Macros)(nil).with(defines) }

// with returns m under some more definitions, which hide those of the same name.
func (m *Macros) with(defines []Define) *Macros {
	inner := &Macros{byName: map[string][]Define{}, outer: m, prints: map[string]bool{}}
	users := map[string][]string{}
	var printing []string
	for _, d := range defines {
		if isLogMacro(d.name) || d.name == "TEXT" || len(inner.byName[d.name]) == maxDefinitions {
			continue
		}
		inner.byName[d.name] = append(inner.byName[d.name], d)
		for _, t := range d.body {
			if t.kind == word && m.isPrinting(t.text) {
				printing = append(printing, d.name)
			} else if t.kind == word {
				users[t.text] = append(users[t.text], d.name)
			}
		}
	}
	for i := 0; i < len(printing); i++ {
		if name := printing[i]; !inner.prints[name] {
			inner.prints[name], printing = true, append(printing, users[name]...)
		}
	}
	return inner
}

// isPrinting reports whether a name is that of a macro that may print to the log.
func (m *Macros) isPrinting(name string) bool {
	for ; m != nil; m = m.outer {
		if m.prints[name] {
			return true
		}
	}
	return isLogMacro(name)
}

// expander replaces macros with their bodies.
type expander struct {
	macros  *Macros
	choice  int // which definition to take of a macro that has several
	choices int // the most definitions that any macro had
	active  []string
	budget  int
}

func (x *expander) definition(name string) *Define {
	for m := x.macros; m != nil; m = m.outer {
		if all := m.byName[name]; all != nil && !slices.Contains(x.active, name) {
			x.choices = max(x.choices, len(all))
			return &all[min(x.choice, len(all)-1)]
		}
	}
	return nil
}

// expand appends to out.
func (x *expander) expand(out, tokens []token) []token {
	for i := 0; i < len(tokens); i++ {
		t := tokens[i]
		var d *Define
		if x.budget--; t.kind == word && x.budget > 0 && len(x.active) < maxNesting {
			d = x.definition(t.text)
		}
		var body []token
		switch {
		case d == nil:
		case !d.isCall: // it may be another name for a macro, whose arguments follow
			body = slices.Clone(d.body)
			if _, end := arguments(tokens, i); end > 0 {
				body, i = append(body, tokens[i+1:end+1]...), end
			}
		default:
			if args, end := arguments(tokens, i); end > 0 {
				body, i = x.substitute(d, args), end
			} else {
				d = nil
			}
		}
		if d == nil {
			out = append(out, t)
			continue
		}
		x.active = append(x.active, d.name)
		out = x.expand(out, body)
		x.active = x.active[:len(x.active)-1]
	}
	return out
}

// substitute puts a call's arguments into a macro's body.
func (x *expander) substitute(d *Define, args [][]token) []token {
	out := make([]token, 0, len(d.body)+8)
	for i := 0; i < len(d.body) && len(out) < x.budget; i++ {
		t := d.body[i]
		value := d.body[i : i+1]
		if n := slices.Index(d.params, t.text); n >= 0 && t.kind == word {
			value = d.argument(n, args)
		}
		switch {
		case t.is("##"), t.is("#"):
			continue
		case t.text == "__VA_OPT__": // it holds a comma, which does no harm before no argument
			if _, end := arguments(d.body, i); end > 0 {
				value, i = d.body[i+2:end], end
			}
		case i > 0 && d.body[i-1].is("#"):
			value = []token{{text: spell(value, true), kind: rawQuoted}}
		case i > 0 && d.body[i-1].is("##") && len(out) > 0 && len(value) > 0 && out[len(out)-1].kind == word && value[0].kind == word:
			out[len(out)-1].text += value[0].text
			x.budget -= len(out[len(out)-1].text)
			value = value[1:]
		}
		out = append(out, value...)
	}
	return out
}

// argument returns what a parameter stands for.
func (d *Define) argument(n int, args [][]token) []token {
	switch {
	case n >= len(args):
		return nil
	case !d.variadic || n < len(d.params)-1 || n == len(args)-1:
		return args[n]
	}
	rest := slices.Clone(args[n])
	for _, arg := range args[n+1:] {
		rest = append(append(rest, token{text: ",", kind: mark}), arg...)
	}
	return rest
}
