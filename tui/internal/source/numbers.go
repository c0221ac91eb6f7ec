package source

import (
	"context"
	"slices"

	"tracecheck/ingest"
	"tracecheck/internal/chart"
	"tracecheck/internal/inventory"
	"tracecheck/internal/judge"
	"tracecheck/internal/play"
	"tracecheck/rules"
)

// WholeLog stands for every session.
const WholeLog = -1

// maxFields bounds the fields whose values a catalog remembers.
const maxFields = 16

// FrameTime is the number that any log with frames has. Its count and its range are not known before it is read.
var FrameTime = inventory.Number{Source: play.SessionCategory, Label: "frame_ms"}

type fieldKey struct {
	host *Log
	name string
}

// playOf returns the session on whose clock a session's values are.
func (c *Catalog) playOf(log *Log, session int) (logID, own int) {
	if m := c.member(log, session); m != nil {
		return m.Timeline.Host().File.ID, m.Timeline.Host().Session
	}
	return log.ID, session
}

// Numbers lists what can be plotted of a play or a whole log, as `plot` ranks it. The frame time comes between the game's and the engine's.
func (c *Catalog) Numbers(ctx context.Context, log *Log, session int) ([]inventory.Number, error) {
	defer c.source.progress.Store(nil)
	together := c.Together(log, session)
	wantedLog, wantedSession := c.playOf(log, session)
	var logs []ingest.Log
	for _, l := range together {
		logs = append(logs, l.index.log)
	}
	survey, err := inventory.Take(ctx, logs, inventory.Options{All: true, Places: true, Source: c.source.Settings.Source, Only: func(i int, e *ingest.Entry) bool {
		logID, own := c.playOf(together[i], e.Session)
		return session == WholeLog || logID == wantedLog && own == wantedSession
	}})
	numbers := survey.Numbers()
	engine := slices.IndexFunc(append(numbers, inventory.Number{Engine: true}), func(n inventory.Number) bool { return n.Engine })
	return slices.Insert(numbers, engine, FrameTime), err
}

// Field reads a number as `plot` does, and keeps what belongs to a play or a whole log.
func (c *Catalog) Field(ctx context.Context, log *Log, session int, n inventory.Number) (*chart.Field, error) {
	together, name := c.Together(log, session), n.Field()
	key := fieldKey{together[0], name}
	if c.fields[key] == nil {
		defer c.source.progress.Store(nil)
		var inputs []judge.Input
		for _, l := range together {
			inputs = append(inputs, judge.Input{Log: l.index.log, ID: l.ID, Mark: l.input.Mark})
		}
		slices.SortFunc(inputs, func(a, b judge.Input) int { return a.ID - b.ID })
		settings := c.source.Settings
		settings.Session, settings.OnePlay = "", settings.OnePlay && len(inputs) > 1
		fields, _, err := chart.ReadFields(ctx, settings, []string{name}, inputs)
		if err != nil {
			return nil, err
		} else if c.fields == nil || len(c.fields) == maxFields {
			c.fields = map[fieldKey]*chart.Field{}
		}
		c.fields[key] = fields[0]
	}
	wantedLog, wantedSession := c.playOf(log, session)
	isLeftOut := func(logID, own int) bool { return session != WholeLog && (logID != wantedLog || own != wantedSession) }
	f := c.fields[key].Only(func(s *chart.Series, line int) bool {
		return !isLeftOut(s.Play.LogID, s.Play.Session) && n.IsOn(slices.IndexFunc(together, func(l *Log) bool { return l.ID == s.LogID }), line)
	})
	f.Unreadable = slices.DeleteFunc(slices.Clone(f.Unreadable), func(u rules.Unreadable) bool { return isLeftOut(c.playOf(c.Log(u.LogID), u.Session)) })
	return f, nil
}
