// Package page writes a report as one HTML file, for a reader who does not
// know the log's format. It has no script and loads nothing, so it works
// offline and where a CI server forbids scripts.
package page

import (
	"context"
	_ "embed"
	"html/template"
	"io"
	"slices"
	"time"

	"tracecheck/internal/chart"
	"tracecheck/internal/judge"
	"tracecheck/internal/report"
	"tracecheck/internal/safetext"
	"tracecheck/rules"
)

var (
	//go:embed page.html
	markup string
	//go:embed plot.html
	plotMarkup string
	//go:embed style.css
	style string
)

// Options are what a page needs beside the report.
type Options struct {
	Run     *judge.Run    // still open; nil if nothing was judged
	Timeout time.Duration // for the SQL of one rule's plots; 0 is a minute
	Version string
}

// page is the data of page.html.
type page struct {
	*report.Index
	Style    template.CSS
	Version  string
	Headline string
	Failed   []rules.Rule
	Tally    []tally
	Cards    []card
	// Optional are the rules that are neither required nor tested.
	Optional []rules.Rule
	Refusals []rules.Unreadable
	Uploads  []upload
}

type tally struct {
	Verdict rules.Verdict
	Count   int
}

const shownRefusals = 20

// Write writes the page. A plot that cannot be drawn leaves a note in its place.
func Write(ctx context.Context, w io.Writer, x *report.Index, o Options) error {
	p := &page{
		Index: x, Style: template.CSS(style), Version: o.Version, Uploads: uploads(x),
		Refusals: x.Unreadable[:min(len(x.Unreadable), shownRefusals)],
		Optional: slices.DeleteFunc(slices.Clone(x.Rules), func(rule rules.Rule) bool { return report.Shown(rule, rule.Verdict) }),
	}
	if x.Verdict == rules.Fail {
		p.Failed = slices.DeleteFunc(slices.Clone(x.Rules), func(rule rules.Rule) bool { return rule.Verdict != rules.Fail })
	}
	p.Headline = headline(x, len(p.Failed))
	a := &artist{Index: x, Options: o, charts: chart.New(ctx, o.Run, x.Lang)}
	defer a.charts.Close()
	for _, rule := range x.Listed() {
		c := a.card(ctx, rule)
		if n := len(p.Tally); n == 0 || p.Tally[n-1].Verdict != c.Standing {
			p.Tally = append(p.Tally, tally{Verdict: c.Standing})
		}
		p.Tally[len(p.Tally)-1].Count++
		p.Cards = append(p.Cards, c)
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	t, err := template.New("page").Funcs(template.FuncMap{
		"t": x.Lang.Pick, "safe": safetext.Line, "word": report.Word, "sign": sign, "refusal": report.Refusal, "px": px,
	}).Parse(markup + plotMarkup)
	if err != nil {
		return err
	}
	return t.Execute(w, p)
}

func headline(x *report.Index, failed int) string {
	switch l := x.Lang; {
	case x.Verdict == rules.Error:
		return l.Pick("The check could not be finished.", "검사를 끝내지 못했습니다.")
	case x.Verdict == rules.Untested:
		return l.Pick("Nothing failed, but what was played does not prove the build.", "실패는 없지만, 이 플레이만으로는 입증되지 않았습니다.")
	case x.Verdict == rules.Pass:
		return l.Pick("Nothing failed, and every required rule was tested.", "실패가 없고 필수 규칙을 모두 검증했습니다.")
	case failed == 1:
		return l.Pick("This should hold in the game, and did not:", "다음 규칙이 지켜지지 않았습니다.")
	default:
		return l.Format("These %d things should hold in the game, and did not:", "다음 규칙 %d개가 지켜지지 않았습니다.", failed)
	}
}

// sign keeps colour from being the only difference between verdicts.
func sign(v rules.Verdict) string {
	return map[rules.Verdict]string{rules.Pass: "✓", rules.Fail: "✕", rules.Error: "!", rules.Warn: "!", rules.Untested: "?"}[v]
}
