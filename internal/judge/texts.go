package judge

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"tracecheck/internal/compile"
	"tracecheck/internal/lang"
	"tracecheck/internal/pack"
	"tracecheck/rules"
)

// word fills in a result whose verdict is decided. One that its findings do not explain shows only the reason.
func (r *Run) word(o *outcome) {
	if i := slices.IndexFunc(o.obstacles, func(b obstacle) bool { return b.kind >= unproven }); i >= 0 {
		r.hidFailure[o.part.File] = r.hidFailure[o.part.File] || o.Bad > 0 && !o.rule.Spec.IsWarning()
		*o.Result = rules.Result{Log: o.Log, LogID: o.LogID, Session: o.Session, Part: o.Part, Rule: o.Rule, Verdict: o.Verdict, Lines: []int{}, Hint: o.obstacles[i].why}
		return
	}
	t, deciding := o.tally(), compile.OK
	if o.Bad > 0 {
		deciding = compile.Bad
	} else if o.isInDoubt() {
		deciding = compile.Doubt
	}
	if o.Verdict != rules.Pass {
		o.Marks, o.Conditions = nil, nil
	}
	worst := t.worst[deciding]
	o.KnownSites, o.line = groups(t.known), worst.line
	o.Lines, o.Worst, o.Limit, o.Margin = t.lines[compile.Bad].first(maxBadLines), finite(worst.value), finite(worst.bound), finite(worst.margin)
	for why := range t.hints {
		hint, _ := o.rule.Reasons[why].(compile.Hint) // another kind of reason names no check
		o.failed = with(o.failed, checkInLog{hint.Check, o.LogID}, true)
	}
	o.Hint, o.HintIsCause = r.hint(o, t), o.Bad > 0 && len(o.Pack.Signals) > 0
	if o.Verdict == rules.Pass && o.Doubts > 0 {
		o.Notes = append(o.Notes, r.lang.Sprintf("It passes with doubts about %s, the first on line %d.",
			r.lang.Lines(o.Doubts), t.only(compile.Doubt).first(1)[0]))
	}
	if o.Verdict != rules.Untested && r.loaded.AssumedTime[o.Pack][o.part] {
		o.Notes = append(o.Notes, r.lang.Sprintf("The lines have no usable timestamps, so time was assumed from how often they are printed."))
	}
	r.addEvidence(o, t)
}

// hint words the excuses of an outcome, and returns what to do about it.
func (r *Run) hint(o *outcome, t *tally) string {
	excused, isFirst := t.only(compile.Excused), o.Excuses == nil
	o.Excused = excused.count()
	for _, why := range slices.Sorted(maps.Keys(t.excused)) {
		rest := excused.without(t.excused[why])
		if lines := excused.without(rest); len(lines) > 0 && isFirst {
			o.Excuses = append(o.Excuses, rules.Group{Name: r.fill(o, o.rule.Reasons[why]), Count: lines.count(), FirstLine: lines.first(1)[0]})
		}
		if excused = rest; o.rule.Noted[why] && isFirst {
			o.Notes = append(o.Notes, r.lang.Sprintf("From line %d on, %s.", t.excused[why].first(1)[0], r.fill(o, o.rule.Reasons[why])))
		}
	}
	switch {
	case o.isInDoubt():
		return cmp.Or(r.reasons(o, t.doubtAdvice), r.lang.Sprintf("Too few lines break the rule to tell a fault from chance. Play more."))
	case o.verdict() == rules.Untested:
		return r.howToTest(o)
	}
	return r.reasons(o, t.hints)
}

// reasons words some of a rule's reasons, each once. A hint follows the names of the checks that gave it.
func (r *Run) reasons(o *outcome, whys map[int]bool) string {
	var texts []string
	checks := map[string][]string{}
	for _, why := range slices.Sorted(maps.Keys(whys)) {
		text := r.fill(o, o.rule.Reasons[why])
		if !slices.Contains(texts, text) {
			texts = append(texts, text)
		}
		if hint, _ := o.rule.Reasons[why].(compile.Hint); hint.Check != "" {
			checks[text] = append(checks[text], hint.Check)
		}
	}
	for i, text := range texts {
		if names := checks[text]; names != nil {
			texts[i] = strings.TrimSpace("(" + strings.Join(names, ", ") + ") " + text)
		}
	}
	return strings.Join(slices.DeleteFunc(texts, func(text string) bool { return text == "" }), " ")
}

