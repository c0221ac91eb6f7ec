package grammar

import (
	"strconv"
	"strings"
)

// Clock says how a line tells the time. It can change inside a file.
type Clock uint8

// The engine's -LogTimes modes.
const (
	NoClock  Clock = iota
	Date           // 2026.08.10-05.12.33:123
	Elapsed        // 0130.29, seconds since the process started
	Timecode       // 17:59:50:18, whose last field counts frames at an unstated rate
)

// Stamp is a line's [time][frame].
type Stamp struct {
	Clock Clock
	// Micros counts microseconds: from 1970 for Date, from the start for
	// Elapsed, and from midnight, in whole seconds, for Timecode.
	Micros   int64
	Subframe int // the last field of a Timecode
	Frame    int // the frame counter mod 1000, or -1
}

const dateLayout = "0000.00.00-00.00.00:000"

// readStamp takes a leading [time][frame].
func readStamp(s string) (Stamp, string, bool) {
	none := Stamp{Frame: -1}
	if len(s) < 6 || s[0] != '[' || !isDigit(s[1]) {
		return none, s, false
	}
	end := len(dateLayout) + 1
	if end >= len(s) || s[end] != ']' || s[5] != '.' || s[8] != '.' {
		end = strings.IndexByte(s[:min(len(s), len(dateLayout)+2)], ']')
	}
	if end < 0 {
		return none, s, false
	}
	stamp := readTime(s[1:end])
	frame, rest := readFrame(s[end+1:])
	// Without a frame, [12.5] or [17:59:50:18] may be the game's own text.
	if stamp.Clock == NoClock || (frame < 0 && stamp.Clock != Date) {
		return none, s, false
	}
	stamp.Frame = frame
	return stamp, rest[skipBlanks(rest, 0):], true
}

func readTime(s string) Stamp {
	if len(s) == len(dateLayout) {
		return readDate(s)
	}
	if fits(s, "00:00:00:00") || fits(s, "00:00:00;00") || fits(s, "00:00:00:000") {
		seconds := atoi(s[0:2])*3600 + atoi(s[3:5])*60 + atoi(s[6:8])
		return Stamp{Clock: Timecode, Micros: int64(seconds) * 1e6, Subframe: atoi(s[9:])}
	}
	dot := skipDigits(s, 0)
	if dot > 9 || dot+1 >= len(s) || s[dot] != '.' || skipDigits(s, dot+1) != len(s) {
		return Stamp{}
	}
	seconds, err := strconv.ParseFloat(s, 64)
	if err != nil {
		return Stamp{}
	}
	return Stamp{Clock: Elapsed, Micros: int64(seconds*1e6 + 0.5)}
}

// readDate is on every line's path, so it does without the time package.
func readDate(s string) Stamp {
	s = s[:len(dateLayout)]
	highest := max(s[0]-'0', s[1]-'0', s[2]-'0', s[3]-'0', s[5]-'0', s[6]-'0', s[8]-'0', s[9]-'0',
		s[11]-'0', s[12]-'0', s[14]-'0', s[15]-'0', s[17]-'0', s[18]-'0', s[20]-'0', s[21]-'0', s[22]-'0')
	if highest > 9 || s[4] != '.' || s[7] != '.' || s[10] != '-' || s[13] != '.' || s[16] != '.' || s[19] != ':' {
		return Stamp{}
	}
	pair := func(i int) int64 { return int64((s[i]-'0')*10 + s[i+1] - '0') }
	year, month, day := pair(0)*100+pair(2), pair(5), pair(8)
	seconds, millis := pair(11)*3600+pair(14)*60+pair(17), pair(20)*10+int64(s[22]-'0')
	if month < 3 { // a year that begins in March has its leap day last
		year, month = year-1, month+12
	}
	days := year*365 + year/4 - year/100 + year/400 + (153*(month-3)+2)/5 + day - 719_469
	return Stamp{Clock: Date, Micros: ((days*86_400+seconds)*1000 + millis) * 1000}
}

func readFrame(s string) (frame int, rest string) {
	if s == "" || s[0] != '[' {
		return -1, s
	}
	start := skipBlanks(s, 1)
	end := skipDigits(s, start)
	if end == start || end-start > 9 || end == len(s) || s[end] != ']' {
		return -1, s
	}
	return atoi(s[start:end]) % 1000, s[end+1:]
}

// fits reports whether s has a digit wherever layout has a 0, and layout's
// other characters elsewhere.
func fits(s, layout string) bool {
	if len(s) != len(layout) {
		return false
	}
	for i := range len(layout) {
		if want := layout[i]; s[i] != want && (want != '0' || !isDigit(s[i])) {
			return false
		}
	}
	return true
}

func atoi(digits string) int {
	n := 0
	for i := range len(digits) {
		n = n*10 + int(digits[i]-'0')
	}
	return n
}
