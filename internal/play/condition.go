package play

import (
	"cmp"
	"regexp"
	"strings"

	"tracecheck/internal/engine"
	"tracecheck/internal/lang"
)

// Condition is something that was true of a stretch of play, such as PktLag>=150.
// Its name is fps, clients, or that of a console variable.
type Condition struct{ name, operator, value string }

var conditionPattern = regexp.MustCompile(`^([A-Za-z_][\w.]*) *(<=|>=|==?|!=|<>|<|>) *([^<>=!\s].*)$`)

// ParseCondition reads a condition. It reports false if the text makes no comparison, and so is a mark.
func ParseCondition(text string) (Condition, bool, error) {
	if !strings.ContainsAny(text, "<=>") {
		return Condition{}, false, nil
	}
	match := conditionPattern.FindStringSubmatch(strings.TrimSpace(text))
	if match == nil {
		return Condition{}, true, lang.Errorf("write a condition such as PktLag>=150, fps<=35 or clients>=2, and put the whole argument in quotes")
	}
	c := Condition{match[1], cmp.Or(map[string]string{"==": "=", "<>": "!="}[match[2]], match[2]), strings.Trim(match[3], `"'`)}
	if _, isNumber := numberOf(c.value); (!isNumber || strings.HasSuffix(c.value, "s")) && strings.ContainsAny(c.operator, "<>") {
		return Condition{}, true, lang.Errorf("%s takes a number with no unit, not %q", c.operator, c.value)
	}
	return c, true, nil
}

func (c Condition) String() string { return c.name + c.operator + c.value }

// Reads reports whether the condition is about a console variable. The name may leave out what precedes a dot.
func (c Condition) Reads(cvar string) bool {
	long, short := strings.ToLower(cvar), strings.ToLower(c.name)
	if len(long) < len(short) && engine.IsEmulation(cvar) { // NetEmulation.PktLag is shown as PktLag
		long, short = short, long
	}
	return long == short || strings.HasSuffix(long, "."+short)
}

// metBy reports whether a value meets the condition. One that the log does not show, "", does not.
func (c Condition) metBy(value string) bool {
	x, isNumber := numberOf(value)
	limit, _ := numberOf(c.value)
	switch {
	case value == "":
		return false
	case c.operator == "=" || c.operator == "!=":
		return sameValue(value, c.value) == (c.operator == "=")
	case !isNumber:
		return false
	case x == limit:
		return strings.HasSuffix(c.operator, "=")
	}
	return (x < limit) == (c.operator[0] == '<')
}

// Advice says what to set so that a play meets the condition.
func (c Condition) Advice() *lang.Message {
	value := c.value
	if x, isNumber := numberOf(value); isNumber && !c.metBy(value) {
		if value = formatNumber(x + 1); !c.metBy(value) {
			value = formatNumber(x - 1)
		}
	}
	switch name := strings.ToLower(c.name); {
	case name == "fps" && c.operator[0] == '>':
		return lang.Messagef("play at %s fps or more: lift any limit with `t.MaxFPS 0`, and keep the editor in the foreground", value)
	case name == "fps":
		return lang.Messagef("type `t.MaxFPS %s` in the console, then play", value)
	case name == "clients":
		return lang.Messagef("play with %s clients: set Number of Players and Net Mode in the editor's play settings", value)
	case engine.IsEmulation(c.name):
		return lang.Messagef("type `NetEmulation.%s %s` (in UE4, `Net %[1]s=%[2]s`) in the console during the play", c.name, value)
	case !c.metBy(value):
		return lang.Messagef("give %s another value in the console, then play", c.name)
	}
	return lang.Messagef("type `%s %s` in the console, then play", c.name, value)
}
