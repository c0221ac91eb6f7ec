package author

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"tracecheck/grammar"
	"tracecheck/ingest"
	"tracecheck/internal/cpp"
	"tracecheck/internal/inventory"
	"tracecheck/internal/lang"
	"tracecheck/internal/mask"
	"tracecheck/internal/source"
	"tracecheck/internal/term"
)

// ChooseStatement finds the one statement that stands at a FILE:LINE, or has some text in its format or its function's name.
func ChooseStatement(project *source.Project, text string) (*source.Statement, error) {
	var fitting []*source.Statement
	var places []string
	wanted := strings.ToLower(strings.ReplaceAll(text, `\`, "/"))
	for _, s := range project.Statements {
		at := fmt.Sprintf("%s:%d", s.File.Name, s.Line)
		if s.IsTelling() && (strings.HasSuffix(strings.ToLower("/"+at), "/"+wanted) || strings.Contains(strings.ToLower(s.Function+" "+s.Format), wanted)) {
			fitting, places = append(fitting, s), append(places, at)
		}
	}
	switch len(fitting) {
	case 0:
		return nil, lang.Errorf("no statement has %q; choose one with --kind TEXT or --kind FILE:LINE", text)
	case 1:
		return fitting[0], nil
	}
	return nil, lang.Errorf("%d statements have %q; choose one, as with --kind %s", len(fitting), text, places[0])
}

// ExtremeLines returns a statement's first line, and then those with the least and the greatest of each value. only may be nil.
func ExtremeLines(ctx context.Context, project *source.Project, s *source.Statement, logs []ingest.Log, only inventory.Filter) ([]source.Filled, error) {
	var lines []source.Filled // the first, then a least and a greatest for each piece
	for n, log := range logs {
		_, err := log.Scan(ctx, "", func(e *ingest.Entry) error {
			if only != nil && !only(n, e) || !slices.Contains(project.Match(e.Category, e.Verbosity, e.Message), s) {
				return nil
			}
			if line, ok := s.Fill(e.Category, e.Message); ok {
				lines = withLine(lines, line)
			}
			return nil
		})
		if err != nil {
			return nil, lang.Errorf("%s: %w", log.Name, err)
		}
	}
	return lines, nil
}

func withLine(lines []source.Filled, line source.Filled) []source.Filled {
	if lines == nil {
		return slices.Repeat([]source.Filled{line}, 1+2*len(line.Pieces))
	} else if !slices.Equal(line.Pieces, lines[0].Pieces) { // of another definition of its macro
		return lines
	}
	for i := range line.Pieces {
		x, isNumber := numberAt(line, i)
		if low, known := numberAt(lines[1+2*i], i); isNumber && (!known || x < low) {
			lines[1+2*i] = line
		}
		if high, known := numberAt(lines[2+2*i], i); isNumber && (!known || x > high) {
			lines[2+2*i] = line
		}
	}
	return lines
}

var plainNumber = regexp.MustCompile(`^ *[-+]?\d+(\.\d+)?([eE][-+]?\d+)? *$`)

func numberAt(line source.Filled, i int) (float64, bool) {
	x, err := strconv.ParseFloat(strings.TrimSpace(line.Values[i]), 64)
	return x, err == nil && plainNumber.MatchString(line.Values[i])
}

// FromStatement returns a pack whose template is a statement's format. lines are those of [ExtremeLines], or none.
func FromStatement(l lang.Lang, name, file string, s *source.Statement, lines []source.Filled) string {
	first := madeUp(s, s.Blank())
	if lines != nil {
		first = lines[0]
	}
	template, fields := templateOf(s, first)
	return heading(l, name, file) + fmt.Sprintf("  line:  # %s:%d\n    category: %s\n    template: %s\n",
		term.Safe(s.File.Name), s.Line, quoted(first.Category), quoted(template)) + ruleOf(l, first, fields, lines)
}

// templateOf also returns, by piece, the names of the holes that take numbers.
func templateOf(s *source.Statement, line source.Filled) (template string, numbers []string) {
	labels, used := labelsOf(madeUp(s, line)), slices.Clone(builtinColumns)
	numbers = make([]string, len(line.Pieces))
	for i, piece := range line.Pieces {
		words := cmp.Or(labels[i], argumentName(piece.Argument))
		if strings.HasPrefix(piece.Text, "{") { // a field of UE_LOGFMT has a name of its own
			words = argumentName(piece.Argument)
		}
		field := freeName(words, "value", false, used)
		switch _, isNumber := numberAt(line, i); {
		case piece.Kind == cpp.Literal:
			template += braces.Replace(piece.Text)
		case piece.Kind == cpp.FunctionName:
			function, _, isLambda := strings.Cut(line.Values[i], "::<lambda")
			if template += function; isLambda {
				template += "{_}"
			}
		case piece.Kind == cpp.LineNumber: // it changes with each edit
			template += "{_}"
		case piece.Kind == cpp.AnyText && !isNumber:
			template, used = template+textHole(field, line.Values[i]), append(used, field)
		default:
			template, used, numbers[i] = template+"{"+field+":number}", append(used, field), field
		}
	}
	return template, numbers
}

// ruleOf holds the first number that changes, or else the first, to the range that the lines show.
func ruleOf(l lang.Lang, first source.Filled, numbers []string, lines []source.Filled) string {
	example, rule := mask.Mask(first.String()), ""
	for i, field := range numbers {
		low, high, remark := 0.0, 1000.0, l.Sprintf("made up: make it what the game must keep to")
		if _, isNumber := numberAt(first, i); field == "" || !isNumber {
			continue
		} else if lines != nil {
			low, _ = numberAt(lines[1+2*i], i)
			high, _ = numberAt(lines[2+2*i], i)
			remark = fromTheLog(l)
		}
		broken := first
		broken.Values = slices.Clone(first.Values)
		broken.Values[i] = strconv.FormatFloat(farAbove(high), 'f', max(first.Pieces[i].Decimals, 0), 64)
		own := rangeRule(l, field, "", low, high, remark, example, mask.Mask(broken.String()))
		if rule = cmp.Or(rule, own); low < high {
			return own
		}
	}
	return cmp.Or(rule, repeatRule(l, example))
}

var vector = regexp.MustCompile(`^X=\S+ Y=\S+ Z=\S+$`)

// textHole takes the text of an FVector apart.
func textHole(field, value string) string {
	if vector.MatchString(value) {
		return fmt.Sprintf("X={%s_x:number} Y={%[1]s_y:number} Z={%[1]s_z:number}", field)
	}
	return "{" + field + ":text}"
}

// madeUp gives each piece of a line a value of its own.
func madeUp(s *source.Statement, line source.Filled) source.Filled {
	line.Values = make([]string, len(line.Pieces))
	for i, piece := range line.Pieces {
		switch piece.Kind {
		case cpp.AnyText:
			line.Values[i] = "Text_" + strconv.Itoa(i+1)
		case cpp.FunctionName:
			line.Values[i] = s.Function
		case cpp.Integer, cpp.Real, cpp.LineNumber:
			line.Values[i] = strconv.FormatFloat(float64(i+1), 'f', max(piece.Decimals, 0), 64)
		}
	}
	return line
}

// linkingWords say nothing of the value after them.
var linkingWords = strings.Fields("a at by for from has in is of on the to was with")

// labelsOf returns, by piece, the label that the grammar reads before it.
func labelsOf(line source.Filled) map[int]string {
	var parser grammar.Parser
	labels := map[int]string{}
	for _, f := range parser.Parse(line.Category, strings.TrimPrefix(line.String(), line.Category+": ")).Fields {
		words := strings.Fields(strings.ToLower(f.Key))
		for i, value := range line.Values {
			x, isNumber := numberAt(line, i)
			if len(words) > 0 && !slices.Contains(linkingWords, words[len(words)-1]) && (isNumber && f.IsNumber && f.Number == x || value != "" && f.Text == value) {
				labels[i] = f.Key
			}
		}
	}
	return labels
}

var (
	anyName = regexp.MustCompile(`[\pL_][\pL\pN_]*`)
	// plumbing is what an argument has only to make text or a number of its value.
	plumbing = strings.Fields("this TEXT ToString GetName GetNameSafe GetFName FString FMath Abs SanitizeFloat LexToString static_cast int int32 float double f Get")
)

// argumentName finds the most telling word of an argument: GetOwner()->GetHealth() gives Health, and *Target->GetName() gives Target.
func argumentName(argument string) string {
	argument, _, _ = strings.Cut(argument, "?")
	names := slices.DeleteFunc(anyName.FindAllString(argument, -1), func(name string) bool { return slices.Contains(plumbing, name) })
	if len(names) == 0 {
		return "name"
	}
	name := names[len(names)-1]
	if len(name) == 1 && len(names) > 1 { // as in Velocity.Z
		name = names[len(names)-2] + " " + name
	}
	name = wordStart.ReplaceAllString(name, "$1 $2")
	return strings.TrimPrefix(strings.TrimPrefix(name, "Get "), "b ")
}