func (r *Run) addEvidence(o *outcome, t *tally) {
	o.Sites = groups(t.sites)
	r.describeSites(o)
	if o.Sites != nil {
		o.Lines = o.Lines[:0]
		for _, site := range o.Sites {
			o.Lines = append(o.Lines, site.FirstLine)
		}
	}
	shown := o.Lines
	if o.isInDoubt() {
		shown = t.only(compile.Doubt).first(maxEvidence)
	} else if o.Bad == 0 {
		return
	}
	quoted := []int{o.line}
	for _, line := range shown {
		if len(quoted) < maxEvidence && line != quoted[0] {
			quoted = append(quoted, line)
		}
	}
	for _, line := range quoted {
		o.Evidence = append(o.Evidence, rules.Evidence{Line: line, Text: r.quote(o, line)})
	}
	if o.Bad > 0 {
		o.Story = r.story(o, o.line)
	}
}

// fact returns one of compile.NoteFacts. A tuning variable is known only if the log shows it.
func (o *outcome) fact(name string) (float64, bool) {
	switch name {
	case "judged":
		return float64(o.Judged), true
	case "bad":
		return float64(o.Bad), true
	case "doubts":
		return float64(o.Doubts), true
	case "excused":
		return float64(o.Excused), true
	case "covered":
		return float64(o.covered.lines), true
	case "span":
		return o.covered.span, true
	case "fps":
		fps := math.Round(o.part.FPS())
		return fps, fps > 0
	}
	if name == "worst" && o.Worst != nil {
		return *o.Worst, true
	}
	if _, isTuning := o.Pack.TuningDefault(name); isTuning {
		return pack.ParseQuantity(o.shownValue(name))
	}
	return 0, false
}

// fill words a text of a rule for one result.
func (r *Run) fill(o *outcome, text lang.Worded) string {
	return replacePlaceholders(text.In(r.lang), func(placeholder string) string {
		name := placeholder[1 : len(placeholder)-1]
		if value, isTuning := o.Pack.TuningDefault(name); isTuning {
			return cmp.Or(o.shownValue(name), value)
		}
		if x, ok := o.fact(name); ok {
			return strconv.FormatFloat(x, 'f', -1, 64)
		}
		return paramOrUnknown(o.Pack, name)
	})
}

// replacePlaceholders returns most texts as they are, so that all their results share one copy.
func replacePlaceholders(text string, valueOf func(placeholder string) string) string {
	if !strings.Contains(text, "{") {
		return text
	}
	return compile.Placeholder.ReplaceAllStringFunc(text, valueOf)
}

// shownValue is the value that the log last gave a console variable before the deciding line, or "".
func (o *outcome) shownValue(name string) string {
	return o.part.File.ValueAt(name, max(o.line, o.part.FirstLine))
}

func paramOrUnknown(p *pack.Pack, name string) string {
	if value, err := p.ParamText(name); err == nil && strings.HasPrefix(name, "$") {
		return value
	}
	return "?"
}

// Word gives a text of a pack, such as an excuse or a title, where there is no result to take figures from.
func Word(p *pack.Pack, text lang.Worded, l lang.Lang) string {
	return replacePlaceholders(text.In(l), func(placeholder string) string {
		return paramOrUnknown(p, placeholder[1:len(placeholder)-1])
	})
}

func (r *Run) toTest(p *pack.Pack, rule *pack.Rule) string {
	if rule.ToTest.Given() {
		return Word(p, rule.ToTest, r.lang)
	}
	return r.lang.Sprintf("play so that the game prints the lines that this rule reads")
}

func (r *Run) howToTest(o *outcome) string {
	l, hint := r.lang, r.toTest(o.Pack, o.rule.Spec)
	switch {
	case o.covered.lines > 0 && o.covered.span < o.needsSpan():
		return hint + l.Sprintf(" (saw %g s, needs %g s)", o.covered.span, o.needsSpan())
	case o.Judged == 0 && len(o.Excuses) > 0:
		return hint + l.Sprintf(" (%s not judged: %s)", l.Lines(o.Excuses[0].Count), o.Excuses[0].Name)
	}
	return hint
}
