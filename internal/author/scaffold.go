package author

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"tracecheck/grammar"
	"tracecheck/internal/report"
	"tracecheck/internal/sqltext"
	"tracecheck/internal/term"
)

// column is a field of the kind, and what the pack calls it.
type column struct {
	*Field
	name string
}

// Scaffold returns a commented pack that reads the kind, and holds its first
// changing number to the range that the log showed. all is the log's kinds.
func Scaffold(name, file string, kind *Kind, all []*Kind) string {
	columns := nameColumns(kind)
	var text strings.Builder
	fmt.Fprintf(&text, "# Try it with:  tracecheck rules test %s   and   tracecheck check LOG --rules %[1]s\n", term.Safe(file))
	fmt.Fprintf(&text, "format: 1\npack: %s\nsignals:\n  line:\n", name)
	if kind.Tag != "" {
		text.WriteString("    tag: " + quoted(kind.Tag) + "\n")
	} else if kind.Category != "" {
		text.WriteString("    category: " + kind.Category + "\n")
	}
	labelled := slices.ContainsFunc(columns, func(c column) bool { return c.IsNumber() && c.Label != "" })
	others := slices.DeleteFunc(slices.Clone(all), func(k *Kind) bool {
		return k == kind || kind.Tag != "" && k.Tag != kind.Tag || kind.Tag == "" && k.Category != kind.Category
	})
	isSentence := len(others) > 0 && !slices.ContainsFunc(columns, column.IsNumber)
	if kind.Tag != "" && len(columns) > 0 && !isSentence || labelled && kind.Category != "" {
		text.WriteString(fields(kind, columns))
	} else {
		text.WriteString("    template: " + quoted(template(kind, columns)) + "\n")
		others = nil
	}
	return text.String() + rule(kind, columns, others)
}

// taken are names that would hide a built-in column.
var taken = strings.Fields("log_id line session time t frame category verbosity tag tags side instance actor mark message run series seq")

func nameColumns(kind *Kind) (columns []column) {
	used := slices.Clone(taken)
	for _, f := range kind.Fields {
		if !f.IsNumber() && (f.Label == "" || kind.Tag == "") {
			continue
		}
		name := strings.Join(strings.FieldsFunc(strings.ToLower(f.Label), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }), "_")
		if name == "" || !unicode.IsLetter([]rune(name)[0]) {
			name = "number" + strconv.Itoa(f.Position)
		}
		for base, n := name, 1; slices.Contains(used, name) || sqltext.IsOperatorWord(name); n++ {
			if name = base + "_value"; n > 1 || f.Nth > 1 {
				name = base + "_" + strconv.Itoa(n+1)
			}
		}
		used, columns = append(used, name), append(columns, column{f, name})
	}
	return columns
}

func fields(kind *Kind, columns []column) string {
	var entries []string
	for _, c := range columns {
		var keys []string
		switch {
		case c.Label == "":
			keys = append(keys, "position: "+strconv.Itoa(c.Position))
		case !c.IsNumber():
			keys = append(keys, "type: text")
		case c.Nth > 1:
			keys = append(keys, "nth: "+strconv.Itoa(c.Nth))
		}
		if c.Count < kind.Count || !c.IsNumber() {
			keys = append(keys, "optional: true")
		}
		spec := quoted(c.Label)
		if c.Label == "" {
			spec = "{" + strings.Join(keys, ", ") + "}"
		} else if keys != nil {
			spec = "{label: " + spec + ", " + strings.Join(keys, ", ") + "}"
		}
		entries = append(entries, c.name+": "+spec)
	}
	if len(entries) <= 6 {
		return "    fields:  # a name for the rules: its label in the line\n      " + strings.Join(entries, "\n      ") + "\n"
	}
	var rows []string
	for row := range slices.Chunk(entries, 6) {
		rows = append(rows, strings.Join(row, ", "))
	}
	return "    fields: {  # a name for the rules: its label in the line\n      " + strings.Join(rows, ",\n      ") + "}\n"
}

var (
	numberOrName = regexp.MustCompile(`[\pL_][\pL_]*_[\w]*\d\w*|[A-Za-z_]\w*|[+-]?\d+(?:\.\d+)?`)
	braces       = strings.NewReplacer("{", "{{", "}", "}}")
)

