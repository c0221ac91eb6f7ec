package source

import (
	"cmp"
	"fmt"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"tracecheck/ingest"
	"tracecheck/internal/judge"
	"tracecheck/internal/store"
	"tracecheck/rules"
)

// oneCore is the clock of a machine with one free core: time passes with the work that is done, and with each rest.
type oneCore struct {
	systemClock
	start  time.Time
	rested time.Duration
}

func (c *oneCore) Now() time.Time { return c.start.Add(c.rested + c.Used()) }

// climbing is a stair line of a game that climbs for eight seconds in every ten.
func climbing(frame int, lag float64) string {
	const format = "LogCarry: [바닥클램프][서버] BP_Chair_C_2 | 올림 %+.1f cm (필요 %+.1f) | 상한 60 발상한 19.4 | %s"
	if frame%600 < 60 || frame%600 >= 540 {
		return fmt.Sprintf(format, 0.0, 0.0, "답면")
	}
	need := 20 + float64(frame%300)/10
	return fmt.Sprintf(format, need-lag, need, "계단리프트")
}

// BenchmarkFollow plays a minute at 60 stair lines a second, and then breaks a rule. It goes by processor time, so a busy machine changes little.
func BenchmarkFollow(b *testing.B) {
	for _, lines := range []int{10_200, 200_400} {
		b.Run(fmt.Sprint(lines), func(b *testing.B) {
			messages := []string{startPlay}
			for frame := 1; frame < lines; frame++ {
				messages = append(messages, climbing(frame, 0.5))
			}
			clock := &oneCore{}
			clock.start = time.Now().Add(-clock.Used())
			g := follow(b, judge.Settings{Lang: "en"}, clock, messages...)
			began, used := clock.Now(), clock.Used()
			play := func(lag float64) {
				clock.rested, messages = clock.rested+250*time.Millisecond, nil
				for frame := g.frame; frame < lines+int(clock.Now().Sub(began).Seconds()*60); frame++ {
					messages = append(messages, climbing(frame, lag))
				}
				g.prints(messages...)
			}
			for b.Loop() {
				for end := g.frame + 3600; g.frame < end || g.frame%600 < 120 || g.frame%600 > 300; {
					play(0.5)
				}
			}
			b.ReportMetric(float64(clock.Used()-used)/float64(clock.Now().Sub(began)), "cores")
			for g.shown.Verdict != rules.Fail && g.pace.glance.began.IsZero() { // the worst moment is just after a glance
				play(0.5)
			}
			broke := clock.Now()
			for g.shown.Verdict != rules.Fail {
				play(9)
			}
			b.ReportMetric(clock.Now().Sub(broke).Seconds(), "s/verdict")
			b.ReportMetric(cmp.Or(g.suspected, clock.Now()).Sub(broke).Seconds(), "s/notice")
			b.ReportMetric(0, "ns/op")
		})
	}
}

// BenchmarkStoredVerdicts sets the processor time for the verdicts of a stored million stair lines beside that for judging their file, as `check` does.
func BenchmarkStoredVerdicts(b *testing.B) {
	messages := []string{startPlay}
	for frame := 1; frame < 1_000_000; frame++ {
		messages = append(messages, climbing(frame, 0.5))
	}
	found := ingest.Find([]string{save(b, "Game.log", stamped(0, messages...))}, nil)
	defer found.Close()
	database := store.Location{Path: filepath.Join(b.TempDir(), "t.duckdb")}
	prepare := func() *judge.Plan {
		plan, err := judge.Prepare(b.Context(), judge.Settings{})
		must(b, err)
		return plan
	}
	_, err := database.Ingest(b.Context(), prepare(), found, "")
	must(b, err)
	cost := func(work func()) time.Duration {
		runtime.GC()
		before := systemClock{}.Used()
		work()
		return systemClock{}.Used() - before
	}
	var file, stored time.Duration
	for b.Loop() {
		file += cost(func() {
			_, err := prepare().Report(b.Context(), judge.Inputs(found.Logs))
			must(b, err)
		})
		stored += cost(func() {
			s := &Source{Database: database.Path}
			defer s.Close()
			for unjudged := true; unjudged; {
				c, err := s.Load(b.Context(), true)
				must(b, err)
				defer c.Close()
				unjudged = c.Unjudged
			}
		})
	}
	b.ReportMetric(file.Seconds()/float64(b.N), "s/file")
	b.ReportMetric(stored.Seconds()/float64(b.N), "s/stored")
	b.ReportMetric(0, "ns/op")
}
