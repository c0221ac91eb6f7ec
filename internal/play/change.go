package play

import (
	"cmp"
	"slices"
	"strings"

	"tracecheck/internal/engine"
	"tracecheck/internal/pack"
)

// maxTyped bounds the typed values that a part lists beside those of tuning variables.
const maxTyped = 20

// change is a recompile, or a tuning variable that was typed and took another value.
type change struct {
	engine.Moment
	tuning bool
}

// changes lists the file's changes, in order.
func (f *File) changes(packs []*pack.Pack) (all []change) {
	for _, m := range f.Recompiles {
		all = append(all, change{m, false})
	}
	values := map[string]engine.CVar{}
	for _, c := range f.CVars {
		before, isTuning := tuningDefault(packs, c.Name)
		if !isTuning {
			continue
		}
		name := strings.ToLower(c.Name)
		if shown, ok := values[name]; ok && (!shown.Ends() || shown.Until.Line >= c.Line) {
			before = shown.Value
		}
		if values[name] = c; c.Typed && !sameValue(before, c.Value) {
			all = append(all, change{c.Moment, true})
		}
	}
	slices.SortFunc(all, func(a, b change) int { return a.Line - b.Line })
	return all
}

func tuningDefault(packs []*pack.Pack, name string) (string, bool) {
	for _, p := range packs {
		if value, isTuning := p.TuningDefault(name); isTuning {
			return value, true
		}
	}
	return "", false
}

// numberOf reads a console variable's value. The engine takes true for 1, and 45.0f for 45.
func numberOf(value string) (float64, bool) {
	switch value = strings.ToLower(value); value {
	case "true":
		return 1, true
	case "false":
		return 0, true
	}
	return pack.ParseQuantity(strings.TrimSuffix(value, "f"))
}

func sameValue(a, b string) bool {
	x, aOK := numberOf(a)
	y, bOK := numberOf(b)
	return strings.EqualFold(a, b) || aOK && bOK && x == y
}

func (f *File) noteBuilds(changes []change) {
	build := 0
	for _, p := range f.inLineOrder() {
		changed := build == 0
		for ; len(changes) > 0 && changes[0].Line <= p.playedAt(); changes = changes[1:] {
			changed = true
		}
		if changed {
			build++
		}
		p.Build = build
	}
}

// noteTyped follows the typed values through the file. A value lasts from one session to the next.
func (f *File) noteTyped(packs []*pack.Pack) {
	var typed []engine.CVar
	rest := f.CVars
	for _, p := range f.inLineOrder() {
		for ; len(rest) > 0 && rest[0].Line <= p.playedAt(); rest = rest[1:] {
			typed = withValue(typed, rest[0], packs)
		}
		p.Typed = slices.DeleteFunc(slices.Clone(typed), func(c engine.CVar) bool { return c.Ends() && c.Until.Line < p.FirstLine })
	}
}

// withValue brings the typed values up to date with one that a line shows.
func withValue(typed []engine.CVar, c engine.CVar, packs []*pack.Pack) []engine.CVar {
	if i := slices.IndexFunc(typed, func(old engine.CVar) bool { return strings.EqualFold(old.Name, c.Name) }); i >= 0 {
		if !c.Typed && sameValue(typed[i].Value, c.Value) { // a query, which only shows what was typed
			return typed
		}
		typed = slices.Delete(typed, i, i+1)
	}
	usual, isTuning := tuningDefault(packs, c.Name)
	isSwitch := slices.ContainsFunc(packs, func(p *pack.Pack) bool { return strings.EqualFold(p.Switch, c.Name) })
	if engine.IsEmulation(c.Name) {
		usual = "0"
	}
	if !c.Typed || isSwitch || usual != "" && sameValue(usual, c.Value) || !isTuning && len(typed) >= maxTyped {
		return typed
	}
	return append(typed, c)
}

// Tuned returns those of a part's typed values that change what some packs test.
func (p *Part) Tuned(packs []*pack.Pack) []engine.CVar {
	return slices.DeleteFunc(slices.Clone(p.Typed), func(c engine.CVar) bool {
		_, isTuning := tuningDefault(packs, c.Name)
		return !isTuning
	})
}

// Changes says whether the code was recompiled, and which values were typed, since the part before or during this one.
func (p *Part) Changes() (recompiled bool, typed []engine.CVar) {
	f, after := p.File, 0
	switch {
	case !f.IsPlay(p.Session):
		return false, nil
	case p.FirstLine > f.Sessions[p.Session].FirstLine:
		after = p.FirstLine - 1
	case f.Sessions[p.Session].Outside:
		after = p.FirstLine - 1
	case f.Sessions[p.Session-1].Outside:
		after = f.Sessions[p.Session-1].FirstLine - 1
	default:
		after = f.Sessions[p.Session-1].LastLine
	}
	for _, c := range between(f.CVars, after, p.LastLine, func(c engine.CVar) int { return c.Line }) {
		if c.Typed {
			typed = slices.DeleteFunc(typed, func(old engine.CVar) bool { return old.Name == c.Name })
			typed = append(typed[max(0, len(typed)+1-maxTyped):], c)
		}
	}
	return len(between(f.Recompiles, after, p.LastLine, func(m engine.Moment) int { return m.Line })) > 0, typed
}

func byName(cvars []engine.CVar) map[string][]engine.CVar {
	all := map[string][]engine.CVar{}
	for _, c := range cvars {
		all[strings.ToLower(c.Name)] = append(all[strings.ToLower(c.Name)], c)
	}
	return all
}

// ValueAt returns the value that the file shows a console variable to have at a line, or "".
func (f *File) ValueAt(name string, line int) string {
	shown := between(f.cvarsByName[strings.ToLower(name)], 0, line, func(c engine.CVar) int { return c.Line })
	if n := len(shown) - 1; n >= 0 && (!shown[n].Ends() || shown[n].Until.Line >= line) {
		return shown[n].Value
	}
	return ""
}

// between returns the items, which are in line order, after one line and up to another.
func between[T any](items []T, after, last int, line func(T) int) []T {
	find := func(n int) int {
		i, _ := slices.BinarySearchFunc(items, n+1, func(item T, n int) int { return cmp.Compare(line(item), n) })
		return i
	}
	return items[find(after):max(find(after), find(last))]
}
