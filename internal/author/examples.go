package author

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"tracecheck/grammar"
	"tracecheck/ingest"
	"tracecheck/internal/judge"
	"tracecheck/internal/mask"
	"tracecheck/internal/pack"
	"tracecheck/internal/signals"
	"tracecheck/rules"
)

const (
	playBegins = "LogPlayLevel: Creating play world package: /Game/UEDPIE_0_Map"
	// maxSample is how many of a signal's lines examples are made from, and maxVaried how many of a line's numbers are changed.
	maxSample, maxVaried = 6, 12
)

// AddExamples gives each rule of the one-liners' pack a passing and a failing example, where it can. It
// tries a few of the logs' lines, as they are and with a number changed, and keeps the first that fit.
func AddExamples(ctx context.Context, p *pack.Pack, logs []ingest.Log) error {
	plan, err := judge.Prepare(ctx, judge.Settings{}, p)
	if err != nil {
		return err
	}
	samples, err := sampleLines(ctx, plan, p, logs)
	if err != nil {
		return err
	}
	var tried []ingest.Log
	var owners []*pack.Rule
	for i := range p.Rules {
		for _, text := range candidates(p, &p.Rules[i], samples[p.Rules[i].Of.Text]) {
			tried, owners = append(tried, judge.TextLog(text, judge.ExampleLog(text))), append(owners, &p.Rules[i])
		}
	}
	report, err := plan.Report(ctx, judge.Inputs(tried))
	if err != nil {
		return err
	}
	for _, r := range report.Results {
		rule := owners[r.LogID-1]
		examples := map[rules.Verdict]*[]pack.Scalar{rules.Pass: &rule.Examples.Pass, rules.Fail: &rule.Examples.Fail}[r.Verdict]
		if r.Rule == p.RuleID(rule) && examples != nil && *examples == nil && report.Logs[r.LogID-1].Unreadable == 0 {
			*examples = []pack.Scalar{{Text: tried[r.LogID-1].Name}}
		}
	}
	return nil
}

// sampleLines gives, by signal, its first few lines and the first that break its rule, with personal details masked.
func sampleLines(ctx context.Context, plan *judge.Plan, p *pack.Pack, logs []ingest.Log) (map[string][]string, error) {
	report, err := plan.Report(ctx, judge.Inputs(logs))
	if err != nil {
		return nil, err
	}
	samples, matcher := map[string][]string{}, signals.NewMatcher(signals.Of(p))
	for i, log := range logs {
		bad := map[int]bool{}
		for _, r := range report.Results {
			if r.LogID == i+1 && len(r.Lines) > 0 {
				bad[r.Lines[0]] = true
			}
		}
		_, err := log.Scan(ctx, "", func(e *ingest.Entry) error {
			hits, _ := matcher.Match(e)
			for _, hit := range hits {
				name := hit.Signal.Name
				if n := len(samples[name]); hit.Outcome == signals.Read && (n < maxSample || bad[e.Line] && n < 2*maxSample) {
					words := slices.DeleteFunc([]string{e.Category, e.Verbosity, mask.Mask(e.Message)}, func(word string) bool { return word == "" })
					samples[name] = append(samples[name], strings.Clone(strings.Join(words, ": ")))
				}
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	return samples, nil
}

// candidates lists short logs that may pass or fail a rule, the plainest first.
func candidates(p *pack.Pack, r *pack.Rule, lines []string) (logs []string) {
	for _, text := range p.Signals.Get(r.Of.Text).Contains {
		lines = append(lines, text.Text)
	}
	singles := slices.Clone(lines)
	for _, line := range lines[:min(len(lines), 1)] {
		var parser grammar.Parser
		prefix := grammar.ReadPrefix(line)
		for position := range min(len(parser.Parse(prefix.Category, prefix.Message).Fields), maxVaried) {
			for _, value := range []float64{0, 99999, -99999} {
				if changed, ok := withValue(line, position+1, value); ok {
					singles = append(singles, changed)
				}
			}
		}
	}
	logs = slices.Clone(singles)
	for _, line := range singles {
		logs = append(logs, cmp.Or(lines...)+"\n"+line)
	}
	for n := 3; n <= len(lines); n++ {
		logs = append(logs, strings.Join(lines[:n], "\n"))
	}
	if r.TestedWhen == nil && (r.Overall == nil || !r.Overall.InEach.Given()) {
		return logs
	}
	for i := range logs {
		logs[i] = playBegins + "\n" + logs[i]
	}
	return append(logs, playBegins)
}
