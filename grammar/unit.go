package grammar

import "strings"

// Unit is a unit that the grammar knows. Its zero value stands for any other word.
type Unit struct {
	Name     string  // its commonest spelling: "s" for "sec"
	Quantity string  // what it measures, such as "time"
	Seconds  float64 // its length, if it is a unit of time
}

// spelling is one way to write a unit.
type spelling struct {
	Unit
	// mayBeLabel marks a word such as min or frames. It is a unit only where no value follows it.
	mayBeLabel bool
}

// spellings has each unit's spellings, the commonest first. A ? marks one that may be a label.
var spellings = func() map[string]spelling {
	seconds := map[string]float64{"ns": 1e-9, "us": 1e-6, "ms": 1e-3, "s": 1, "min": 60, "h": 3600, "days": 86400, "weeks": 7 * 86400}
	all := map[string]spelling{}
	for quantity, units := range map[string]string{
		"time": "ns nsec nanoseconds, us µs μs usec microseconds, ms msec msecs millis milliseconds millisecond 밀리초, " +
			"s sec secs second seconds 초, min? mins? minute? minutes 분?, h? hr? hrs? hour? hours? 시간?, days? day?, weeks? week?",
		"length": "mm, cm uu units unit? centimeters, m meters metres meter? 미터, km kilometers, ft? feet?, inches? inch?, miles?, px pixels?",
		"speed":  "cm/s uu/s units/s, m/s, km/h kph kmh, mph, deg/s °/s, rad/s, rpm",
		"angle":  "deg ° degrees degree? 도, rad radians",
		"data":   "bits?, B? bytes? byte?, KB kB kb kilobytes, MB mb megabytes, GB gb gigabytes, TB terabytes, KiB, MiB, GiB, TiB, Kb, Mb, Gb",
		"flow":   "bps, kbps Kbps, Mbps, B/s, KB/s kB/s, MB/s",
		"rate":   "fps FPS Hz, kHz",
		"mass":   "g? grams?, kg, lb lbs, tons?",
		"steps":  "frames? frame? 프레임?, ticks? tick? 틱?",
		"share":  "% percent?",
	} {
		for unit := range strings.SplitSeq(units, ",") {
			words := strings.Fields(unit)
			name := strings.TrimSuffix(words[0], "?")
			for _, word := range words {
				word, mayBeLabel := strings.CutSuffix(word, "?")
				all[word] = spelling{Unit{name, quantity, seconds[name]}, mayBeLabel}
			}
		}
	}
	return all
}()

// UnitOf returns the unit that a word spells, or the zero Unit. Where letter case does not tell two units apart, it is ignored.
func UnitOf(word string) Unit {
	found, known := spellings[word]
	if !known && len(word) > 1 && len(word) < 16 {
		found = spellings[strings.ToLower(word)]
	}
	return found.Unit
}

// isUnit reports whether a word after a number is its unit, whatever follows.
func isUnit(word string) bool {
	found, known := spellings[word]
	return known && !found.mayBeLabel
}
