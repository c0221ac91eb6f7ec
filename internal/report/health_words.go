package report

import (
	"regexp"
	"strings"
	"sync"

	"tracecheck/internal/lang"
)

// Facts about a process, and the sites and steps of the engine and net packs, are English in a report's data, so that
// baselines and JSON are the same in every language. This file words them for the reader.

// phrase is a text of our own, with a %s for each part that comes from the log.
type phrase struct {
	english string
	pattern func() *regexp.Regexp
}

func newPhrase(english string) phrase {
	return phrase{english, sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile("(?s)^" + strings.ReplaceAll(regexp.QuoteMeta(english), "%s", "(.*)") + "$")
	})}
}

var (
	factPhrases = []phrase{
		newPhrase("The log shows no end of the process."),
		newPhrase("The log shows no end of the process but a forced exit with status %s."),
		newPhrase("The log shows no end of the play."),
		newPhrase("The log shows no end of the test %s."),
		newPhrase("The log shows no end of the run of tests: %s of %s finished."),
		newPhrase("The process stopped: %s"),
		newPhrase("The crash report is broken."),
		newPhrase("The crash report is of an ensure: %s"),
		newPhrase("The ensure says: %s"),
		newPhrase("A world came up: %s"),
	}
	sitePhrases = map[string][]phrase{
		"engine": {newPhrase("The run of tests failed")},
		"net": {
			newPhrase("%s: no answer"), newPhrase("%s: timed out"), newPhrase("timed out"), newPhrase("%s: invalid version"),
			newPhrase("a client: %s"),
		},
	}
	stepPhrases = []phrase{
		newPhrase("browse %s"), newPhrase("hello"), newPhrase("welcome"), newPhrase("welcome %s"), newPhrase("give up %s"),
		newPhrase("travel failure %s"), newPhrase("travel %s"),
		newPhrase("accept %s"), newPhrase("login"), newPhrase("join"), newPhrase("refuse invalid version"), newPhrase("refuse %s"),
		newPhrase("close %s"), newPhrase("why %s"), newPhrase("timeout"), newPhrase("failure %s"),
	}
)

// reword puts a text into a language by each of the phrases that it fits, in turn. Any other text stays as it is.
func reword(l lang.Lang, text string, phrases []phrase) string {
	for _, p := range phrases {
		if match := p.pattern().FindStringSubmatch(text); match != nil {
			var parts []any
			for _, part := range match[1:] {
				parts = append(parts, part)
			}
			text = l.Sprintf(p.english, parts...)
		}
	}
	return text
}

// EvidenceText words a line that tracecheck added to the log, and leaves the log's own as they are.
func (x *Index) EvidenceText(text string) string { return reword(x.Lang, text, factPhrases) }

// SiteName words a site of a rule.
func (x *Index) SiteName(rule, site string) string {
	pack, _, _ := strings.Cut(rule, "/")
	return reword(x.Lang, site, sitePhrases[pack])
}
