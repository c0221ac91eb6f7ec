package chart

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"tracecheck/grammar"
	"tracecheck/internal/judge"
	"tracecheck/internal/lang"
	"tracecheck/internal/pack"
	"tracecheck/internal/play"
	"tracecheck/rules"
)

// Field is the values of one number in some logs.
type Field struct {
	Name, Unit string
	Limit      *float64 // the number that Name compares it with, if any
	// Series are in order of log and session.
	Series []*Series
	// Unreadable are the lines that have the label, but no value that could be trusted. They are not in Series.
	Unreadable []rules.Unreadable
}

// Who is an actor on a side. Either may be unknown.
type Who struct {
	Actor    string
	Side     grammar.Side
	Instance int
}

// Place is a session of a log.
type Place struct {
	Log            string
	LogID, Session int
}

// Series is a field as one actor printed it in one session.
type Series struct {
	Who
	Place
	// Play is the session on whose clock X is: the server's in a joined play, and otherwise the series' own.
	Play Place
	// X rises. It is seconds from the start of the play, or else ByLine. Y may not be finite.
	X, Y   []float64
	Lines  []int32
	ByLine bool
}

// ReadFields reads fields, written as for --field, with the code that judges --expect. Of the settings it heeds those
// that choose and join sessions. The report has what went wrong with the logs; its verdicts mean nothing.
func ReadFields(ctx context.Context, s judge.Settings, names []string, inputs []judge.Input) ([]*Field, *rules.Report, error) {
	p, err := pack.FromFields(names)
	if err != nil {
		return nil, nil, err
	}
	plan, err := judge.Prepare(ctx, judge.Settings{Session: s.Session, Mark: s.Mark, OnePlay: s.OnePlay, Lang: s.Lang, Timeout: s.Timeout}, p)
	if err != nil {
		return nil, nil, err
	}
	run, err := plan.Judge(ctx, inputs)
	if err != nil {
		return nil, nil, err
	}
	defer run.Close()
	fields := make([]*Field, len(names))
	for i, name := range names {
		fields[i] = &Field{Name: strings.TrimSpace(name)}
		if err := fields[i].read(ctx, run, p, i); err != nil {
			return nil, nil, err
		}
	}
	return fields, run.Report, run.Err()
}

func (f *Field) read(ctx context.Context, run *judge.Run, p *pack.Pack, n int) error {
	rule := &p.Rules[n]
	if limit, err := strconv.ParseFloat(rule.AtMost.Text, 64); err == nil && rule.AtMost.Text != pack.NoLimit {
		f.Limit = &limit
	}
	for _, u := range run.Report.Unreadable {
		if u.Signal == p.Name.Text+"."+p.Signals[n].Key.Text {
			f.Unreadable = append(f.Unreadable, u)
		}
	}
	for _, r := range run.Report.Results {
		file := run.Play.File(r.LogID)
		if r.Rule != p.RuleID(rule) || file.Part(r.Session, r.Part).Lines == 0 {
			continue
		}
		f.Unit = cmp.Or(f.Unit, r.Unit)
		e, err := run.Evidence(ctx, r)
		if err != nil {
			return err
		}
		slices.SortFunc(e.Series, func(a, b judge.Series) int { return a.ID - b.ID })
		for _, s := range e.Series {
			values, err := judgedValues(ctx, e, s)
			if err != nil {
				return err
			}
			f.add(file, r.Session, s, values)
		}
	}
	return nil
}

// add goes on with a series that began in an earlier part of the session, or else starts one.
func (f *Field) add(file *play.File, session int, found judge.Series, values judge.Curves) {
	if len(values.At) == 0 {
		return
	}
	s := &Series{Who: Who{found.Actor, found.Side, found.Instance}, Place: Place{file.Name, file.ID, session}, ByLine: found.ByLine}
	if m := file.MemberAt(session, int(values.Lines[0])); m != nil {
		file, session = m.Timeline.Host().File, m.Timeline.Host().Session
	}
	s.Play = Place{file.Name, file.ID, session}
	origin := file.Sessions[session].StartT
	if s.ByLine {
		origin = 0
	}
	if i := slices.IndexFunc(f.Series, func(o *Series) bool { return o.Place == s.Place && o.Who == s.Who && o.ByLine == s.ByLine }); i >= 0 {
		s = f.Series[i]
	} else {
		f.Series = append(f.Series, s)
	}
	for _, at := range values.At {
		s.X = append(s.X, at-origin)
	}
	s.Y, s.Lines = append(s.Y, values.Numbers[0]...), append(s.Lines, values.Lines...)
}

// Only returns the field with the values on some lines alone.
func (f *Field) Only(keeps func(s *Series, line int) bool) *Field {
	only := *f
	only.Series = nil
	for _, s := range f.Series {
		kept := &Series{Who: s.Who, Place: s.Place, Play: s.Play, ByLine: s.ByLine}
		for i, line := range s.Lines {
			if keeps(s, int(line)) {
				kept.X, kept.Y, kept.Lines = append(kept.X, s.X[i]), append(kept.Y, s.Y[i]), append(kept.Lines, line)
			}
		}
		if kept.Lines != nil {
			only.Series = append(only.Series, kept)
		}
	}
	return &only
}

// Warnings says why values of the field, or all of them, are not drawn. It names at most so many lines.
func (f *Field) Warnings(most int, l lang.Lang) (warnings []string) {
	for _, u := range f.Unreadable[:min(len(f.Unreadable), most)] {
		warnings = append(warnings, l.Sprintf("%s: %s:%d is not drawn: %s", f.Name, u.Log, u.Line, u.Reason))
	}
	if more := len(f.Unreadable) - most; more > 0 {
		warnings = append(warnings, l.Sprintf("%s: more lines are unreadable, and are not drawn (at least %d)", f.Name, more))
	}
	if len(f.Series) == 0 && len(f.Unreadable) == 0 {
		warnings = append(warnings, l.Sprintf("%s: no line has such a number; `tracecheck scan` shows the labels", f.Name))
	}
	return warnings
}
