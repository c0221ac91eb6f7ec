package compile

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"tracecheck/internal/duck"
	"tracecheck/internal/lang"
	"tracecheck/internal/pack"
	"tracecheck/internal/sqltext"
)

// want is the type that an expression must have.
type want int

const (
	anything want = iota
	condition
	number
)

// tokens reads SQL from the pack, with its parameters filled in. It returns nil after noting a problem.
func (c *Compiler) tokens(s pack.Scalar) sqltext.Tokens {
	tokens := sqltext.Split(s.Text).WithoutEnd()
	if s.Given() && len(tokens) == 0 {
		c.problems.Addf(s.At, "there is nothing here but a comment")
	}
	if err := tokens.Check(); err != nil {
		c.problems.Addf(s.At, "%v", err)
		return nil
	}
	for i, t := range tokens {
		if t.Kind != sqltext.Param {
			continue
		}
		sql, err := c.pack.ParamSQL(t.Text)
		if err != nil {
			c.problems.Addf(c.pack.Locate(s, t.Text), "%v", err)
			return nil
		}
		// One token, so that nothing later looks inside the value.
		if tokens[i] = (sqltext.Token{Kind: sqltext.Literal, Text: sql}); strings.HasPrefix(sql, "(") && !strings.Contains(sql, "[") {
			tokens[i].Kind = sqltext.Digits
		}
	}
	return tokens
}

// expression compiles a fragment over the scope's rows. It returns "NULL" after noting a problem.
func (s *scope) expression(ctx context.Context, text pack.Scalar, wanted want) string {
	tokens := s.tokens(text)
	if len(tokens) == 0 {
		return "NULL"
	}
	return s.compile(ctx, text, tokens, wanted)
}

func (s *scope) compile(ctx context.Context, text pack.Scalar, tokens sqltext.Tokens, wanted want) string {
	s.makeMentioned(ctx, text, tokens)
	tokens = s.quoteColumns(tokens).RoundComparisons()
	if s.strict && !s.probe(ctx, text, tokens, wanted) {
		return "NULL"
	}
	return "(" + s.neighbours(tokens, s.addWindow).String() + ")"
}

// quoteColumns lets a field be called limit or offset.
func (s *scope) quoteColumns(tokens sqltext.Tokens) sqltext.Tokens {
	tokens = slices.Clone(tokens)
	for i, t := range tokens {
		if t.Is("select") { // a subquery has keywords of its own
			break
		}
		if t.Kind == sqltext.Word && s.rows.has(t.Text) && !tokens.IsCall(i) && !sqltext.IsOperatorWord(t.Text) {
			tokens[i] = sqltext.Token{Kind: sqltext.Quoted, Text: sqltext.Name(t.Text)}
		}
	}
	return tokens
}

// neighbours replaces previous(x) and next(x), which may have a default as their second argument.
func (s *scope) neighbours(tokens sqltext.Tokens, replace func(call string) string) sqltext.Tokens {
	var out sqltext.Tokens
	for i := 0; i < len(tokens); i++ {
		function := map[string]string{"previous": "lag", "next": "lead"}[tokens[i].Identifier()]
		if function == "" || !tokens.IsCall(i) {
			out = append(out, tokens[i])
			continue
		}
		open := tokens.After(i)
		i = tokens.Closing(open)
		value, fallback := splitArguments(tokens[open+1 : i])
		out = append(out, sqltext.Token{Kind: sqltext.Quoted, Text: replace(fmt.Sprintf("%s(%s, 1, %s)", function, value, fallback))})
	}
	return out
}

func splitArguments(tokens sqltext.Tokens) (first, second string) {
	for i := 0; i < len(tokens); i++ {
		if tokens[i].Is("(") || tokens[i].Is("[") {
			i = tokens.Closing(i)
		} else if tokens[i].Is(",") {
			return tokens[:i].String(), tokens[i+1:].String()
		}
	}
	return tokens.String(), "NULL"
}

