package inventory

import (
	"fmt"
	"slices"
	"strings"

	"tracecheck/internal/lang"
	"tracecheck/internal/pack"
	"tracecheck/internal/report"
	"tracecheck/internal/term"
)

// Text shows the first kinds of an inventory, at most top of them; 0 is all.
func (v *Inventory) Text(top int, l lang.Lang) string {
	var text strings.Builder
	shown := v.Kinds
	if top > 0 {
		shown = shown[:min(top, len(shown))]
	}
	for _, k := range shown {
		text.WriteString(k.heading(l) + "\n     " + term.Clip(term.Safe(k.Example), 200) + "\n")
		if len(k.Source) > 0 {
			text.WriteString("     " + term.Faint(term.Safe(k.statement(l))) + "\n")
		}
		table := term.Table{Indent: "       "}
		for _, f := range k.Fields {
			table.Add(f.cells(k, l)...)
		}
		text.WriteString(table.String() + "\n")
	}
	summary := []string{l.Sprintf("kinds: %d, in %s", len(v.Kinds), l.Lines(v.Lines))}
	if len(v.Kinds) == 0 {
		summary[0] = l.Sprintf("the game prints no lines of its own here")
	}
	if len(shown) < len(v.Kinds) {
		summary = append(summary, l.Sprintf("--top 0 shows the other %d", len(v.Kinds)-len(shown)))
	}
	if v.Hidden > 0 {
		summary = append(summary, l.Sprintf("--all adds the engine's own (%s, blank ones included)", l.Lines(v.Hidden)))
	}
	if v.Unsorted > 0 {
		summary = append(summary, l.Sprintf("%s came after the limit of %d kinds", l.Lines(v.Unsorted), maxKinds))
	}
	return text.String() + strings.Join(summary, "; ") + ".\n"
}

func (k *Kind) heading(l lang.Lang) string {
	facts := []string{fmt.Sprintf("%d×", k.Count)}
	if k.Rate >= 100 {
		facts = append(facts, fmt.Sprintf("%.0f/s", k.Rate))
	} else if k.Rate > 0 {
		facts = append(facts, fmt.Sprintf("%.3g/s", k.Rate))
	}
	switch {
	case len(k.Sides) > 1:
		facts = append(facts, l.Sprintf("server and client"))
	case slices.Contains(k.Sides, "server"):
		facts = append(facts, l.Sprintf("server"))
	case len(k.Sides) > 0:
		facts = append(facts, l.Sprintf("client"))
	}
	if n := len(k.Actors); n > 2 {
		facts = append(facts, l.Sprintf("%d actors (%s, …)", n, k.Actors[0]))
	} else if n > 0 {
		facts = append(facts, strings.Join(k.Actors, ", "))
	}
	facts = append(facts, l.Sprintf("first on line %d", k.Line))
	return fmt.Sprintf("%3d  %s  %s", k.Number, term.Bold(term.Safe(k.Name())), term.Faint(term.Safe(strings.Join(facts, " · "))))
}

// statement says where the kind is printed. It names the first few of several candidates.
func (k *Kind) statement(l lang.Lang) string {
	const most = 3
	var places []string
	for _, p := range k.Source[:min(len(k.Source), most)] {
		places = append(places, fmt.Sprintf("%s:%d", p.File, p.Line))
	}
	if len(k.Source) == 1 {
		return term.Join("  ", places[0], k.Source[0].Function)
	} else if len(k.Source) > most {
		places = append(places, "…")
	}
	return l.Sprintf("one of %d statements: %s", len(k.Source), strings.Join(places, ", "))
}

// maxShownLabel is in bytes. Of a longer label only the last words are shown, which a rule matches as well.
const maxShownLabel = 60

// Typed returns the label of one of the kind's fields as --expect takes it.
func (k *Kind) Typed(f *Field) string {
	repeats := slices.ContainsFunc(k.Fields, func(other *Field) bool {
		return other.Label == f.Label && other.IsNumber() == f.IsNumber() && other.Nth > 1
	})
	switch {
	case f.Label == "" && f.IsNumber():
		return fmt.Sprintf("(number %d)", f.Position)
	case f.Label == "" && f.Nth > 1:
		return fmt.Sprintf("(word %d)", f.Nth)
	case f.Label == "":
		return "(word)"
	case repeats:
		return fmt.Sprintf("%s (nth %d)", pack.AsTyped(f.Label, f.IsNumber()), f.Nth)
	}
	label := f.Label
	for len(label) > maxShownLabel && strings.Contains(label, " ") {
		_, label, _ = strings.Cut(label, " ")
	}
	return pack.AsTyped(strings.TrimSpace(label), f.IsNumber())
}

func (f *Field) cells(k *Kind, l lang.Lang) []string {
	label := term.Clip(term.Safe(k.Typed(f)), 200)
	if !f.IsNumber() || f.Min == nil && f.Values != nil {
		return []string{label, term.Clip(term.Safe(strings.Join(f.Values, ", ")), 100)}
	}
	var values string
	if f.Min != nil {
		if values = report.Number(*f.Min); *f.Max > *f.Min {
			values += " … " + report.Number(*f.Max)
		}
	}
	remark := f.Sparkline
	if f.NotFinite > 0 {
		remark += "  " + l.Sprintf("%d not finite", f.NotFinite)
	}
	if f.Count < k.Count {
		remark += term.Faint("  " + l.Sprintf("on %d of them", f.Count))
	}
	unit := strings.ReplaceAll(f.Unit, " or ", l.Sprintf(" or "))
	return []string{label, strings.TrimSpace(values + " " + term.Safe(unit)), remark}
}
