package judge

import (
	"fmt"
	"math"

	"tracecheck/internal/compile"
	"tracecheck/internal/pack"
	"tracecheck/internal/play"
	"tracecheck/internal/signals"
	"tracecheck/rules"
)

// A pack's SQL sees a joined play as one session of one log. What it finds is
// put back into the files that the lines came from, so each has results of its own.

// joins reports whether a pack sees any joined play.
func (r *Run) joins(p *pack.Pack) bool { return len(r.Play.Timelines) > 0 && !p.EachProcess }

// inOwnFiles gives a query's rows the log, the session and the line that they have in their files. Those three are its columns' names.
func (r *Run) inOwnFiles(p *pack.Pack, q compile.Query, log, session, line string) compile.Query {
	if r.joins(p) && q.SQL != "" {
		q.SQL = fmt.Sprintf(`SELECT q.* REPLACE (coalesce(own_log, abs(%[1]s)) AS %[1]s, coalesce(own_session, %[2]s) AS %[2]s,
			coalesce(own_line, %[3]s) AS %[3]s) FROM (%[4]s) q LEFT JOIN main.%[5]s ON joined_log = %[1]s AND joined_line = %[3]s`,
			log, session, line, q.SQL, signals.OrderTable.Name)
	}
	return q
}

// located returns a rule whose findings, coverage and plot are in the files' own terms.
func (r *Run) located(p *pack.Pack, rule *compile.Rule) *compile.Rule {
	own := *rule
	if rule.Coverage != nil {
		own.Coverage = &compile.Coverage{Spans: rule.Coverage.Spans, Rows: r.inOwnFiles(p, rule.Coverage.Rows, "__log", "__session", "__line")}
	}
	if rule.Plot != nil {
		own.Plot = &compile.Plot{
			Spec:   rule.Plot.Spec,
			Points: r.inOwnFiles(p, rule.Plot.Points, "log_id", "session", "line"), Events: r.inOwnFiles(p, rule.Plot.Events, "log_id", "session", "line"),
		}
	}
	return &own
}

// timelineOf returns the joined play in which a pack sees a part, or nil.
func timelineOf(p *pack.Pack, part *play.Part) *play.Timeline {
	if m := part.Member(); m != nil && !p.EachProcess {
		return m.Timeline
	}
	return nil
}

// coveredElsewhere counts the lines that exercise a rule in the other members of a part's play.
func (e *evaluation) coveredElsewhere(part *play.Part) (lines int) {
	t := timelineOf(e.Pack, part)
	if t == nil || e.rule.Coverage == nil {
		return 0
	}
	for _, m := range t.Members {
		for _, other := range m.Parts() {
			if c := e.coverage[other]; c != nil && m != part.Member() {
				lines += c.lines
			}
		}
	}
	return lines
}

type ruleInPlay struct {
	*evaluation
	*play.Timeline
}

// addObstaclesOfPlays keeps a rule from passing in one member of a play while another leaves it
// in doubt, or has the only lines for it and they could not be judged. One log would not pass either.
func (r *Run) addObstaclesOfPlays(outcomes []*outcome) {
	doubted, blind, judged := map[ruleInPlay]*outcome{}, map[ruleInPlay]*outcome{}, map[ruleInPlay]bool{}
	broken := map[ruleInPlay]*outcome{}
	for _, o := range outcomes {
		if key := (ruleInPlay{o.evaluation, timelineOf(o.Pack, o.part)}); key.Timeline != nil {
			if judged[key] = judged[key] || o.Judged > 0; o.verdict().Broken() {
				broken[key] = o
			} else if o.isInDoubt() {
				doubted[key] = o
			} else if o.blind {
				blind[key] = o
			}
		}
	}
	for _, o := range outcomes {
		key := ruleInPlay{o.evaluation, timelineOf(o.Pack, o.part)}
		cause := doubted[key]
		if cause == nil && !judged[key] {
			cause = blind[key]
		}
		if cause == nil && o.Judged == 0 && o.rule.Spec.FailsByAbsence() { // what the whole play lacks, this member lacks too
			cause = broken[key]
		}
		if cause != nil && o.verdict() == rules.Pass && cause.part.File != o.part.File {
			o.obstacles = append(o.obstacles, obstacle{unproven, cause.Log + ": " + r.hint(cause, cause.tally())})
		}
	}
}

// referToOtherSide gives a part that has no lines for a rule a hint that names the member of its play
// that has them: the one with the worst result. A client's part on another map, such as its menu, gets none.
func (r *Run) referToOtherSide(outcomes []*outcome) {
	isBad := func(o *outcome) bool { return o.Verdict.Broken() || o.InDoubt() }
	deciding := map[ruleInPlay]*outcome{}
	for _, o := range outcomes {
		if key := (ruleInPlay{o.evaluation, timelineOf(o.Pack, o.part)}); key.Timeline != nil && (isBad(o) || o.Verdict == rules.Pass && deciding[key] == nil) {
			deciding[key] = o
		}
	}
	for _, o := range outcomes {
		other, file := deciding[ruleInPlay{o.evaluation, timelineOf(o.Pack, o.part)}], o.part.File
		if other == nil || other.part.File == file || o.part.Letter != "" && o.part.Map != other.part.Map {
			continue
		}
		if o.Verdict == rules.Untested && !o.hasFindings && r.isCurrent(file, o.Pack) && r.incomplete(file, o.Pack) == "" {
			o.Hint = r.lang.Sprintf("judged with %s", fmt.Sprintf("%s#%d", other.Log, other.Session))
			o.JudgedWith = &rules.Member{Log: other.Log, LogID: other.LogID, Session: other.Session, Side: string(other.part.Member().Side)}
		}
	}
}

func describePlays(p *play.Set) []rules.Play {
	plays := []rules.Play{}
	for _, t := range p.Timelines {
		described := rules.Play{ClocksAssumed: t.Assumed}
		for _, m := range t.Members {
			described.Members = append(described.Members, rules.Member{
				Log: m.File.Name, LogID: m.File.ID, Session: m.Session, Side: string(m.Side), Offset: m.Offset(), Uncertainty: math.Round(m.Uncertainty*1e3) / 1e3,
			})
		}
		plays = append(plays, described)
	}
	return plays
}
