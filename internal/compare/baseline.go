package compare

import (
	_ "embed"
	"regexp"
	"slices"
	"strings"

	"tracecheck/internal/judge"
	"tracecheck/internal/kind"
	"tracecheck/internal/mask"
	"tracecheck/internal/pack"
	"tracecheck/internal/term"
)

//go:embed baseline.yaml
var baselinePack string

const (
	errorRule   = "baseline/no-new-errors"
	warningRule = "baseline/no-new-warnings"
	crashRule   = "engine/no-crash"
	testRule    = "engine/tests-pass"
)

// Baseline is the errors, warnings and sites of the engine pack that a project already has.
type Baseline struct {
	entries []entry
	heading string // the comment at the top of its file
}

// entry is one known fault.
type entry struct {
	fault
	reason, comment string
}

// fault is a kind of line under one of the baseline's two rules, or a site under one of the engine pack's.
type fault struct{ rule, text string }

// UseBaseline adds a baseline's rules to some settings, and makes the faults in its file known.
func UseBaseline(s *judge.Settings, path string) error {
	b, err := ReadBaseline(path, false)
	if err != nil {
		return err
	}
	known := b.matcher()
	return addRules(s, func(f fault, _ string) bool {
		return known(f) || f.rule == warningRule && known(fault{errorRule, f.text})
	})
}

// addRules adds the baseline's pack. isKnown is asked about each fault that a baseline may list, which a crash is not.
func addRules(s *judge.Settings, isKnown func(f fault, site string) bool) error {
	p, err := pack.Parse("--baseline", []byte(strings.Replace(baselinePack, "FILLER", kind.Filler, 1)))
	if err != nil {
		return err
	}
	var kinds kind.Cache
	s.Extra = append(s.Extra, p)
	s.Site = func(rule, site string) (string, bool) {
		text, listable := siteKind(&kinds, rule, site)
		return text, listable && isKnown(fault{rule, text}, site)
	}
	return nil
}

// siteKind gives the text under which a baseline lists a site, or else the site as it is, and false.
func siteKind(kinds *kind.Cache, rule, site string) (text string, listable bool) {
	switch parts := strings.SplitN(site, "\x1f", 2+kind.ScriptLines); {
	case (rule == errorRule || rule == warningRule) && len(parts) == 2+kind.ScriptLines:
		category, below, message := parts[0], parts[1:len(parts)-1], parts[len(parts)-1]
		return withCategory(category, kind.At(kinds.Of(message), kind.Place(below))), true
	case rule == crashRule || !strings.HasPrefix(rule, "engine/"):
		return site, false
	case rule == testRule: // the numbers in a test's name tell tests apart
		return mask.Mask(term.Safe(strings.TrimSpace(site))), true
	}
	return kinds.OfSite(site), true
}

func withCategory(category, text string) string {
	if category == "" {
		return text
	}
	return category + ": " + text
}

// anyName is what the name in an entry may be in another person's log: a word or two.
const anyName = `(?:` + kind.Name + `|[\pL\pN_.#-]+(?: [\pL\pN#]+)?)`

func (b *Baseline) matcher() func(fault) bool {
	exact, named := map[fault]bool{}, map[string][]*regexp.Regexp{}
	for _, e := range b.entries {
		exact[e.fault] = true
		if strings.Contains(e.text, kind.Name) {
			named[e.rule] = append(named[e.rule], regexp.MustCompile("^"+strings.ReplaceAll(regexp.QuoteMeta(e.text), kind.Name, anyName)+"$"))
		}
	}
	return func(f fault) bool {
		return exact[f] || slices.ContainsFunc(named[f.rule], func(pattern *regexp.Regexp) bool { return pattern.MatchString(f.text) })
	}
}
