package source

import (
	"context"
	"slices"

	"tracecheck/internal/report"
	"tracecheck/rules"
)

// Failure is what is wrong with a line.
type Failure struct {
	Verdict rules.Verdict // Fail or Warn; Untested for a doubt or an unreadable line
	What    string        // the rule's name, or why the line is unreadable
	Doubt   bool
}

type failures struct {
	Failure
	lines []int32 // in order
}

// failures has the gravest first.
func (c *Catalog) failures(ctx context.Context, log *Log) (all []failures, err error) {
	if known, ok := c.failed[log.ID]; ok {
		return known, nil
	}
	for _, verdict := range []rules.Verdict{rules.Fail, rules.Warn} {
		for _, rule := range c.Rules {
			lines, err := c.badLines(ctx, log, rule.ID, verdict)
			if err != nil {
				return nil, err
			} else if len(lines) > 0 {
				all = append(all, failures{Failure{Verdict: verdict, What: c.Name(rule.ID)}, lines})
			}
		}
	}
	for _, crash := range log.Crashes { // which `check` shows whatever the packs
		if line := int32(crash.Line); !slices.ContainsFunc(all, func(f failures) bool { return slices.Contains(f.lines, line) }) {
			all = append(all, failures{Failure{Verdict: rules.Warn, What: c.Lang.Sprintf("crash")}, []int32{line}})
		}
	}
	for _, r := range c.Results {
		if r.LogID == log.ID && r.InDoubt() {
			for _, e := range r.Evidence {
				all = append(all, failures{Failure{rules.Untested, c.Name(r.Rule), true}, []int32{int32(e.Line)}})
			}
		}
	}
	for _, u := range c.Unreadable {
		if u.LogID == log.ID {
			all = append(all, failures{Failure{Verdict: rules.Untested, What: report.WhyUnreadable(u)}, []int32{int32(u.Line)}})
		}
	}
	c.failed[log.ID] = all
	return all, nil
}

func (c *Catalog) badLines(ctx context.Context, log *Log, rule string, verdict rules.Verdict) (lines []int32, err error) {
	for _, r := range c.Results {
		if r.LogID != log.ID || r.Rule != rule || r.Verdict != verdict {
			continue
		} else if len(r.Lines) < r.Bad { // the report lists only some
			return c.run.BadLines(ctx, rule, log.ID)
		}
		for _, line := range r.Lines {
			lines = append(lines, int32(line))
		}
	}
	slices.Sort(lines)
	return lines, nil
}

// Failures returns what is wrong with a line, the gravest first.
func (l *Lines) Failures(n int) (found []Failure) {
	at := l.origin(n)
	for _, f := range l.files[at.file].failures {
		if _, ok := slices.BinarySearch(f.lines, at.line); ok {
			found = append(found, f.Failure)
		}
	}
	return found
}
