package stage

import (
	"math"
	"testing"
)

func TestAgreesWithMath(t *testing.T) {
	for degrees := -725.0; degrees < 725; degrees += 2.5 {
		sin, cos := math.Sincos(degrees * radiansPerDegree)
		for name, miss := range map[string]float64{
			"Sin":   Sin(degrees) - sin,
			"Cos":   Cos(degrees) - cos,
			"Atan2": Atan2(sin, cos) - math.Atan2(sin, cos)/radiansPerDegree,
		} {
			if !(math.Abs(miss) < 1e-9) {
				t.Errorf("%s is off by %g at %g degrees", name, miss, degrees)
			}
		}
	}
}