// typeOf asks DuckDB for the type of an expression.
func (s *scope) typeOf(ctx context.Context, tokens sqltext.Tokens) (duck.Column, error) {
	sql := s.neighbours(tokens, func(call string) string { return call + " OVER ()" }).String()
	query := "SELECT (" + sql + ") FROM " + s.unfiltered()
	if s.strict {
		if err := s.guard(ctx, query); err != nil {
			return duck.Column{}, err
		}
	}
	columns, err := s.schema.Columns(ctx, query)
	if err != nil {
		return duck.Column{}, err
	}
	return columns[0], nil
}

func (s *scope) probe(ctx context.Context, text pack.Scalar, tokens sqltext.Tokens, wanted want) bool {
	column, err := s.typeOf(ctx, tokens)
	switch {
	case err != nil:
		s.explain(ctx, text, err, s.rows.columnNames())
	case wanted == condition && column.Type != "BOOLEAN":
		s.problems.Addf(text.At, "this must be true or false, but is %s; compare it, as in hp > 0", typeName(column))
	case wanted == number && strings.HasPrefix(column.Type, "STRUCT"):
		s.problems.Addf(text.At, "this must be one number; write it with no comma, as in 1200.5")
	case wanted == number && !column.IsNumber():
		s.problems.Addf(text.At, "this must be a number, but is %s; for a condition use always: or never:", typeName(column))
	default:
		return true
	}
	return false
}

func typeName(column duck.Column) string {
	if column.IsNumber() {
		return "a number"
	}
	return plainly(column.Type)
}

var (
	unknownColumn = regexp.MustCompile(`(?:Referenced column|does not have a column named|Column) "([^"]+)"(?: not found| does not exist|$)`)
	quotedWord    = regexp.MustCompile(`(?:at or near "|with name )([^" ]+)`)
	plainWords    = strings.NewReplacer(
		"No function matches the given name and argument types", "these types do not go together:",
		"Scalar Function with name", "the function", "Table with name", "the table", " in FROM clause!", "", "!", ".",
		"VARCHAR", "text", "DOUBLE", "number", "BOOLEAN", "true or false", "STRING_LITERAL", "text", "INTEGER_LITERAL", "number",
		` - an explicit cast is required`, "", `at or near ")"`, "at its end",
	)
)

func plainly(message string) string { return plainWords.Replace(message) }

// explain words DuckDB's complaint about one fragment, at the word that it is about.
func (c *Compiler) explain(ctx context.Context, text pack.Scalar, err error, columns []string) {
	message := duck.Explain(err)
	if match := unknownColumn.FindStringSubmatch(message); match != nil {
		fix := lang.Messagef("if it is text, put it in 'single quotes'")
		if _, isSlip := lang.Closest(match[1], columns); isSlip {
			fix = lang.Choices(match[1], columns)
		} else if len(columns) > 0 {
			fix = lang.Messagef("%s; %s", fix, lang.Choices(match[1], columns))
		}
		c.problems.Addf(c.pack.Locate(text, match[1]), "no field or column is called %q; %s", match[1], fix)
		return
	}
	at := text.At
	if strings.Contains(message, "__postfix") {
		err = lang.Errorf("an operator has nothing after it; finish the expression")
	}
	if match := quotedWord.FindStringSubmatch(message); match != nil {
		at = c.pack.Locate(text, match[1])
	}
	if strings.Contains(message, "syntax error") {
		err = lang.Errorf("%s; this is SQL: write AND, OR, NOT, = and 'text', and put a name that is a keyword in \"double quotes\", or in --expect in [brackets]", message)
	}
	c.report(ctx, at, err)
}

// inputs returns the numeric columns that a fragment reads.
func (s *scope) inputs(texts ...pack.Scalar) []string {
	var names []string
	for _, text := range texts {
		for _, t := range sqltext.Split(text.Text) {
			if column := s.rows.find(t.Identifier()); column != nil && column.Type == "DOUBLE" && !slices.Contains(names, sqltext.Name(column.Name)) {
				names = append(names, sqltext.Name(column.Name))
			}
		}
	}
	return names
}
