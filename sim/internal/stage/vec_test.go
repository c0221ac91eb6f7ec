package stage

import "testing"

func TestVectors(t *testing.T) {
	for name, c := range map[string]struct{ got, want Vec }{
		"turned":       {Vec{2, 1}.Turned(90), Vec{-1, 2}},
		"shortened":    {Vec{6, 8}.AtMost(5), Vec{3, 4}},
		"short enough": {Vec{3, 4}.AtMost(9), Vec{3, 4}},
		"no direction": {Vec{}.Unit(), Vec{}},
		"yaw and back": {Heading(Vec{-3, -4}.Yaw()), Vec{-0.6, -0.8}},
		"angles":       {Vec{WrapYaw(350), Within(-50, 45)}, Vec{-10, -45}},
	} {
		if !(c.got.Minus(c.want).Len() < 1e-9) {
			t.Errorf("%s: got %v, want %v", name, c.got, c.want)
		}
	}
}
