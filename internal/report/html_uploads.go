package report

import (
	"fmt"
	"slices"

	"tracecheck/rules"
)

// shownPlays bounds the sessions that are listed for one log.
const shownPlays = 100

// upload is a log, and the latest of its sessions that had something to judge.
type upload struct {
	rules.Log
	Verdict rules.Verdict
	Played  string
	Plays   []playRow
	Hidden  int
}

type playRow struct {
	Name, Map, At, Length, Changes string
	Verdict                        rules.Verdict
	Words                          string
}

func uploads(x *Index) (all []upload) {
	for _, log := range x.Logs {
		u := upload{Log: log, Verdict: x.LogVerdict(log), Played: x.Played(log)}
		for _, s := range slices.Backward(log.Judged) {
			if p := describePlay(x, log, s); len(u.Plays) < shownPlays && (s.Lines > 0 || p.Verdict != rules.Untested) {
				u.Plays = append(u.Plays, p)
			} else {
				u.Hidden++
			}
		}
		slices.Reverse(u.Plays)
		all = append(all, u)
	}
	return all
}

func describePlay(x *Index, log rules.Log, s rules.Session) playRow {
	p := playRow{Name: x.SessionName(PartFor(s)), Map: s.Map, Changes: x.Changes(s)}
	p.Verdict, p.Words = x.SessionVerdict(log.ID, PartFor(s))
	if log.Sessions == 0 && s.Part == "" {
		p.Name = x.Lang.Sprintf("whole log")
	}
	if !s.Played.IsZero() {
		p.At = s.Played.Format("15:04:05")
	}
	if s.Seconds > 0 {
		p.Length = fmt.Sprintf("%.0f s", s.Seconds)
	}
	if s.FPS > 0 {
		p.Length += fmt.Sprintf(", %.0f fps", s.FPS)
	}
	return p
}
