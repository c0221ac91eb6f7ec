// Package mask replaces secrets and personal details in text that leaves the machine.
package mask

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// Mask replaces the personal details in a text with words that name their kind, such as MaskedAddress. It also takes
// the numbers off a [Masker]'s stand-ins, so that a text and its trimmed copy compare equal.
func Mask(text string) string {
	return replaceDetails(text, func(kind, _ string) string { return standInPrefix + kind })
}

// HasStandIn reports whether something in a text was masked.
func HasStandIn(text string) bool { return standIn().MatchString(text) }

// Masker masks the texts of one log. One value always gets the same stand-in, such as MaskedAddress2, so lines still pair.
// The numbers count up in order of appearance, and tell nothing of the value. The zero Masker is ready for use.
type Masker struct {
	standIns map[string]string // by value
	counts   map[string]int    // by kind
	names    []string          // what Learn found, the longest first
	clean    map[string]bool   // texts without a detail, with each digit made 0
}

// Mask replaces the personal details in a text, and the names that were learnt.
func (m *Masker) Mask(text string) string {
	// The patterns are slow, and most lines differ from an earlier one only in their numbers.
	if shape := strings.Map(zeroDigit, text); !m.clean[shape] {
		switch {
		case HasStandIn(text), slices.ContainsFunc(details, func(d detail) bool { return d.pattern().MatchString(text) }):
			text = replaceDetails(text, m.standIn)
		case m.clean == nil || len(m.clean) > 1000:
			m.clean = map[string]bool{shape: true}
		default:
			m.clean[shape] = true
		}
	}
	for _, name := range m.names {
		text = replaceWord(text, name, func() string { return m.standIn("Name", name) })
	}
	return text
}

// Learn notes the name of a player, a user or a computer in one of the engine's lines, so that Mask finds it in any text.
func (m *Masker) Learn(category, message string) {
	if category != "LogInit" && category != "LogNet" {
		return
	}
	for _, match := range introduction().FindAllStringSubmatch(message, -1) {
		name := strings.TrimSpace(cmp.Or(match[1:]...))
		if len(name) >= 3 && isName(name) && !HasStandIn(name) && !slices.Contains(m.names, name) {
			m.names = append(m.names, name)
			slices.SortStableFunc(m.names, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
		}
	}
}

// Count is how many different values have been masked.
func (m *Masker) Count() (n int) {
	for value := range m.standIns {
		if !strings.HasPrefix(value, standInPrefix) {
			n++
		}
	}
	return n
}

func (m *Masker) standIn(kind, value string) string {
	if m.standIns == nil {
		m.standIns, m.counts = map[string]string{}, map[string]int{}
	}
	if m.standIns[value] == "" {
		m.counts[kind]++
		m.standIns[value] = standInPrefix + kind + strconv.Itoa(m.counts[kind])
	}
	return m.standIns[value]
}

func replaceDetails(text string, standInFor func(kind, value string) string) string {
	text = standIn().ReplaceAllStringFunc(text, func(old string) string {
		return standInFor(strings.TrimRight(old[len(standInPrefix):], digits), old)
	})
	for _, d := range details {
		var masked strings.Builder
		done := 0
		for _, groups := range d.pattern().FindAllStringSubmatchIndex(text, -1) {
			group := 2 + slices.IndexFunc(groups[2:], func(at int) bool { return at >= 0 })
			value := strings.TrimRight(text[groups[group]:groups[group+1]], `\/`) // a folder's last separator stays
			if value != "" && standIn().FindString(value) != value && (d.accepts == nil || d.accepts(value)) {
				masked.WriteString(text[done:groups[group]] + standInFor(d.kind, value))
				done = groups[group] + len(value)
			}
		}
		text = masked.String() + text[done:]
	}
	return text
}

// replaceWord replaces a word wherever no Latin letter or digit touches it. Korean joins its particles to a name.
func replaceWord(text, word string, with func() string) string {
	joins := func(at int) bool { return at >= 0 && at < len(text) && strings.IndexByte(alphanumerics, text[at]) >= 0 }
	for from := 0; ; {
		i := strings.Index(text[from:], word)
		if i < 0 {
			return text
		}
		start := from + i
		if from = start + len(word); !joins(start-1) && !joins(from) {
			text, from = text[:start]+with()+text[from:], start+len(with())
		}
	}
}

func zeroDigit(r rune) rune {
	if '0' <= r && r <= '9' {
		return '0'
	}
	return r
}
