package term

import "math"

// Sparkline draws each value as one bar. A value that is not a number is a dot.
func Sparkline(values []float64) string {
	const levels = 8
	var r Range
	r.Include(values...)
	bars := make([]rune, len(values))
	for i, v := range values {
		if bars[i] = '·'; !math.IsNaN(v) {
			bars[i] = '▁' + rune(r.Scale(v, levels))
		}
	}
	return string(bars)
}
