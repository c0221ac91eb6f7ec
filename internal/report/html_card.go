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
	pageSites     = 50
)

// card is one rule.
type card struct {
	rules.Rule
	Standing rules.Verdict
	Outcome  string
	Exhibits []exhibit
	// Elsewhere names the sessions that break the rule and have no exhibit.
	Elsewhere string
	Notes     []string // of a rule that is untested
}

// exhibit is one rule in one session.
type exhibit struct {
	rules.Result
	Place, Subject, Summary string
	Figures                 []*figure
	Rows                    []quotedRow
	Faults                  []*fault
	MoreSites, MoreKnown    int
	Statement               *statement // of Rows
	Advice                  []string
	Steps                   []string // of the connection that failed
	Trouble                 string   // why there is no plot
}

// artist makes cards.
type artist struct {
	*Index
	HTMLOptions
	charts *chart.Charts
	opened []*fault // whose lines before are still to be read
}

// HasKnown reports whether the card shows known sites.
func (c card) HasKnown() bool {
	return slices.ContainsFunc(c.Exhibits, func(e exhibit) bool { return len(e.KnownSites) > 0 })
}

func (a *artist) card(ctx context.Context, rule rules.Rule) card {
	c := card{Rule: rule, Standing: Standing(rule), Outcome: a.Outcome(rule)}
	if c.Standing == rules.Untested {
		c.Notes = a.Notes(rule)
	}
	for _, b := range a.exhibited(rule) {
		c.Exhibits = append(c.Exhibits, a.exhibit(ctx, b))
	}
	if a.HasLines(rule) && c.Exhibits[0].Faults == nil {
		c.Elsewhere = a.elsewhere(rule)
	}
	return c
}

// exhibit shows a rule's sites as faults that open, and any other rule as plots and lines.
func (a *artist) exhibit(ctx context.Context, b breach) exhibit {
	e := exhibit{Result: b.Result, Place: b.place, Summary: a.summary(b.Result), Steps: a.StoryLines(b.Result)}
	e.Advice = slices.DeleteFunc(b.advice, func(sentence string) bool { return sentence == b.Hint })
	e.KnownSites, e.MoreKnown = b.KnownSites[:min(len(b.KnownSites), pageSites)], max(0, len(b.KnownSites)-pageSites)
	if b.hasSites() || wantsLines(b.Result) {
		e.Faults, e.MoreSites = a.faults(b.findings)
		return e
	} else if len(b.findings) > 0 {
		e.Statement = a.statementOf(b.findings[0].source)
	}
	if e.Rows = a.quotedRows(b.Result); b.KnownSites != nil || a.Run == nil {
		return e
	}
	if err := duck.Limit(ctx, cmp.Or(a.Timeout, time.Minute), func(ctx context.Context) error { return a.illustrate(ctx, &e) }); err != nil {
		e.Trouble = a.privacy.Mask(a.Lang.Explain(err))
	}
	return e
}

// exhibited returns the latest sessions that break a rule, or else the latest with known sites, or the one in which it came closest to breaking.
func (a *artist) exhibited(rule rules.Rule) []breach {
	results := a.Deciding(rule)
	switch {
	case a.HasLines(rule):
		breaches, _ := a.breaches(rule, drawnSessions)
		return breaches
	case rule.Verdict == rules.Untested || results == nil:
		return nil
	}
	closest := results[0]
	for _, r := range results {
		isCloser := r.Margin != nil && (closest.Margin == nil || *r.Margin <= *closest.Margin) || closest.Margin == nil && r.Judged >= closest.Judged
		if r.KnownSites != nil || isCloser && closest.KnownSites == nil {
			closest = r
		}
	}
	return []breach{{Result: closest, place: a.Place(closest), advice: Advice(closest)}}
}

func (a *artist) elsewhere(rule rules.Rule) string {
	breaches, more := a.breaches(rule, drawnSessions+namedSessions)
	var places []string
	for _, b := range breaches[min(len(breaches), drawnSessions):] {
		places = append(places, b.place)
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
	case wantsLines(r):
		text = a.Figures(r) + "."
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
	if e.Figures, err = a.figures(ctx, evidence, s, e.Result); err != nil {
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
