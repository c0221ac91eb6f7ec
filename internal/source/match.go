package source

import (
	"cmp"
	"slices"
	"strings"
	"sync"
)

// matcher finds the statements that fit a line. It is safe for concurrent use.
type matcher struct {
	byCategory map[string]*index
}

// continued is added to a category's name for the lines that continue one of its entries.
const continued = "\n"

// index holds the patterns of one category. Each is filed under the rarest four bytes of its text, so that a line
// meets only those whose four bytes it has, however many there are.
type index struct {
	patterns []*pattern

	once    sync.Once
	unfiled []*pattern // too few to be worth it, or with too little text
	byGram  map[uint32][]*pattern
	filter  []uint64 // a bit for the hash of each key of byGram
}

const (
	gramBytes   = 4
	filterBits  = 18
	fewPatterns = 8
)

func newMatcher(statements []*Statement) *matcher {
	m := &matcher{byCategory: map[string]*index{}}
	for _, s := range statements {
		for _, form := range s.Forms {
			pieces, below := firstLine(form)
			if !isTelling(pieces) {
				continue
			} else if below {
				form.Category += continued
			}
			x := m.byCategory[form.Category]
			if x == nil {
				x = &index{}
				m.byCategory[form.Category] = x
			}
			if x.patterns = append(x.patterns, newPattern(s, form.Verbosity, pieces)); s.File.legacy {
				if damaged := garble(pieces); damaged != nil {
					x.patterns = append(x.patterns, newPattern(s, form.Verbosity, damaged))
				}
			}
		}
	}
	return m
}

func (p *pattern) grams(yield func(uint32) bool) {
	for _, text := range p.anchors {
		var gram uint32
		for i := range len(text) {
			if gram = gram<<8 | uint32(text[i]); i >= gramBytes-1 && text[i] != ' ' && !yield(gram) { // a last space may be cut off
				return
			}
		}
	}
}

func hashGram(gram uint32) uint32 { return gram * 2654435761 >> (32 - filterBits) }

func (x *index) build() {
	if len(x.patterns) <= fewPatterns {
		x.unfiled = x.patterns
		return
	}
	x.byGram, x.filter = map[uint32][]*pattern{}, make([]uint64, 1<<filterBits/64)
	uses := map[uint32]int{}
	for _, p := range x.patterns {
		for gram := range p.grams {
			uses[gram]++
		}
	}
	for _, p := range x.patterns {
		var rarest uint32
		for gram := range p.grams {
			if rarest == 0 || uses[gram] < uses[rarest] {
				rarest = gram
			}
		}
		if rarest == 0 {
			x.unfiled = append(x.unfiled, p)
			continue
		}
		x.byGram[rarest] = append(x.byGram[rarest], p)
		x.filter[hashGram(rarest)/64] |= 1 << (hashGram(rarest) % 64)
	}
}

// candidates appends to buffer the patterns that may fit a message.
func (x *index) candidates(buffer []*pattern, message string) []*pattern {
	x.once.Do(x.build)
	if buffer = append(buffer, x.unfiled...); x.filter == nil {
		return buffer
	}
	var gram uint32
	met := make([]uint32, 0, 16)
	for i := range len(message) {
		gram = gram<<8 | uint32(message[i])
		if h := hashGram(gram); x.filter[h/64]&(1<<(h%64)) != 0 && !slices.Contains(met, gram) {
			if filed := x.byGram[gram]; filed != nil {
				met, buffer = append(met, gram), append(buffer, filed...)
			}
		}
	}
	return buffer
}

// match is the statements that fit a line best, and how well they do.
type match struct {
	statements []*Statement
	weight     int
	fit
}

// match prefers the right __LINE__, then the most literal text, then the right decimals, and last the right verbosity:
// a warning that a test expects is printed as Verbose.
func (m *matcher) match(category, verbosity, message string) (best match) {
	x := m.byCategory[category]
	if x == nil {
		return best
	}
	one := func(b bool) int {
		if b {
			return 1
		}
		return 0
	}
	var bestRank [4]int
	message = strings.TrimSpace(message)
	for _, p := range x.candidates(make([]*pattern, 0, 16), message) {
		f, ok := p.fits(message)
		if !ok {
			continue
		}
		rank := [4]int{one(f.rightLine), p.weight, one(!f.wrongDecimals), one(p.verbosity == cmp.Or(verbosity, "Log"))}
		if order := slices.Compare(rank[:], bestRank[:]); order > 0 || best.statements == nil {
			best, bestRank = match{append(best.statements[:0], p.Statement), p.weight, f}, rank
		} else if order == 0 {
			best.statements = append(best.statements, p.Statement)
		}
	}
	slices.SortFunc(best.statements, func(a, b *Statement) int { return a.number - b.number })
	best.statements = slices.Compact(best.statements)
	return best
}
