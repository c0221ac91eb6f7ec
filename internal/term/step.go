package term

import "math"

// RoundStep returns the least of 1, 2 or 5 times a power of ten that is at least rough, as the step between an axis' ticks.
func RoundStep(rough float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(rough)))
	for _, factor := range []float64{1, 2, 5} {
		if factor*power >= rough {
			return factor * power
		}
	}
	return 10 * power
}
