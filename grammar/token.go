package grammar

// kind is a token's class. The kinds of a clause's tokens are its shape, and
// the grammar sees nothing else of them.
type kind byte

const (
	kindWords   kind = 'w' // a run of words: a label, or lone words
	kindNumber  kind = 'n' // with its unit, if any
	kindName    kind = 'N' // an object's name
	kindText    kind = 't' // a quotation, yes or no, or the word after "="
	kindAxis    kind = 'x' // "X=" in a vector
	kindBind    kind = '=' // "=" or ":"
	kindSlash   kind = '/' // between the numbers of "10/20" or "100 -> 80"
	kindOpen    kind = '('
	kindCompact kind = 'V' // "V(" and "R(", which leave out zeros
	kindClose   kind = ')'
	kindBreak   kind = '|' // any other punctuation
)

type token struct {
	kind       kind
	comma      bool // a number written as 3,9, which may be a pair instead
	start, end int  // the token's text in the body, without a unit
	number     float64
	unit       string
}

func isUnit(word string) bool {
	switch word {
	case "cm", "mm", "m", "km", "uu", "cm/s", "m/s", "uu/s", "km/h", "units",
		"s", "ms", "us", "sec", "secs", "second", "seconds", "deg", "deg/s", "degrees", "rad",
		"fps", "FPS", "Hz", "kg", "KB", "MB", "GB", "초", "도":
		return true
	}
	return false
}

func isYesOrNo(word string) bool {
	switch word {
	case "예", "아니오", "아니요", "참", "거짓", "true", "false", "True", "False", "TRUE", "FALSE", "Yes", "YES", "NO":
		return true
	}
	return false
}

func isAxis(word string) bool {
	switch word {
	case "X", "Y", "Z", "W", "P", "R", "x", "y", "z", "Pitch", "Yaw", "Roll":
		return true
	}
	return false
}
