package source

import (
	"context"
	"slices"

	"tracecheck/rules"
)

// Failure is what is wrong with a line.
type Failure struct {
	Verdict rules.Verdict // Fail or Warn; Untested for an unreadable line
	What    string        // the rule's name, or why the line is unreadable
}

type failures struct {
	Failure
	lines []int32 // in order
}

// failures has the gravest first.
func (c *Catalog) failures(ctx context.Context, log *Log) (all []failures, err error) {
	for _, verdict := range []rules.Verdict{rules.Fail, rules.Warn} {
		for _, rule := range c.Rules {
			lines, err := c.badLines(ctx, log, rule.ID, verdict)
			if err != nil {
				return nil, err
			} else if len(lines) > 0 {
				all = append(all, failures{Failure{verdict, c.Name(rule.ID)}, lines})
			}
		}
	}
	for _, u := range c.Unreadable {
		if u.LogID == log.ID {
			all = append(all, failures{Failure{rules.Untested, u.Signal + " " + u.Reason}, []int32{int32(u.Line)}})
		}
	}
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
func (l *Lines) Failures(line int) (found []Failure) {
	for _, f := range l.failures {
		if _, ok := slices.BinarySearch(f.lines, int32(line)); ok {
			found = append(found, f.Failure)
		}
	}
	return found
}

// NextFailure returns the nearest line after a line, or before it, that has a failure and passes a filter; or 0.
func (l *Lines) NextFailure(line int, backward bool, filter Filter) (next int) {
	passes, step := l.passing(filter), 1
	if backward {
		step = -1
	}
	for _, f := range l.failures {
		i, exact := slices.BinarySearch(f.lines, int32(line))
		if backward || exact {
			i += step
		}
		for ; i >= 0 && i < len(f.lines) && (next == 0 || int(f.lines[i])*step < next*step); i += step {
			if at := int(f.lines[i]); at >= 1 && at <= l.Count() && passes[l.kindOf[at-1]] {
				next = at
			}
		}
	}
	return next
}
