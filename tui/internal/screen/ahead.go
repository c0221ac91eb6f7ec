package screen

import (
	"context"
	"time"

	tea "charm.land/bubbletea/v2"

	"tracecheck/internal/chart"
	"tracecheck/internal/report"
	"tracecheck/tui/internal/source"
)

// pause is how long the keys must rest before the app looks ahead.
const pause = 150 * time.Millisecond

// ahead does the slow queries of the session under the cursor before they are asked for. Any task stops it.
type ahead struct {
	at   place
	stop context.CancelFunc
}

func (a *app) stopLookingAhead() {
	if a.ahead.stop != nil {
		a.ahead.stop()
		a.ahead = ahead{}
	}
}

// lookAhead leaves a followed log alone: the editor needs the machine, and the work would soon be out of date.
// Nor does it slow down the first verdicts.
func (a *app) lookAhead() {
	if len(a.stack) == 0 || a.source.Follow || a.catalog.Unjudged {
		return
	}
	at := a.stack[0].here()
	if at.log == nil || at == a.ahead.at {
		return
	}
	a.stopLookingAhead()
	ctx, stop := context.WithCancel(a.ctx)
	catalog, whole := a.catalog, a.ctx
	a.ahead = ahead{at, stop}
	a.emit(a.after(pause, event(func() {
		a.emit(func() tea.Msg {
			_ = catalog.Use(func() error { return prepare(ctx, whole, catalog, at) }) // a screen that needs it will meet the same error
			return nil
		})
	})))
}

// prepare is quick for what the catalog has already done, so it goes on from where it was stopped.
// The lines are read under the context whole: whatever stops the rest is likely to need them, and they cannot be read in pieces.
func prepare(ctx, whole context.Context, c *source.Catalog, at place) error {
	if err := ctx.Err(); err != nil {
		return err
	} else if _, err := c.Lines(whole, at.log); err != nil {
		return err
	}
	for _, golden := range []bool{false, true} {
		for _, r := range sortedResults(c, at.log, at.part()) {
			e, err := c.Evidence(ctx, r)
			if err == nil && len(e.Series) > 0 {
				_, err = e.Draw(ctx, e.Series[0], chart.Frame{}, golden)
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// part returns the judged part that holds the place.
func (p place) part() report.Part {
	part := report.Part{Session: p.session}
	for _, s := range p.log.Judged {
		if s.Number == p.session && p.line >= s.FirstLine {
			part = report.PartFor(s)
		}
	}
	return part
}
