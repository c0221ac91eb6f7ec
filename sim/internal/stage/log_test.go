package stage

import (
	"slices"
	"strings"
	"testing"
	"time"
)

func TestStampsAndTheFrameCounter(t *testing.T) {
	var out strings.Builder
	log := NewLog(&out, "demo", 60, 0)
	for range 1001 {
		log.Tick()
	}
	log.Printf("LogTemp: %d%%", 5)
	if err := log.Flush(); err != nil {
		t.Fatal(err)
	}
	if want := "demo\n[2026.01.01-12.00.16:683][  1]LogTemp: 5%\n"; !strings.HasSuffix(out.String(), want) {
		t.Errorf("got %q, want it to end in %q", out.String(), want)
	}
}

func TestEachKeyHasItsOwnThrottle(t *testing.T) {
	log := NewLog(&strings.Builder{}, "demo", 60, 500*time.Millisecond)
	var early, late []int
	for ; log.now.frame < 70; log.Tick() {
		if log.Due("early") {
			early = append(early, log.now.frame)
		}
		if log.now.frame >= 7 && log.Due("late") {
			late = append(late, log.now.frame)
		}
	}
	if !slices.Equal(early, []int{0, 30, 60}) || !slices.Equal(late, []int{7, 37, 67}) {
		t.Errorf("due at %v and %v", early, late)
	}
}

func TestALongFrameMovesTheStampAndTheThrottleButNotTheCounter(t *testing.T) {
	var out strings.Builder
	log := NewLog(&out, "demo", 50, 300*time.Millisecond)
	log.Due("key")
	log.Tick()
	if log.Stall(280 * time.Millisecond); log.Due("key") {
		log.Printf("LogTemp: due")
	}
	if err := log.Flush(); err != nil || !strings.HasSuffix(out.String(), "12.00.00:300][  1]LogTemp: due\n") {
		t.Errorf("got %q, %v", out.String(), err)
	}
}
