package judge

import (
	"fmt"
	"slices"
	"strings"

	"tracecheck/internal/pack"
	"tracecheck/internal/play"
)

// pieces divides each file's lines where a part begins, and where a required condition starts or stops holding.
// A piece is known by its first line, or by 0 for a file's first.
type pieces struct {
	// partSQL and pieceSQL give, over the columns log_id and line, the piece that a row is in if only parts
	// divide the file, and if conditions do too. They give -1 for a row with no line.
	partSQL, pieceSQL string
	turns             map[*play.Part]map[play.Condition]play.Turns
}

func newPieces(p *play.Play, conditions []play.Condition) pieces {
	all := pieces{turns: map[*play.Part]map[play.Condition]play.Turns{}}
	var parts, finer strings.Builder
	for _, file := range p.Files {
		var cuts []int
		for _, part := range file.Parts {
			if part.Letter != "" {
				cuts = append(cuts, part.FirstLine, part.LastLine+1)
			}
		}
		writeCuts(&parts, file.ID, cuts)
		for _, c := range conditions {
			own := file.Turns(c)
			for _, part := range file.Parts {
				if all.turns[part] == nil {
					all.turns[part] = map[play.Condition]play.Turns{}
				}
				all.turns[part][c] = part.Turns(c, own)
				if file.Member(part.Session) != nil {
					cuts = append(cuts, all.turns[part][c]...)
				}
			}
			cuts = append(cuts, own...)
		}
		writeCuts(&finer, file.ID, cuts)
	}
	all.partSQL, all.pieceSQL = byLog(parts.String()), byLog(finer.String())
	return all
}

func writeCuts(sql *strings.Builder, logID int, cuts []int) {
	if len(cuts) > 0 {
		fmt.Fprintf(sql, " WHEN log_id = %d THEN %s", logID, search(slices.Compact(slices.Sorted(slices.Values(append(cuts, 0))))))
	}
}

// search is a binary search, in SQL, for the last cut at or before the line. It costs far less than a join.
func search(cuts []int) string {
	if len(cuts) == 1 {
		return fmt.Sprint(cuts[0])
	}
	half := len(cuts) / 2
	return fmt.Sprintf("CASE WHEN line < %d THEN %s ELSE %s END", cuts[half], search(cuts[:half]), search(cuts[half:]))
}

func byLog(whens string) string {
	if whens == "" {
		return "0::INTEGER"
	}
	return "CASE WHEN line IS NULL THEN -1" + whens + " ELSE 0 END"
}

// place is a piece of one session of one log, as a query gives it.
type place struct{ logID, session, piece int }

// partsAt returns the judged part that holds a place; for rows with no line, all those of the session.
func (r *Run) partsAt(at place) []*play.Part {
	file := r.Play.File(at.logID)
	if file == nil {
		return nil
	} else if at.piece < 0 {
		return file.PartsOf(at.session)
	}
	if part := file.PartAt(at.session, at.piece); part != nil {
		return []*play.Part{part}
	}
	return nil
}

// holds reports whether a rule that covers a piece of a part was played under a condition. A rule that covers the whole
// part, and judges each line by itself, has watched every stretch of it. One that sums up the part needs the condition throughout.
func (ps pieces) holds(c play.Condition, part *play.Part, piece int, rule *pack.Rule) bool {
	switch turns := ps.turns[part][c]; {
	case piece >= 0:
		return turns.At(piece)
	case rule.JudgesEachLine():
		return turns.Somewhere(part.FirstLine, part.LastLine)
	default:
		return turns.Throughout(part.FirstLine, part.LastLine)
	}
}
