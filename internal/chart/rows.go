package chart

import (
	"context"
	"database/sql"
	"fmt"
	"math"
	"sort"
	"strings"
)

// maxKept bounds the rows that Charts remembers, at about 50 bytes each.
const maxKept = 4_000_000

// rows is one series of a relation, in order of x. It is read once, so that zooming needs no SQL.
type rows struct {
	at      []float64 // the time or the line number
	origin  float64   // the at of x = 0
	lines   []int32
	numbers [][]float64 // by column; NaN for NULL
	wordOf  []int32
	words   []string
}

func (r rows) x(i int) float64 { return r.at[i] - r.origin }

// search returns the first row at or after x.
func (r rows) search(x float64) int {
	return sort.Search(len(r.at), func(i int) bool { return r.x(i) >= x })
}

// valueAt returns the first column at a line whose x is known, or NaN.
func (r rows) valueAt(x float64, line int) float64 {
	i := sort.Search(len(r.at), func(i int) bool { return r.x(i) > x || r.x(i) == x && int(r.lines[i]) >= line })
	if i < len(r.at) && int(r.lines[i]) == line {
		return r.numbers[0][i]
	}
	return math.NaN()
}

// read returns a series' rows of a relation, with a column for each of numbers, and word unless it is "".
func (e *Evidence) read(ctx context.Context, s Series, relation, word string, numbers ...string) (rows, error) {
	at, origin := "t", e.origin
	if s.ByLine {
		at, origin = "line", 0
	}
	columns := []string{at + "::DOUBLE", "line::INTEGER"}
	for _, number := range numbers {
		columns = append(columns, fmt.Sprintf("coalesce((%s)::DOUBLE, 'nan')", number))
	}
	if word != "" {
		columns = append(columns, "coalesce("+word+", '')")
	}
	query := fmt.Sprintf("SELECT %s FROM %s%s AND coalesce(series, 0) = %d AND isfinite(%s) AND line > 0 ORDER BY 1, 2",
		strings.Join(columns, ", "), relation, e.inSession(), s.ID, at)
	c, key := e.charts, rowsKey{e.pack, query}
	r, known := c.rows[key]
	if !known {
		r.numbers = make([][]float64, len(numbers))
		if err := e.schema.Rows(ctx, query, func(from *sql.Rows) error { return r.scan(from, word != "") }); err != nil {
			return rows{}, err
		}
		if c.kept += len(r.at); c.kept > maxKept {
			clear(c.rows)
			c.kept = len(r.at)
		}
		c.rows[key] = r
	}
	r.origin = origin
	return r, nil
}

func (r *rows) scan(from *sql.Rows, hasWord bool) error {
	var at float64
	var line int64
	var word string
	numbers, ids := make([]float64, len(r.numbers)), map[string]int32{}
	dest := []any{&at, &line}
	for i := range numbers {
		dest = append(dest, &numbers[i])
	}
	if hasWord {
		dest = append(dest, &word)
	}
	for from.Next() {
		if err := from.Scan(dest...); err != nil {
			return err
		}
		r.at, r.lines = append(r.at, at), append(r.lines, int32(line))
		for i, number := range numbers {
			r.numbers[i] = append(r.numbers[i], number)
		}
		if !hasWord {
			continue
		} else if _, known := ids[word]; !known {
			ids[word], r.words = int32(len(r.words)), append(r.words, word)
		}
		r.wordOf = append(r.wordOf, ids[word])
	}
	return nil
}
