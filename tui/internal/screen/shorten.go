package screen

import (
	"slices"
	"strings"
	"unicode"

	"tracecheck/internal/term"
)

// shorten fits a message into some columns. Games print their main values first and a state, such as a mode, last, so it
// gives way in the middle. Of parts between bars, the later ones with numbers go first.
func shorten(message string, room int) string {
	if term.Width(message) <= room {
		return message
	}
	parts := strings.Split(message, "|")
	for i := range parts {
		parts[i] = strings.TrimSpace(parts[i])
	}
	joined := func() string {
		return strings.Join(slices.CompactFunc(slices.Clone(parts), func(a, b string) bool { return a == "…" && b == "…" }), "|")
	}
	for i := len(parts) - 1; i > 0 && term.Width(joined()) > room; i-- {
		if strings.ContainsFunc(parts[i], unicode.IsDigit) {
			parts[i] = "…"
		}
	}
	if message = joined(); term.Width(message) <= room {
		return message
	}
	last := message[max(strings.LastIndexAny(message, " |"), 0):]
	if term.Width(last) > room*2/5 || strings.ContainsFunc(last, unicode.IsDigit) {
		return term.Clip(message, room)
	}
	return term.Clip(strings.TrimSuffix(message, last), room-term.Width(last)) + last
}

// shortenTags clips the first of a line's tags before any other, since a later one often gives the side.
func shortenTags(tags string, room int) string {
	const least = 4 // columns
	first, rest, _ := strings.Cut(tags, "]")
	if left := room - 1 - term.Width(rest); term.Width(tags) > room && rest != "" && left >= least {
		return term.Clip(first, left) + "]" + rest
	}
	return term.Clip(tags, room)
}
