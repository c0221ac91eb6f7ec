package author

import (
	"cmp"
	"fmt"
	"strings"

	"tracecheck/internal/lang"
	"tracecheck/internal/report"
	"tracecheck/internal/term"
)

// ScanText shows the first kinds of a survey, at most top of them; 0 is all.
func ScanText(s *Survey, top int) string {
	var text strings.Builder
	shown := s.Kinds
	if top > 0 {
		shown = shown[:min(top, len(shown))]
	}
	for _, k := range shown {
		text.WriteString(k.heading() + "\n     " + term.Clip(term.Safe(k.Example), 200) + "\n")
		table := term.Table{Indent: "       "}
		for _, f := range k.Fields {
			table.Add(f.cells(k)...)
		}
		text.WriteString(table.String() + "\n")
	}
	fmt.Fprintf(&text, "kinds: %d, in %s", len(s.Kinds), lang.English.Lines(s.Lines))
	if len(shown) < len(s.Kinds) {
		fmt.Fprintf(&text, "; --top 0 shows the other %d", len(s.Kinds)-len(shown))
	}
	if s.Hidden > 0 {
		fmt.Fprintf(&text, "; --all adds the engine's own (%s, blank ones included)", lang.English.Lines(s.Hidden))
	}
	if s.Unsorted > 0 {
		fmt.Fprintf(&text, "; %d lines came after the limit of %d kinds", s.Unsorted, maxKinds)
	}
	return text.String() + ".\n"
}

// Name is how the kind is picked in a pack or an expectation: its tag, or else its category.
func (k *Kind) Name() string {
	if k.Tag != "" {
		return "[" + k.Tag + "]"
	}
	return cmp.Or(k.Category, "(no category)")
}

func (k *Kind) heading() string {
	facts := []string{fmt.Sprintf("%d×", k.Count)}
	if k.Rate >= 100 {
		facts = append(facts, fmt.Sprintf("%.0f/s", k.Rate))
	} else if k.Rate > 0 {
		facts = append(facts, fmt.Sprintf("%.3g/s", k.Rate))
	}
	if len(k.Sides) > 0 {
		facts = append(facts, strings.Join(k.Sides, " and "))
	}
	if n := len(k.Actors); n > 2 {
		facts = append(facts, fmt.Sprintf("%d actors (%s, …)", n, k.Actors[0]))
	} else if n > 0 {
		facts = append(facts, strings.Join(k.Actors, ", "))
	}
	facts = append(facts, fmt.Sprintf("first on line %d", k.Line))
	return fmt.Sprintf("%3d  %s  %s", k.Number, term.Bold(term.Safe(k.Name())), term.Faint(term.Safe(strings.Join(facts, " · "))))
}

func (f *Field) cells(k *Kind) []string {
	label := term.Clip(term.Safe(f.Label), 40)
	switch {
	case label == "" && f.IsNumber():
		label = fmt.Sprintf("(number %d)", f.Position)
	case label == "":
		label = "(word)"
	case f.Nth > 1:
		label += fmt.Sprintf(" (nth %d)", f.Nth)
	}
	if !f.IsNumber() {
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
		remark += fmt.Sprintf("  %d not finite", f.NotFinite)
	}
	if f.Count < k.Count {
		remark += term.Faint(fmt.Sprintf("  on %d of them", f.Count))
	}
	return []string{label, strings.TrimSpace(values + " " + term.Safe(f.Unit)), remark}
}
