package screen

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"tracecheck/tui/internal/source"
)

// climb is one session of one actor, so that every list and plot is as long as it can be.
func climb(lines int) string {
	var log strings.Builder
	log.WriteString(startPlay)
	for i := range lines - 1 {
		at := time.Date(2026, 8, 10, 5, 0, 0, 0, time.UTC).Add(time.Duration(i) * time.Second / 60)
		fmt.Fprintf(&log, "[%s:%03d][%3d]LogCarry: ", at.Format("2006.01.02-15.04.05"), at.Nanosecond()/1e6, i%1000)
		need, lag := 20+float64(i%300)/10, 1.0
		if i%5000 > 4950 {
			lag = 6
		}
		if i%6 == 5 {
			fmt.Fprintf(&log, "[벽막힘][서버] BP_Chair_C_2 | 단차 62.4 (상한 45.0) | 위치복원 0.0 · 제거 속도 %d | 발 높이 %d\n", i%70, 100+i)
		} else {
			fmt.Fprintf(&log, "[바닥클램프][서버] BP_Chair_C_2 | 올림 %+.1f cm (필요 %+.1f) | 상한 60 발상한 19.4 | 계단리프트\n", need-lag, need)
		}
	}
	return log.String()
}

// BenchmarkKeys times each key from the press to the finished screen, on a stored log of a million lines.
// It starts once the app has looked ahead. Each round returns to where it began. The worst press counts, the first included.
func BenchmarkKeys(b *testing.B) {
	database := filepath.Join(b.TempDir(), "t.duckdb")
	ingestInto(b, database, save(b, "Game.log", climb(1_000_000)), "")
	start := time.Now()
	u := sit(b, &source.Source{Database: database}).resize(200, 50).sees("FAIL", "lift-lag")
	opened := time.Since(start)
	u.wait()
	b.Logf("opened in %.1f s, and had looked ahead after %.1f s", opened.Seconds(), time.Since(start).Seconds())
	for _, c := range []struct{ name, enter, round string }{
		{"sessions", "", "k j e Enter Esc ? Esc"},
		{"rules", "Enter", "Enter Esc j Enter Esc j Enter Esc j Enter Esc j Enter Esc j Enter Esc g"},
		{"evidence/move", "Enter Enter", "j k PgDn PgUp G g e E Right Left y"},
		{"evidence/plot", "Enter Enter", "o o + + - - a c"},
		{"evidence/search", "Enter Enter", "/ +44.0 Enter n N"},
		{"evidence/open", "Enter Enter", "Enter Esc s Esc"},
		{"log/move", "l", "j k PgDn PgUp G g e E Right Left y"},
		{"log/filter", "l", "t Enter a Enter c Enter v Enter x"},
		{"log/search", "l", "/ 벽막힘 Enter n N"},
		{"signals", "s", "j k e E Right Left + - a w w"},
	} {
		b.Run(c.name, func(b *testing.B) {
			u.press("Esc Esc Esc Esc").press(c.enter)
			worst, slowest := time.Duration(0), ""
			for b.Loop() {
				for key := range strings.FieldsSeq(c.round) {
					pressed := time.Now()
					u.press(key).app.View()
					if took := time.Since(pressed); took > worst {
						worst, slowest = took, key
					}
				}
			}
			u.seesNo("error:")
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(worst.Seconds()*1000, "ms/worst-key("+slowest+")")
		})
	}
}
