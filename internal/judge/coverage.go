package judge

import (
	"context"

	"tracecheck/internal/play"
)

// covered is a rule's coverage in one part.
type covered struct {
	lines     int
	span      float64
	stretches []stretch
}

// stretch is the covered lines under one mark in one piece, with the longest span under that mark and in that piece.
type stretch struct {
	mark                  string
	piece                 int
	markedSpan, pieceSpan float64
}

func (r *Run) countCoverage(ctx context.Context, e *evaluation) (map[*play.Part]*covered, error) {
	all, coverage := map[*play.Part]*covered{}, e.rule.Coverage
	if coverage == nil {
		return all, nil
	} else if mayHaveRows, err := e.prepareUnlessEmpty(ctx, coverage.Rows); !mayHaveRows {
		return all, err
	}
	var at place
	var mark string
	var lines int
	var span, markedSpan, pieceSpan float64
	query := "SELECT log_id, session, piece, coalesce(mark, ''), lines, span, marked_span, piece_span FROM (" +
		coverage.Summary(r.pieces.partSQL, r.pieces.pieceSQL) + ")"
	err := e.schema.Each(ctx, query, func() error {
		for _, part := range r.partsAt(at) {
			if all[part] == nil {
				all[part] = &covered{}
			}
			c := all[part]
			c.lines, c.span = c.lines+lines, max(c.span, span)
			c.stretches = append(c.stretches, stretch{mark, at.piece, markedSpan, pieceSpan})
		}
		return nil
	}, &at.logID, &at.session, &at.piece, &mark, &lines, &span, &markedSpan, &pieceSpan)
	return all, e.fault(err)
}