// template makes the example's numbers into holes, and skips its names.
func template(kind *Kind, columns []column) string {
	var parser grammar.Parser
	position := 0
	body := braces.Replace(strings.TrimSpace(parser.Head(kind.Category, kind.Example).Body))
	if body == "" {
		return "{_}"
	}
	return numberOrName.ReplaceAllStringFunc(body, func(word string) string {
		if _, isNumber := grammar.ParseNumber(word); isNumber {
			position++
			if i := slices.IndexFunc(columns, func(c column) bool { return c.Position == position }); i >= 0 {
				return "{" + columns[i].name + ":number}"
			}
			return "{_:number}"
		}
		if strings.ContainsAny(word, "0123456789") {
			return "{_:word}"
		}
		return word
	})
}

// reach is what a column's label also finds in other kinds of line. The same label widens
// the range; a longer one, as Projectile Speed is to Speed, is left out with a where:.
func reach(c column, others []*Kind) (low, high float64, where string) {
	low, high = *c.Min, *c.Max
	var longer []string
	for _, kind := range others {
		same := slices.IndexFunc(kind.Fields, func(f *Field) bool { return f.Min != nil && f.Nth == c.Nth && strings.EqualFold(f.Label, c.Label) })
		if same >= 0 && c.Label != "" {
			low, high = min(low, *kind.Fields[same].Min), max(high, *kind.Fields[same].Max)
			continue
		}
		for _, f := range kind.Fields {
			if f.IsNumber() && c.Label != "" && strings.HasSuffix(strings.ToLower(f.Label), " "+strings.ToLower(c.Label)) {
				longer = append(longer, f.Label)
			}
		}
	}
	slices.Sort(longer)
	var conditions []string
	for _, label := range slices.Compact(longer) {
		conditions = append(conditions, "NOT contains(message, "+sqltext.String(label)+")")
	}
	return low, high, strings.Join(conditions, " AND ")
}

func rule(kind *Kind, columns []column, others []*Kind) string {
	example := kind.Example
	if kind.Category != "" {
		example = kind.Category + ": " + example
	}
	measured := slices.DeleteFunc(slices.Clone(columns), func(c column) bool { return c.Min == nil })
	slices.SortStableFunc(measured, func(a, b column) int { return min(len(b.Sparkline), 1) - min(len(a.Sparkline), 1) })
	for _, c := range measured {
		low, high, where := reach(c, others)
		if broken, ok := withValue(example, c.Position, math.Ceil(high+max(math.Abs(high), 10))); ok {
			if where != "" {
				where = "\n    where: " + quoted(where) + "  # other lines whose label ends the same"
			}
			return fmt.Sprintf(`rules:
  - id: %s-in-range%s
    measure: %s  # any SQL over the fields; or use always:, never: and the other tests
    at_least: %s  # the range in the log: make it what the game must keep to
    at_most: %s
    examples:
      pass: %s
      fail: %s
`, strings.ReplaceAll(c.name, "_", "-"), where, c.name, bound(low, math.Floor), bound(high, math.Ceil), quoted(example), quoted(broken))
		}
	}
	return fmt.Sprintf(`rules:
  - id: not-repeated
    at_most: 1  # lines for one actor: make it what the game must keep to
    per: 0.01s
    examples:
      pass: %s
      fail: %s
`, quoted("@0 "+example), strconv.Quote("@0 "+example+"\n@0 "+example))
}

func bound(x float64, outward func(float64) float64) string {
	if text := report.Number(x); len(text) < 12 {
		return text
	}
	return strconv.FormatFloat(outward(x), 'f', -1, 64)
}

var anyNumber = regexp.MustCompile(`[+-]?\d+(?:[.,]\d+)?(?:[eE][+-]?\d+)?|[+-]?\d+`)

// withValue returns the line with its nth number changed. It tries each run of digits until the grammar agrees.
func withValue(line string, position int, value float64) (string, bool) {
	var parser grammar.Parser
	for _, at := range anyNumber.FindAllStringIndex(line, -1) {
		changed := line[:at[0]] + strconv.FormatFloat(value, 'f', -1, 64) + line[at[1]:]
		prefix := grammar.ReadPrefix(changed)
		numbers := slices.DeleteFunc(parser.Parse(prefix.Category, prefix.Message).Fields, func(f grammar.Field) bool { return !f.IsNumber })
		if position <= len(numbers) && numbers[position-1].Number == value {
			return changed, true
		}
	}
	return "", false
}

var plainText = regexp.MustCompile(`^\pL[\pL\pN_. ]*$`)

// quoted writes text as a YAML scalar, whatever it holds.
func quoted(text string) string {
	switch {
	case plainText.MatchString(text) && !strings.EqualFold(text, "null") && !strings.HasSuffix(text, " "):
		return text
	case term.Safe(text) == text && strings.ContainsAny(text, `"\`):
		return "'" + strings.ReplaceAll(text, "'", "''") + "'"
	}
	return strconv.Quote(text)
}
