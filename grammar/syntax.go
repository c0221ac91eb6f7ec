package grammar

import (
	"errors"
	"io"
	"strconv"
	"sync"

	"github.com/alecthomas/participle/v2"
	plexer "github.com/alecthomas/participle/v2/lexer"
)

// The grammar of a message's body. Each capture is a token's position, counted
// from 1, so one parse serves every line of the same shape.
//
//	올림 +3.9 cm (필요 +90.3) | Mode=Walk HP:[10/20] Old(X=1 Y=2) | 답면
type (
	body struct {
		Items []item `parser:"@@*"`
	}

	item struct {
		Phrase *phrase `parser:"  @@"`
		Value  *value  `parser:"| @@"` // with no label
		Break  bool    `parser:"| @(Break | Bind | Slash | Axis)"`
	}

	// A phrase with no value is lone words.
	phrase struct {
		Words int    `parser:"@Words"`
		Bind  int    `parser:"@Bind?"`
		Value *value `parser:"@@?"`
	}

	value struct {
		Vector  []component `parser:"  @@+"`
		Numbers []int       `parser:"| @Number (Slash @Number)*"`
		Group   *group      `parser:"| @@"`
		Text    int         `parser:"| @(Name | Text)"`
	}

	component struct {
		Axis   int `parser:"@Axis"`
		Number int `parser:"@Number"`
	}

	group struct {
		Compact int    `parser:"(Open | @Compact)"`
		Items   []item `parser:"@@* Close?"`
	}
)

var syntax = sync.OnceValue(func() *participle.Parser[body] {
	return participle.MustBuild[body](participle.Lexer(shapeDefinition{}), participle.UseLookahead(2))
})

// parseShape runs the grammar over a sequence of token kinds.
func parseShape(shape []byte) (*body, error) {
	tokens, err := plexer.Upgrade(&shapeLexer{shape: shape})
	if err != nil {
		return nil, err
	}
	return syntax().ParseFromLexer(tokens)
}

// shapeDefinition gives participle the names of the token kinds.
type shapeDefinition struct{}

func (shapeDefinition) Symbols() map[string]plexer.TokenType {
	symbols := map[string]plexer.TokenType{"EOF": plexer.EOF}
	for name, k := range map[string]kind{
		"Words": kindWords, "Number": kindNumber, "Name": kindName, "Text": kindText,
		"Axis": kindAxis, "Bind": kindBind, "Slash": kindSlash, "Open": kindOpen,
		"Compact": kindCompact, "Close": kindClose, "Break": kindBreak,
	} {
		symbols[name] = plexer.TokenType(k)
	}
	return symbols
}

func (shapeDefinition) Lex(string, io.Reader) (plexer.Lexer, error) {
	return nil, errors.New("the grammar reads shapes, not text")
}

type shapeLexer struct {
	shape []byte
	at    int
}

func (x *shapeLexer) Next() (plexer.Token, error) {
	if x.at == len(x.shape) {
		return plexer.EOFToken(plexer.Position{Offset: x.at}), nil
	}
	x.at++
	return plexer.Token{Type: plexer.TokenType(x.shape[x.at-1]), Value: strconv.Itoa(x.at), Pos: plexer.Position{Offset: x.at}}, nil
}
