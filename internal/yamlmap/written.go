package yamlmap

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"
)

// YAML can change a value without a word. These are the ways that turn one expression into another that still runs.

// properties matches what YAML takes from the start of a value: an anchor, and a tag such as ! or !done.
var properties = regexp.MustCompile(`^(?:&\S+\s+)?(!\S*)`)

var standardTags = []string{"!!str", "!!int", "!!float", "!!bool", "!!null"}

// sqlComment matches a comment of SQL's, or else a quotation, inside which there is none.
var sqlComment = regexp.MustCompile(`'[^']*'|"[^"]*"|--.*`)

// checkAsWritten notes a value that YAML does not hand on as it was written.
func (d *decoder) checkAsWritten(n *yaml.Node, name string, maybeSQL bool) {
	if n.Kind != yaml.ScalarNode || n.Line < 1 || n.Line > len(d.lines) || !strings.Contains(d.lines[n.Line-1], "!") && !strings.Contains(n.Value, "--") {
		return
	}
	if tag := properties.FindStringSubmatch(d.from(n)); tag != nil && !slices.Contains(standardTags, tag[1]) {
		d.problems.Addf(d.at(n), "YAML takes a leading ! for a tag, and drops it from %s; write NOT in its place, or put text in quotes", name)
	}
	if maybeSQL && n.Style&yaml.LiteralStyle == 0 && d.foldsIntoComment(n) {
		d.problems.Addf(d.at(n), "YAML joins the lines of %s, which puts what follows the -- inside its comment; "+
			"remove the comment, or begin the value with | to keep its lines", name)
	}
}

// hashInText matches a # that YAML takes for a comment, but that is not written as one: "Wave #3" or "Wave # 3".
var hashInText = regexp.MustCompile(`^\s+#(?:[^\s#]|\s?\d)`)

// checkForHash notes text of a log that YAML cuts short at a #.
func (d *decoder) checkForHash(n, key *yaml.Node) {
	for _, item := range n.Content {
		d.checkForHash(item, key)
	}
	if n.Kind != yaml.ScalarNode || n.Style != 0 || n.Line < 1 || n.Line > len(d.lines) {
		return
	}
	rest, isOneLine := strings.CutPrefix(d.from(n), n.Value)
	if n.Value == "" {
		_, rest, _ = strings.Cut(d.from(key), ":")
	}
	if isOneLine && hashInText.MatchString(rest) {
		d.problems.Addf(d.at(n), "YAML takes the # in %s for the start of a comment; put the text in quotes", key.Value)
	}
}

// from returns the rest of the line on which a node starts.
func (d *decoder) from(n *yaml.Node) string {
	line := d.lines[n.Line-1]
	for range n.Column - 1 {
		_, size := utf8.DecodeRuneInString(line)
		line = line[size:]
	}
	return line
}

// foldsIntoComment reports whether a comment in the value is on no one line of the file, and so has taken in the next.
func (d *decoder) foldsIntoComment(n *yaml.Node) bool {
	unescaped := strings.NewReplacer("'", "", `"`, "", `\`, "") // the file may write these otherwise than the value has them
	for _, found := range sqlComment.FindAllString(n.Value, -1) {
		holds := func(line string) bool {
			return strings.Contains(unescaped.Replace(line), strings.TrimSpace(unescaped.Replace(found)))
		}
		if strings.HasPrefix(found, "--") && !slices.ContainsFunc(d.lines[n.Line-1:], holds) {
			return true
		}
	}
	return false
}
