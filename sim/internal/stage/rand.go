package stage

import "hash/fnv"

// Rand is a SplitMix64 source. It is written out because math/rand does not
// promise the same floats from one Go release to the next.
type Rand struct{ state uint64 }

// NewRand returns the stream that a seed and a name select.
func NewRand(seed uint64, stream string) *Rand {
	name := fnv.New64a()
	_, _ = name.Write([]byte(stream)) // a hash never fails
	return &Rand{state: (&Rand{state: seed}).next() ^ name.Sum64()}
}

func (r *Rand) next() uint64 {
	r.state += 0x9e3779b97f4a7c15
	z := r.state
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// Float returns a uniform number in [0, 1).
func (r *Rand) Float() float64 { return float64(float64(r.next()>>11) / (1 << 53)) }

// Between returns a uniform number in [lo, hi).
func (r *Rand) Between(lo, hi float64) float64 { return lo + float64((hi-lo)*r.Float()) }

// Below returns a uniform integer in [0, n), for a small positive n.
func (r *Rand) Below(n int) int { return int(r.Float() * float64(n)) }

// Chance reports true with probability p.
func (r *Rand) Chance(p float64) bool { return r.Float() < p }
