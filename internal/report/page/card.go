package page

import (
	"cmp"
	"context"
	"strings"
	"time"

	"tracecheck/grammar"
	"tracecheck/internal/chart"
	"tracecheck/internal/duck"
	"tracecheck/internal/report"
	"tracecheck/rules"
)

const (
	drawnSessions = 3  // of a broken rule
	namedSessions = 20 // of the rest
	shownSites    = 20
)

// card is one rule.
type card struct {
	rules.Rule
	Standing rules.Verdict
	Outcome  string
	Exhibits []exhibit
	// Elsewhere names the sessions that break the rule and have no exhibit.
	Elsewhere string
}

// exhibit is one rule in one session.
type exhibit struct {
	rules.Result
	Place, Subject, Summary string
	Figures                 []*figure
	Rows                    []row
	MoreSites               int
	Trouble                 string // why there is no plot
}

// artist makes cards.
type artist struct {
	*report.Index
	Options
	charts *chart.Charts
}

func (a *artist) card(ctx context.Context, rule rules.Rule) card {
	c := card{Rule: rule, Standing: report.Standing(rule), Outcome: a.Outcome(rule)}
	for _, r := range a.exhibited(rule) {
		e := exhibit{Result: r, Place: a.Place(r), Summary: a.summary(r), MoreSites: max(0, len(r.Sites)-shownSites)}
		e.Sites = e.Sites[:len(e.Sites)-e.MoreSites]
		e.Rows = a.quotedRows(r)
		if err := duck.Limit(ctx, cmp.Or(a.Timeout, time.Minute), func(ctx context.Context) error { return a.illustrate(ctx, &e) }); err != nil {
			e.Trouble = err.Error()
		}
		c.Exhibits = append(c.Exhibits, e)
	}
	if rule.Verdict.Broken() {
		c.Elsewhere = a.elsewhere(rule)
	}
	return c
}

// exhibited returns the latest sessions that break a rule, or the one in which it came closest to that.
func (a *artist) exhibited(rule rules.Rule) []rules.Result {
	switch {
	case rule.Verdict.Broken():
		results, _ := a.Latest(rule, drawnSessions)
		return results
	case rule.Verdict == rules.Untested:
		return nil
	}
	results := a.Deciding(rule)
	closest := results[0]
	for _, r := range results {
		if r.Margin != nil && (closest.Margin == nil || *r.Margin <= *closest.Margin) || closest.Margin == nil && r.Judged >= closest.Judged {
			closest = r
		}
	}
	return []rules.Result{closest}
}

func (a *artist) elsewhere(rule rules.Rule) string {
	results, more := a.Latest(rule, drawnSessions+namedSessions)
	var places []string
	for _, r := range results[min(len(results), drawnSessions):] {
		places = append(places, a.Place(r))
	}
	if more > 0 {
		places = append(places, a.More(more))
	}
	return strings.Join(places, "; ")
}

func (a *artist) summary(r rules.Result) string {
	l := a.Lang
	var text string
	switch {
	case r.Bad > 0 && r.Bad == r.Judged:
		text = l.Format("Broken on %s of the log.", "로그 %s에서 어긋났습니다.", l.Lines(r.Bad))
	case r.Bad > 0:
		text = l.Format("Broken on %d of the %s that it looked at.", "살펴본 %[2]s 중 %[1]d줄에서 어긋났습니다.", r.Bad, l.Lines(r.Judged))
	case r.Judged > 0:
		text = l.Format("It held on the %s that it looked at.", "살펴본 %s에서 모두 지켜졌습니다.", l.Lines(r.Judged))
	default:
		text = l.Pick("The play exercised it, and no line breaks it.", "플레이에서 검증했고, 어긋난 줄이 없습니다.")
	}
	if r.Worst == nil || r.Limit == nil || r.Margin == nil {
		return text
	}
	worst, limit := report.Worst(r), amount(*r.Limit, r.Unit)
	switch side := (*r.Limit - *r.Worst) * *r.Margin; {
	case side > 0:
		return text + l.Format(" The worst value was %s; it must not go above %s.", " 가장 나쁜 값은 %s이며, %s 이하여야 합니다.", worst, limit)
	case side < 0:
		return text + l.Format(" The worst value was %s; it must not go below %s.", " 가장 나쁜 값은 %s이며, %s 이상이어야 합니다.", worst, limit)
	}
	return text + l.Format(" The worst value was %s, right at the limit.", " 가장 나쁜 값은 한계와 같은 %s입니다.", worst)
}

// illustrate adds the plots and the lines of the session's worst series.
func (a *artist) illustrate(ctx context.Context, e *exhibit) error {
	evidence, err := a.charts.Evidence(ctx, e.Result)
	if err != nil || len(evidence.Series) == 0 {
		return err
	}
	s := evidence.Series[0]
	e.Subject = a.subject(s, evidence.Series[1:])
	if e.Figures, err = a.figures(ctx, evidence, s, e.Result); err != nil || e.Sites != nil {
		return err
	}
	e.Rows, err = a.rows(ctx, evidence, e.Result)
	return err
}

// subject says "BP_Chair_C_2, on the server".
func (a *artist) subject(s chart.Series, others []chart.Series) string {
	l, parts := a.Lang, []string{s.Actor}
	switch {
	case s.Side == grammar.Server:
		parts = append(parts, l.Pick("on the server", "서버"))
	case s.Side == grammar.Client && s.Instance > 0:
		parts = append(parts, l.Format("on client %d", "클라이언트 %d", s.Instance))
	case s.Side == grammar.Client:
		parts = append(parts, l.Pick("on a client", "클라이언트"))
	}
	text, judged := strings.TrimPrefix(strings.Join(parts, ", "), ", "), 1
	for _, other := range others {
		judged += min(other.Findings, 1)
	}
	if judged > 1 {
		text += l.Format(" (the worst of %d)", " (%d개 중 가장 나쁜 것)", judged)
	}
	return strings.TrimSpace(text)
}

func amount(value float64, unit string) string {
	return strings.TrimSpace(report.Number(value) + " " + unit)
}
