package pack

import (
	"strings"

	"tracecheck/internal/lang"
	"tracecheck/internal/yamlmap"
)

// plays is the table whose rows show that a session is a play: one in the editor, or a packaged game's that brought up a world.
const plays = PlaysTable

func addMust(p *Pack, id, text string, at yamlmap.Pos) error {
	rule := Rule{Title: TextOf(lang.Messagef("Each play prints %q", asTitle(text)))}
	rule.AtLeastOnce, rule.Hint = Scalar{Text: "true", At: at}, TextOf(lang.Messagef("No line of this play has the text."))
	return addText(p, rule, "must", id, text, at)
}

func addNever(p *Pack, id, text string, at yamlmap.Pos) error {
	rule := Rule{Title: TextOf(lang.Messagef("No line has %q", asTitle(text)))}
	rule.Never = Scalar{Text: "true", At: at}
	return addText(p, rule, "never", id, text, at)
}

// maxWords is how many words of its text a rule is named after.
const maxWords = 4

// addText adds a rule about the lines that hold a text. Any play tests it.
func addText(p *Pack, rule Rule, kind, id, text string, at yamlmap.Pos) error {
	words := strings.Fields(text)
	if len(words) == 0 || strings.ContainsAny(text, "\r\n") {
		return lang.Errorf(`write some text of one line, as in "Match started"`)
	}
	rule.At, rule.Of = at, Scalar{Text: kind + "_" + id, At: at}
	rule.ID = Scalar{Text: ruleID(p, kind+" "+strings.Join(words[:min(len(words), maxWords)], " "), id), At: at}
	rule.TestedWhen = &Coverage{At: at, Selection: Selection{Of: Scalar{Text: plays, At: at}}}
	rule.ToTest = TextOf(lang.Messagef("give the log of a play: one in the editor, or a packaged game's that loaded a map"))
	p.Signals = append(p.Signals, NamedSignal{Key: rule.Of, Value: Signal{At: at, Contains: []Scalar{{Text: text, At: at}}}})
	p.Rules = append(p.Rules, rule)
	return nil
}
