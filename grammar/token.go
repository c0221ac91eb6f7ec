package grammar

// kind is a token's class. The kinds of a clause's tokens are its shape, and
// the grammar sees nothing else of them.
type kind byte

const (
	kindWords    kind = 'w' // a run of words: a label, or lone words
	kindNumber   kind = 'n' // with its unit, if any
	kindName     kind = 'N' // an object's name
	kindText     kind = 't' // a quotation, yes or no, or the word after "="
	kindAxis     kind = 'x' // "X=" in a vector
	kindBind     kind = '=' // "=" or ":"
	kindLateBind kind = ':' // the same after a name, a bracket or a number, and before a number
	kindSlash    kind = '/' // between the numbers of "10/20"
	kindComma    kind = ',' // between the numbers of "1, 2, 3"
	kindArrow    kind = '>' // between the values of "100 -> 80" or "from 100 to 80"
	kindOpen     kind = '('
	kindCompact  kind = 'V' // "V(" and "R(", which leave out zeros
	kindClose    kind = ')'
	kindBreak    kind = '|' // any other punctuation
)

type token struct {
	kind       kind
	doubt      Doubt
	comma      bool // a number written as 3,9, which may be a pair instead
	start, end int  // the token's text in the body, without a unit
	number     float64
	unit       string
}
