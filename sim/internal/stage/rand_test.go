package stage

import "testing"

func TestRandIsSplitMix64(t *testing.T) {
	r := Rand{}
	for _, want := range []uint64{0xe220a8397b1dcdaf, 0x6e789e6aa1b965f4, 0x06c45d188009454f} {
		if got := r.next(); got != want {
			t.Errorf("got %#x, want %#x", got, want)
		}
	}
}

func TestStreamsAndSeedsDiffer(t *testing.T) {
	a, b, c := NewRand(1, "a").Float(), NewRand(1, "b").Float(), NewRand(2, "a").Float()
	if a == b || a == c {
		t.Errorf("first draws: %v, %v, %v", a, b, c)
	}
}
