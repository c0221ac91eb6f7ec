package report

import (
	"fmt"
	"slices"

	"tracecheck/internal/term"
	"tracecheck/rules"
)

// citation is a line that a failure is shown by. Its site can say what the line does not, such as an ensure's reason.
type citation struct {
	line       int
	site, text string // either may be ""
}

// citations returns a result's evidence and then its further sites, and how many sites are left out.
func (x *Index) citations(r rules.Result) (all []citation, more int) {
	sites := slices.Clone(r.Sites)
	for _, e := range r.Evidence {
		c := citation{line: e.Line, text: x.Quote(e)}
		if i := slices.IndexFunc(sites, func(s rules.Group) bool { return s.FirstLine == e.Line }); i >= 0 {
			c.site, sites = x.countedSite(r, sites[i]), slices.Delete(sites, i, i+1)
		}
		all = append(all, c)
	}
	for ; len(sites) > 0 && len(all) < shownSites; sites = sites[1:] {
		all = append(all, citation{line: sites[0].FirstLine, site: x.countedSite(r, sites[0])})
	}
	return all, len(sites)
}

func (x *Index) countedSite(r rules.Result, site rules.Group) string {
	return fmt.Sprintf("%d× %s", site.Count, term.Clip(safe(x.SiteName(r.Rule, site.Name)), 2*lineWidth))
}

// lines gives the line's text, and then its site.
func (c citation) lines() []string {
	return slices.DeleteFunc([]string{c.text, c.site}, func(s string) bool { return s == "" })
}

// knownNotes counts, for each rule, the sites that the baseline lists.
func (x *Index) knownNotes() (notes []string) {
	for _, rule := range x.Rules {
		names, lines := map[string]bool{}, 0
		for _, r := range x.byRule[rule.ID] {
			for _, site := range r.KnownSites {
				names[site.Name], lines = true, lines+site.Count
			}
		}
		if len(names) > 0 {
			notes = append(notes, x.Name(rule.ID)+": "+x.Lang.Sprintf("%d sites are known from the baseline (%s)", len(names), x.Lang.Lines(lines)))
		}
	}
	return notes
}
