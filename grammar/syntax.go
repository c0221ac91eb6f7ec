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
//	Shield 40 -> -5 | Location: 1, 2, 3 | Range to BP_Wolf_C_1 = 300 | wear (ramp): -3
type (
	body struct {
		Items []item `parser:"@@*"`
	}

	item struct {
		Phrase *phrase `parser:"  @@"`
		Value  *value  `parser:"| @@"` // with no label
		Arrow  bool    `parser:"| @Arrow"`
		Break  bool    `parser:"| @(Break | Bind | LateBind | Slash | Comma | Axis)"`
	}

	// A phrase with no value is lone words. In one with a late value, the
	// first value is a name, a remark or an index that stands in between.
	phrase struct {
		Words   int      `parser:"@Words"`
		Bind    int      `parser:"@Bind?"`
		Value   *value   `parser:"(@@"`
		Late    *value   `parser:" (LateBind @@)?"`
		Changes []*value `parser:" (Arrow @@)*)?"`
	}

	value struct {
		Vector []component `parser:"  @@+"`
		Series *series     `parser:"| @@"`
		Group  *group      `parser:"| @@"`
		Text   int         `parser:"| @(Name | Text)"`
	}

	series struct {
		First int    `parser:"@Number"`
		Rest  []more `parser:"@@*"`
	}

	more struct {
		Slash  bool `parser:"(@Slash"`
		Comma  bool `parser:" | @Comma)?"`
		Number int  `parser:"@Number"`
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
		"Axis": kindAxis, "Bind": kindBind, "LateBind": kindLateBind, "Slash": kindSlash,
		"Comma": kindComma, "Arrow": kindArrow, "Open": kindOpen, "Compact": kindCompact, "Close": kindClose, "Break": kindBreak,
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
