package compare

import (
	"math"
	"strings"

	"tracecheck/internal/lang"
	"tracecheck/internal/report"
	"tracecheck/internal/safetext"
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
		out.WriteString(l.Pick("note: ", "참고: ") + safetext.Line(note) + "\n")
	}
	out.WriteString(report.Coloured(r.Verdict) + "  " + r.conclusion(l) + "\n")
	if r.runs > 0 && len(r.Figures) > 0 {
		out.WriteString(r.resemblance(l) + "\n")
	}
	return out.String()
}

func (r *Result) heading(l lang.Lang) string {
	var table report.Table
	for _, side := range []*Side{r.Log, r.Against} {
		if side == nil {
			continue
		}
		logged := l.Pick("logged every frame", "매 프레임 기록")
		if side.Throttle > 0 {
			logged = l.Format("logged every %g s", "%g초마다 기록", side.Throttle)
		}
		table.Add(report.Bold(safetext.Line(side.Name)), l.Format("%d × %s, %.1f s, %s · %d fps, %s", "%[2]s %[1]d회, %.1[3]f초, %[4]s · %[5]d fps, %[6]s",
			side.Episodes, safetext.Line(r.episode), side.Seconds, l.Lines(side.Lines), side.FPS, logged))
	}
	if r.Against == nil {
		table.Add(report.Bold(l.Pick("golden", "골든")), l.Format("%d simulated runs of the fixed build, logged alike", "수정된 빌드를 같은 조건으로 %d회 시뮬레이션", r.runs))
	}
	return table.String()
}

func (r *Result) table(l lang.Lang) string {
	table := report.Table{Indent: "  "}
	baseline := l.Pick("golden", "골든")
	if r.Against != nil {
		baseline = l.Pick("against", "비교 대상")
	}
	table.Add("", "", report.Faint(l.Pick("log", "로그")), report.Faint(baseline), report.Faint(l.Pick("band", "범위")), "")
	for _, f := range r.Figures {
		if f.Optional && f.Verdict == rules.Untested && f.Value == nil {
			continue
		}
		value := amount(f.Value, f.Unit)
		if f.Value == nil && f.Verdict == rules.Fail {
			value = l.Pick("not a number", "숫자 아님")
		}
		table.Add(report.Coloured(f.Verdict), safetext.Line(f.Title), value, amount(f.Baseline, f.Unit), f.band(r.Against != nil), f.direction(l))
	}
	return table.String()
}

func number(x float64) string { return report.Number(math.Round(x*100) / 100) }

func amount(x *float64, unit string) string {
	if x == nil {
		return "-"
	}
	return strings.TrimSpace(number(*x) + " " + safetext.Line(unit))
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
		return l.Pick("better", "개선")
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
		return l.Pick("within the bands", "모든 수치가 범위 안입니다")
	case r.Verdict != rules.Fail:
		return l.Pick("too little to compare", "비교하기에 부족합니다")
	case better > 0:
		return l.Format("figures outside their bands: %d, of which better: %d", "범위를 벗어난 수치 %d개, 그중 개선 %d개", outside, better)
	}
	return l.Format("figures outside their bands: %d", "범위를 벗어난 수치 %d개", outside)
}

func (r *Result) resemblance(l lang.Lang) string {
	switch {
	case r.Closest == nil:
		return l.Pick("Cannot tell which simulated build it resembles.", "어느 시뮬레이션 빌드와 닮았는지 가릴 수 없습니다.")
	case *r.Closest == Fixed:
		return l.Pick("Most like the simulated fixed build.", "수정된 빌드의 시뮬레이션과 가장 닮았습니다.")
	}
	return l.Format("Most like the simulated bug %s: %s.", "시뮬레이션 버그 %s와 가장 닮았습니다: %s.", report.Bold(*r.Closest), r.resembles)
}
