package judge

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"tracecheck/ingest"
	"tracecheck/internal/lang"
	"tracecheck/internal/pack"
)

// sessionChoice is a parsed --session. Its zero value is all.
type sessionChoice struct {
	ranges      [][2]int
	last        int
	sinceChange bool
}

func parseSessions(text string) (choice sessionChoice, err error) {
	const forms = "write all, 7, 18-20, last, last:3 or since-change"
	switch count, isLast := strings.CutPrefix(text, "last:"); {
	case text == "all":
		return choice, nil
	case text == "last":
		return sessionChoice{last: 1}, nil
	case text == "since-change":
		return sessionChoice{sinceChange: true}, nil
	case isLast:
		if choice.last, err = strconv.Atoi(count); err != nil || choice.last < 1 {
			return choice, errors.New(forms)
		}
		return choice, nil
	}
	for part := range strings.SplitSeq(text, ",") {
		from, to, isRange := strings.Cut(strings.TrimSpace(part), "-")
		if !isRange {
			to = from
		}
		low, lowErr := strconv.Atoi(from)
		high, highErr := strconv.Atoi(to)
		if closest, ok := lang.Closest(text, []string{"all", "last", "since-change"}); ok && lowErr != nil {
			return choice, lang.Errorf("did you mean %q?", closest)
		} else if lowErr != nil || highErr != nil || high < low {
			return choice, errors.New(forms)
		}
		choice.ranges = append(choice.ranges, [2]int{low, high})
	}
	return choice, nil
}

// missing returns an error if a number that was asked for is in no log.
func (c sessionChoice) missing(logs []*loadedLog) error {
	most := 0
	for _, log := range logs {
		most = max(most, len(log.summary.Sessions)-1)
	}
	for _, r := range c.ranges {
		if r[1] > most && len(logs) > 0 {
			return lang.Errorf("--session: no log has session %d; the last is %d (0 is what lies outside PIE)", r[1], most)
		}
	}
	return nil
}

// choose sets the sessions of a log that will be judged.
func (c sessionChoice) choose(log *loadedLog, packs []*pack.Pack) {
	if change := lastChange(log.summary, packs); c.sinceChange && change.Line > log.change.Line {
		log.change = change
	}
	var withLines []int
	for n, session := range log.summary.Sessions {
		lines, lastLine := log.linesIn(n, packs)
		if lines > 0 && !slices.Contains(log.note.Skips, n) {
			withLines = append(withLines, n)
		}
		asked := slices.ContainsFunc(c.ranges, func(r [2]int) bool { return r[0] <= n && n <= r[1] })
		isPlay := n > 0 || lastLine > log.change.Line || len(log.summary.Sessions) == 1
		if asked || c.ranges == nil && isPlay && (session.LastLine > log.change.Line || log.change.Line == 0) {
			log.sessions = append(log.sessions, n)
		}
	}
	if c.last == 0 {
		return
	}
	if len(withLines) > 1 && withLines[0] == 0 && !log.endsOutsidePIE(packs, withLines[len(withLines)-1]) {
		withLines = withLines[1:]
	} else if len(withLines) > 1 && withLines[0] == 0 {
		withLines = append(withLines[1:], 0)
	}
	if len(withLines) > 0 {
		log.sessions = withLines
	}
	log.sessions = slices.Sorted(slices.Values(log.sessions[max(0, len(log.sessions)-c.last):]))
}

// endsOutsidePIE reports whether the game's own tagged lines go on after the last session that has any.
func (log *loadedLog) endsOutsidePIE(packs []*pack.Pack, last int) bool {
	tagged := slices.DeleteFunc(slices.Clone(packs), func(p *pack.Pack) bool { return len(p.Tags()) == 0 })
	lines, lastLine := log.linesIn(0, tagged)
	return lines > 1 && lastLine > log.summary.Sessions[last].LastLine
}

func (log *loadedLog) linesIn(session int, packs []*pack.Pack) (lines, lastLine int) {
	for _, p := range packs {
		if tally := log.census.Packs[p]; tally != nil && tally.Sessions[session] != nil {
			lines, lastLine = lines+tally.Sessions[session].Lines, max(lastLine, tally.Sessions[session].LastLine)
		}
	}
	return lines, lastLine
}

// lastChange finds the last recompile, or the last time that a tuning variable took another value.
func lastChange(summary *ingest.Summary, packs []*pack.Pack) (last ingest.Moment) {
	if n := len(summary.Recompiles); n > 0 {
		last = summary.Recompiles[n-1]
	}
	values := map[string]string{}
	for _, c := range summary.CVars {
		for _, p := range packs {
			before, tuned := tuningDefault(p, c.Name)
			name := strings.ToLower(c.Name)
			if known, ok := values[name]; ok {
				before = known
			}
			if tuned && c.Typed && !sameValue(before, c.Value) && c.Line > last.Line {
				last = c.Moment
			}
		}
		values[strings.ToLower(c.Name)] = c.Value
	}
	return last
}

func sameValue(a, b string) bool {
	x, aOK := pack.ParseQuantity(a)
	y, bOK := pack.ParseQuantity(b)
	return a == b || aOK && bOK && x == y
}
