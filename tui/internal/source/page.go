package source

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"tracecheck/internal/lang"
	"tracecheck/internal/sqltext"
)

// Texts returns the raw text of lines, which must be in order. A line that the log lacks is "".
func (l *Lines) Texts(ctx context.Context, lines []int32) ([]string, error) {
	texts := make([]string, len(lines))
	if len(lines) == 0 {
		return texts, nil
	}
	ids := make([]string, len(lines))
	for i, line := range lines {
		ids[i] = strconv.Itoa(int(line))
	}
	var line int32
	var text string
	query := fmt.Sprintf("SELECT line, text FROM %s WHERE line BETWEEN %s AND %s AND line IN (%s)", l.table, ids[0], ids[len(ids)-1], strings.Join(ids, ","))
	return texts, l.db.Each(ctx, query, func() error {
		i, _ := slices.BinarySearch(lines, line)
		texts[i] = text
		return nil
	}, &line, &text)
}

// Needle is plain text to search for, whatever its case.
func Needle(text string) *regexp.Regexp {
	return regexp.MustCompile("(?i)" + regexp.QuoteMeta(strings.ToValidUTF8(text, "\uFFFD")))
}

var errFound = lang.Errorf("found")

// Find returns the index of the first of some lines, or the last, that holds the needle; or -1.
func (l *Lines) Find(ctx context.Context, needle *regexp.Regexp, among []int32, backward bool) (int, error) {
	if len(among) == 0 {
		return -1, nil
	}
	query := fmt.Sprintf("SELECT line FROM %s WHERE line BETWEEN %d AND %d AND regexp_matches(text, %s) ORDER BY line",
		l.table, among[0], among[len(among)-1], sqltext.String(needle.String()))
	if backward {
		query += " DESC"
	}
	var line int32
	at, listed := -1, false
	err := l.db.Each(ctx, query, func() error {
		if at, listed = slices.BinarySearch(among, line); listed {
			return errFound
		}
		return nil
	}, &line)
	if listed {
		return at, nil
	}
	return -1, err
}
