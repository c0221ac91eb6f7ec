package compare

import (
	"math"
	"strings"

	"tracecheck/internal/lang"
	"tracecheck/internal/report"
	"tracecheck/internal/term"
	"tracecheck/rules"
)

// Text renders the result for a terminal, with colours.
func (r *Result) Text(l lang.Lang) string {
	var out strings.Builder
	if len(r.Figures) > 0 {
		out.WriteString(r.heading(l) + "\n" + r.table(l))
		r.draw(&out)
		out.WriteString("\n")
	}
	for _, note := range r.Notes {
		out.WriteString(l.Sprintf("note: ") + term.Safe(note) + "\n")
	}
	out.WriteString(term.Coloured(r.Verdict) + "  " + r.conclusion(l) + "\n")
	if r.runs > 0 && len(r.Figures) > 0 {
		out.WriteString(r.resemblance(l) + "\n")
	}
	return out.String()
}

func (r *Result) heading(l lang.Lang) string {
	var table term.Table
	for _, side := range []*Side{r.Log, r.Against} {
		if side == nil {
			continue
		}
		logged := l.Sprintf("logged every frame")
		if side.Throttle > 0 {
			logged = l.Sprintf("logged every %g s", side.Throttle)
		}
		table.Add(term.Bold(term.Safe(side.Name)), l.Sprintf("%d × %s, %.1f s, %s · %d fps, %s",
			side.Episodes, term.Safe(r.episode), side.Seconds, l.Lines(side.Lines), side.FPS, logged))
	}
	if r.Against == nil {
		table.Add(term.Bold(l.Sprintf("golden")), l.Sprintf("%d simulated runs of the fixed build, logged alike", r.runs))
	}
	return table.String()
}

func (r *Result) table(l lang.Lang) string {
	table := term.Table{Indent: "  "}
	baseline := l.Sprintf("golden")
	if r.Against != nil {
		baseline = l.Sprintf("against")
	}
	table.Add("", "", term.Faint(l.Sprintf("log")), term.Faint(baseline), term.Faint(l.Sprintf("band")), "")
	for _, f := range r.Figures {
		if f.Optional && f.Verdict == rules.Untested && f.Value == nil {
			continue
		}
		value := amount(f.Value, f.Unit)
		if f.Value == nil && f.Verdict == rules.Fail {
			value = l.Sprintf("not a number")
		}
		table.Add(term.Coloured(f.Verdict), term.Safe(f.Title), value, amount(f.Baseline, f.Unit), f.band(r.Against != nil), f.direction(l))
	}
	return table.String()
}

func number(x float64) string { return report.Number(math.Round(x*100) / 100) }

func amount(x *float64, unit string) string {
	if x == nil {
		return "-"
	}
	return strings.TrimSpace(number(*x) + " " + term.Safe(unit))
}

// band writes the range, or its reach if it lies around another recording's figure.
func (f Figure) band(around bool) string {
	switch {
	case around && f.High != nil:
		return "± " + number(*f.High-*f.Baseline)
	case f.Low != nil && f.High != nil:
		return number(*f.Low) + " … " + number(*f.High)
	case f.High != nil:
		return "≤ " + number(*f.High)
	case f.Low != nil:
		return "≥ " + number(*f.Low)
	}
	return "-"
}

func (f Figure) direction(l lang.Lang) string {
	if f.Better {
		return l.Sprintf("better")
	}
	return ""
}

func (r *Result) conclusion(l lang.Lang) string {
	outside, better := 0, 0
	for _, f := range r.Figures {
		if f.Verdict == rules.Fail {
			outside++
		}
		if f.Better {
			better++
		}
	}
	switch {
	case r.Verdict == rules.Pass:
		return l.Sprintf("within the bands")
	case r.Verdict != rules.Fail:
		return l.Sprintf("too little to compare")
	case better > 0:
		return l.Sprintf("figures outside their bands: %d, of which better: %d", outside, better)
	}
	return l.Sprintf("figures outside their bands: %d", outside)
}

func (r *Result) resemblance(l lang.Lang) string {
	switch {
	case r.Closest == nil:
		return l.Sprintf("Cannot tell which simulated build it resembles.")
	case *r.Closest == Fixed:
		return l.Sprintf("Most like the simulated fixed build.")
	}
	return l.Sprintf("Most like the simulated bug %s: %s.", term.Bold(*r.Closest), r.resembles)
}
