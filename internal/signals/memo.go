package signals

import "strings"

const (
	maxMemo    = 4096
	maxMemoKey = 1024
)

// memo remembers a function of a word, since the same few words come on every line. Its zero value is empty.
type memo[V any] struct {
	all map[string]remembered[V]
	// recent is a small cache in front of the map, so that most words need no hashing.
	recent [256]remembered[V]
}

type remembered[V any] struct {
	word  string
	value V
	known bool
}

// get calls compute with a copy of the word, so that nothing kept holds on to a log's text.
func (m *memo[V]) get(word string, compute func(string) V) V {
	place := byte(len(word))
	if word != "" {
		place += 7*word[len(word)-1] + 31*word[len(word)/2] + 13*word[min(1, len(word)-1)]
	}
	slot := &m.recent[place]
	if slot.known && slot.word == word {
		return slot.value
	}
	found, known := m.all[word]
	if !known {
		word = strings.Clone(word)
		if found = (remembered[V]{word, compute(word), true}); len(word) > maxMemoKey {
			return found.value
		} else if m.all == nil || len(m.all) == maxMemo {
			m.all = map[string]remembered[V]{}
		}
		m.all[word] = found
	}
	*slot = found
	return found.value
}
