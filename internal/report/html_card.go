package report

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"tracecheck/grammar"
	"tracecheck/internal/chart"
	"tracecheck/internal/duck"
	"tracecheck/internal/judge"
	"tracecheck/rules"
)

const (
	drawnSessions = 3  // of a broken rule
	namedSessions = 20 // of the rest
	pageSites     = 20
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
	MoreSites, MoreKnown    int
	Steps                   []string // of the connection that failed
	Trouble                 string   // why there is no plot
}

// artist makes cards.
type artist struct {
	*Index
	HTMLOptions
	charts *chart.Charts
}

// HasKnown reports whether the card shows known sites.
func (c card) HasKnown() bool {
	return slices.ContainsFunc(c.Exhibits, func(e exhibit) bool { return len(e.KnownSites) > 0 })
}

func (a *artist) card(ctx context.Context, rule rules.Rule) card {
	c := card{Rule: rule, Standing: Standing(rule), Outcome: a.Outcome(rule)}
	for _, r := range a.exhibited(rule) {
		e := exhibit{Result: r, Place: a.Place(r), Summary: a.summary(r), MoreSites: max(0, len(r.Sites)-pageSites)}
		e.Sites = slices.Clone(e.Sites[:len(e.Sites)-e.MoreSites])
		for i, site := range e.Sites {
			e.Sites[i].Name = a.SiteName(r.Rule, site.Name)
		}
		e.Steps, e.MoreKnown = a.StoryLines(r), max(0, len(r.KnownSites)-pageSites)
		e.KnownSites = e.KnownSites[:len(e.KnownSites)-e.MoreKnown]
		e.Rows = a.quotedRows(r)
		if err := duck.Limit(ctx, cmp.Or(a.Timeout, time.Minute), func(ctx context.Context) error { return a.illustrate(ctx, &e) }); err != nil {
			e.Trouble = a.privacy.Mask(a.Lang.Explain(err))
		}
		c.Exhibits = append(c.Exhibits, e)
	}
	if a.HasLines(rule) {
		c.Elsewhere = a.elsewhere(rule)
	}
	return c
}

// exhibited returns the latest sessions that break a rule, or else the latest with known sites, or the one in which it came closest to breaking.
func (a *artist) exhibited(rule rules.Rule) []rules.Result {
	switch {
	case a.HasLines(rule):
		results, _ := a.Latest(rule, drawnSessions)
		return results
	case rule.Verdict == rules.Untested:
		return nil
	}
	results := a.Deciding(rule)
	closest := results[0]
	for _, r := range slices.Backward(results) {
		if r.KnownSites != nil {
			return []rules.Result{r}
		}
	}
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
	case r.InDoubt():
		text = l.Sprintf("In doubt on %d of the %s that it looked at.", r.Doubts, l.Lines(r.Judged))
	case r.Bad == 0 && r.KnownSites != nil:
		text = l.Sprintf("It was broken only at sites that the baseline lists.")
	case r.Bad > 0 && r.Bad == r.Judged:
		text = l.Sprintf("Broken on %s of the log.", l.Lines(r.Bad))
	case r.Bad > 0:
		text = l.Sprintf("Broken on %d of the %s that it looked at.", r.Bad, l.Lines(r.Judged))
	case r.Judged > 0:
		text = l.Sprintf("It held on the %s that it looked at.", l.Lines(r.Judged))
	default:
		text = l.Sprintf("The play exercised it, and no line breaks it.")
	}
	if r.Worst == nil || r.Limit == nil || r.Margin == nil {
		return text
	}
	worst, limit := Worst(r), amount(*r.Limit, r.Unit)
	switch side := (*r.Limit - *r.Worst) * *r.Margin; {
	case side > 0:
		return text + l.Sprintf(" The worst value was %s; it must not go above %s.", worst, limit)
	case side < 0:
		return text + l.Sprintf(" The worst value was %s; it must not go below %s.", worst, limit)
	}
	return text + l.Sprintf(" The worst value was %s, right at the limit.", worst)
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
func (a *artist) subject(s judge.Series, others []judge.Series) string {
	l, parts := a.Lang, []string{a.privacy.Mask(s.Actor)}
	switch {
	case s.Side == grammar.Server:
		parts = append(parts, l.Sprintf("on the server"))
	case s.Side == grammar.Client && s.Instance > 0:
		parts = append(parts, l.Sprintf("on client %d", s.Instance))
	case s.Side == grammar.Client:
		parts = append(parts, l.Sprintf("on a client"))
	}
	text, judged := strings.TrimPrefix(strings.Join(parts, ", "), ", "), 1
	for _, other := range others {
		judged += min(other.Findings, 1)
	}
	if judged > 1 {
		text += l.Sprintf(" (the worst of %d)", judged)
	}
	return strings.TrimSpace(text)
}

func amount(value float64, unit string) string {
	return strings.TrimSpace(Number(value) + " " + unit)
}
