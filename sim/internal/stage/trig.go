package stage

import "math"

// These functions take degrees, and give the same bits on every platform. Those of
// package math may differ in the last place; its Sqrt, Abs, Floor, Round and Mod are exact.

const radiansPerDegree = math.Pi / 180

// Sin returns the sine of an angle in degrees.
func Sin(degrees float64) float64 {
	x := float64(math.Remainder(degrees, 360) * radiansPerDegree)
	sum, term := x, x
	for n := 2; n < 32; n += 2 {
		term = float64(-term * x * x / float64(n*(n+1)))
		sum += term
	}
	return sum
}

// Cos returns the cosine of an angle in degrees.
func Cos(degrees float64) float64 { return Sin(float64(degrees) + 90) }

// Atan2 returns the direction of (x, y) in degrees, from -180 to 180.
func Atan2(y, x float64) float64 {
	if y == 0 && x >= 0 {
		return 0
	}
	ax, ay := math.Abs(x), math.Abs(y)
	angle := atan(min(ax, ay) / max(ax, ay))
	if ay > ax {
		angle = 90 - angle
	}
	if x < 0 {
		angle = 180 - angle
	}
	return math.Copysign(angle, y)
}

// atan takes t in [0, 1]. It halves the angle first, so that the series is short.
func atan(t float64) float64 {
	t /= 1 + math.Sqrt(1+float64(t*t))
	sum, power := t, t
	for n := 3; n < 44; n += 2 {
		power = float64(-power * t * t)
		sum += power / float64(n)
	}
	return float64(2 * sum / radiansPerDegree)
}
