package report

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"tracecheck/internal/term"
	"tracecheck/rules"
)

// turn ranks the faults of one rule among those of several, so that each rule shows one before any shows a second.
type turn struct{ rule, of int }

func (t turn) fault(n int) rank {
	if n == 0 {
		return firstFaults.plus(t.rule)
	}
	return faults.plus(n*t.of + t.rule)
}

// detail ranks a line below the nth fault.
func (t turn) detail(n, line int) rank {
	if line == 0 {
		return firstDetails.plus(n*t.of + t.rule)
	}
	return moreDetails.plus(line)
}

// turns gives failures their turn before warnings and doubts.
func (x *Index) turns() map[string]turn {
	listed, turns := slices.DeleteFunc(x.Listed(), func(rule rules.Rule) bool { return !x.HasLines(rule) }), map[string]turn{}
	for i, rule := range listed {
		turns[rule.ID] = turn{i, len(listed)}
	}
	return turns
}

func (x *Index) failureBlocks() (blocks []block) {
	turns := x.turns()
	for _, rule := range x.Rules {
		if t, hasLines := turns[rule.ID]; hasLines {
			blocks = append(blocks, x.failureBlock(rule, t))
			blocks[len(blocks)-1].joins = len(blocks) > 1
		}
	}
	return blocks
}

// failureBlock lists a rule's sites, or else the lines of the latest session that breaks it or leaves it in doubt.
func (x *Index) failureBlock(rule rules.Rule, t turn) block {
	breaches, _ := x.breaches(rule, 1)
	latest, where := breaches[0], ""
	if wantsLines(latest.Result) {
		where = x.Figures(latest.Result)
	} else if len(latest.Evidence) > 0 {
		where = finding{log: latest.Log, line: latest.Evidence[0].Line}.where()
	}
	b := block{heading: term.Coloured(rule.Verdict) + " " + term.Join(" · ", term.Bold(safe(x.Name(rule.ID))), safe(where), safe(Title(rule))), indent: "  "}
	switch {
	case wantsLines(latest.Result):
		for i, f := range latest.findings {
			b.rows = append(b.rows, row{rank: t.fault(i), cells: []string{safe(placeNames(f.source)), term.Clip(f.text, lineWidth)}, faults: 1})
		}
	case latest.hasSites():
		for i, f := range latest.findings {
			x.addSite(&b, f, t, i)
		}
	default:
		x.addLines(&b, latest, t)
	}
	if len(latest.Story) > 1 {
		b.add(moreDetails.plus(t.rule), term.Faint(x.Lang.Sprintf("The connection:")))
		for _, step := range x.StoryLines(latest.Result) {
			b.add(moreDetails.plus(t.rule), "  "+term.Clip(safe(step), lineWidth))
		}
	}
	for i, sentence := range latest.advice {
		r := hints
		if !latest.hasSites() && rule.Verdict == rules.Fail && i == 0 { // a site explains itself, and a measured line does not
			r = nextSteps
		}
		b.add(r.plus(i*t.of+t.rule), safe(sentence))
	}
	if results := x.Deciding(rule); len(results) > 1 {
		b.add(ifAllFits, term.Faint(x.Lang.Sprintf("Also in ")+safe(x.alsoIn(results[:len(results)-1]))))
	}
	return b
}

var sourceFolder = regexp.MustCompile(`\[File:[^\]]*[\\/]`)

// addSite adds the nth site of a rule. cells come before its place.
func (x *Index) addSite(b *block, f finding, t turn, n int, cells ...string) {
	if term.Width(f.text) > cutWidth { // an ensure's message follows the path of its source file
		f.text = sourceFolder.ReplaceAllString(f.text, "[File:")
	}
	times := ""
	if f.count > 0 {
		times = fmt.Sprintf("%d×", f.count)
	}
	site := row{rank: t.fault(n), cells: append(cells, term.Faint(x.linePlace(f)), times, safe(f.text)), faults: 1}
	if f.test != nil {
		site.name = safe(f.test.Path)
	}
	b.rows = append(b.rows, site)
	for i, detail := range x.details(f) {
		b.add(t.detail(n, i), "  "+term.Clip(safe(detail), lineWidth))
	}
}

// addLines names a statement once, below the last of its lines in a row.
func (x *Index) addLines(b *block, latest breach, t turn) {
	shown := latest.findings[:min(len(latest.findings), shownLines)]
	if len(shown) == 0 {
		b.add(t.fault(0), safe(x.Figures(latest.Result)))
	}
	for i, f := range shown {
		r := t.fault(0)
		if i > 0 {
			r = moreDetails.plus(i)
		}
		b.add(r, term.Faint(fmt.Sprint(f.line)), term.Clip(f.text, lineWidth))
		if f.source != nil && (i+1 == len(shown) || !slices.Equal(f.source, shown[i+1].source)) {
			if slices.Equal(f.source, shown[0].source) {
				r = t.detail(0, 0)
			}
			b.add(r, "", safe(x.statement(f.source)))
		}
	}
	if count := cmp.Or(latest.Bad, latest.Doubts); count > shownLines && len(shown) > 0 {
		b.add(moreDetails.plus(shownLines), "", term.Faint(x.More(count-len(shown))))
	}
}

// linePlace says 12, or Game.log:12 if there are several logs.
func (x *Index) linePlace(f finding) string {
	if len(x.Logs) == 1 {
		return fmt.Sprint(f.line)
	}
	return safe(f.where())
}

func (x *Index) alsoIn(results []rules.Result) string {
	var places []string
	for _, r := range results[max(0, len(results)-6):] {
		place := x.shortPlace(r.Log, PartOf(r))
		if len(r.Evidence) > 0 {
			place += " (" + term.Join(", ", x.Lang.Sprintf("line %d", r.Evidence[0].Line), safe(Worst(r))) + ")"
		}
		places = append(places, place)
	}
	if more := len(results) - len(places); more > 0 {
		places = append(places, x.Lang.Sprintf("and %d earlier", more))
	}
	return strings.Join(places, ", ")
}

// unjudgedBlocks show the crashes and the failed tests that no rule does.
func (x *Index) unjudgedBlocks(crashes, tests []finding) []block {
	t := turn{0, max(1, len(x.turns()))}
	crashBlock, testBlock := block{}, block{heading: term.Bold(x.Lang.Sprintf("Failed tests")), indent: "  "}
	for n, f := range crashes {
		what, details := x.Lang.Sprintf("the process stopped"), x.details(f)
		if f.crash.Type != "" {
			what, details = details[len(details)-1], details[:len(details)-1]
		}
		if f.count > 1 {
			what = fmt.Sprintf("%d× %s", f.count, what)
		}
		heading := term.Join(" · ", term.Bold(x.Lang.Sprintf("crash")), safe(f.where()), safe(what))
		crashBlock.rows = append(crashBlock.rows, row{rank: t.fault(n), cells: []string{heading}, faults: 1}, line(t.fault(n), "  "+term.Clip(f.text, lineWidth)))
		for i, detail := range details {
			r := t.detail(n, i)
			if i == 0 { // one crash's message is much like another's
				r = t.fault(n)
			}
			crashBlock.add(r, "    "+term.Clip(safe(detail), lineWidth))
		}
	}
	if slices.ContainsFunc(crashes, x.escapedThePacks) {
		crashBlock.add(hints, "  "+x.Lang.Sprintf("These packs do not judge a crash; add --rules engine to fail on one."))
	}
	for n, f := range tests {
		x.addSite(&testBlock, f, t, n)
	}
	return []block{crashBlock, testBlock}
}
