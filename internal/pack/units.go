package pack

import "strings"

// SameUnits gives the commonest spelling of each unit: "s" for "sec". It leaves out
// a unit such as % that has no other to be mistaken for.
var SameUnits = func() map[string]string {
	units := map[string]string{}
	for _, spellings := range []string{
		"mm", "cm uu units", "m", "km", "cm/s uu/s", "m/s", "km/h", "ns", "us µs μs", "ms msec milliseconds 밀리초",
		"s sec secs second seconds 초", "min minutes 분", "deg ° degrees 도", "rad", "KB", "MB", "GB",
	} {
		for spelling := range strings.FieldsSeq(spellings) {
			units[spelling], _, _ = strings.Cut(spellings, " ")
		}
	}
	return units
}()
