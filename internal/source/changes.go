package source

import (
	"context"
	"crypto/sha256"
	"path/filepath"
	"slices"
	"strings"

	"tracecheck/internal/cpp"
	"tracecheck/internal/lang"
	"tracecheck/rules"
)

// Changes is how the source differs from a commit. Versions are compared by their tokens, so that comments, spacing,
// line ends, encodings and the names of files change nothing.
type Changes struct {
	Project *Project
	Roots   []string // the names of the folders that were compared
	// Files are those whose code changed, and Newest the one that was saved last.
	Files  []*File
	Newest *File
	// Statements are the new and the edited ones.
	Statements []*Statement
	Functions  []Function
	// Elsewhere are the files that changed outside any function, or that are gone.
	Elsewhere []string
	// Unread has an error for each changed file that cannot be read or lexed.
	Unread []error

	// blocks are the statements of each changed branch or lambda, inner ones first. A line from elsewhere in its function does not show that it ran.
	blocks  [][]*Statement
	undated bool // the files' dates are not those of their last edits
	// loose has the string literals outside statements, and open the categories in which a bare "%s" could print one.
	loose   *matcher
	open    map[string]bool
	watched *matcher // the statements that tell of a change
	removed *matcher // those that only the commit has
}

// Function is a new or changed function.
type Function struct {
	Place      rules.Place
	Statements []*Statement
}

// IsAsked reports whether a play can be expected to print a statement.
func (s *Statement) IsAsked() bool { return !s.Optional && !s.IsError() && s.IsTelling() }

// None reports whether no C++ changed.
func (c *Changes) None() bool { return len(c.Files)+len(c.Elsewhere)+len(c.Unread) == 0 }

func findChanges(ctx context.Context, roots []string, ref string) (*Changes, error) {
	var revised []revision
	compared, anyKnown := map[string]bool{}, false
	for _, root := range roots {
		found, known, err := revisions(ctx, root, ref)
		if err != nil {
			return nil, err
		}
		for _, r := range found {
			inByproduct := nearest(filepath.Dir(r.path), func(dir string) bool { return len(dir) > len(root) && isByproduct(dir) }) != ""
			if !inByproduct && !compared[pathKey(r.path)] {
				compared[pathKey(r.path)], revised = true, append(revised, r)
			}
		}
		anyKnown = anyKnown || known
	}
	c := &Changes{Project: load(listFiles(roots), compared)}
	if len(c.Project.Files) == 0 {
		return nil, noSource()
	} else if !anyKnown {
		return nil, lang.Errorf("git ignores %s, so it cannot say what changed there; name the tracked source with --source", roots[0])
	}
	for _, root := range roots {
		c.Roots = append(c.Roots, filepath.Base(root))
	}
	c.gatherLoose()
	c.compare(c.versions(revised, baseOf(roots[0])))
	return c, nil
}

func (c *Changes) gatherLoose() {
	var loose []*Statement
	c.open = map[string]bool{}
	for _, f := range c.Project.Files {
		for i := range f.Loose {
			loose = append(loose, &Statement{Statement: &f.Loose[i], File: f})
		}
		for _, s := range f.statements {
			c.open[s.Forms[0].Category] = c.open[s.Forms[0].Category] || !s.IsTelling()
		}
	}
	c.loose = newMatcher(loose)
}

// mayBePassedOn reports whether a line is more likely some other literal of the source, printed through a bare "%s".
func (c *Changes) mayBePassedOn(category, message string, m match) bool {
	return c != nil && c.open[category] && c.loose.match("", "", message).weight > m.weight
}

// versions returns the revised files as they were, and as they are.
func (c *Changes) versions(revised []revision, base string) (before, after []*File) {
	byKey := map[string][]*File{}
	for _, f := range c.Project.Files {
		byKey[pathKey(f.Path)] = append(byKey[pathKey(f.Path)], f)
	}
	parser := cpp.Parser{Macros: c.Project.macros, Digests: true}
	for _, r := range revised {
		old, current := newFile(base, r.path, nil, errUnlisted), byKey[pathKey(r.path)]
		if current == nil && !r.deleted {
			c.Unread = append(c.Unread, old.problem())
		}
		if old.Err = nil; r.old != nil { // if it cannot be lexed, all that the file now has is new
			old.parse(&parser, old.decode(r.old))
			before = append(before, old)
		}
		for _, f := range current {
			if f.Err != nil {
				c.Unread = append(c.Unread, f.problem())
			} else {
				after = append(after, f)
			}
		}
	}
	return before, after
}

var errUnlisted = lang.Errorf("it cannot be found")

// bag counts the things that one version has, so that each can be paired with one of the other's.
type bag[T comparable] map[T]int

func (b bag[T]) take(key T) bool {
	b[key]--
	return b[key] >= 0
}

// code is a function, or a statement in one.
type code struct {
	function string
	digest   cpp.Digest
}

func (c *Changes) compare(before, after []*File) {
	wholes := bag[cpp.Digest]{}
	for _, f := range before {
		wholes[f.Whole]++
	}
	c.Files = slices.DeleteFunc(after, func(f *File) bool { return wholes.take(f.Whole) })
	before = slices.DeleteFunc(before, func(f *File) bool { return !wholes.take(f.Whole) })
	slices.SortFunc(c.Files, func(a, b *File) int { return strings.Compare(a.Name, b.Name) })

	functions, rests := bag[code]{}, map[cpp.Digest]bool{sha256.Sum256(nil): true}
	for _, f := range before {
		for _, function := range f.Functions {
			functions[code{function.Name, function.Digest}]++
		}
		if rests[f.Rest] = true; !slices.ContainsFunc(c.Project.Files, func(now *File) bool { return now.Name == f.Name }) {
			c.Elsewhere = append(c.Elsewhere, f.Name)
		}
	}
	for _, f := range c.Files {
		found := len(c.Functions)
		for _, function := range f.Functions {
			if !functions.take(code{function.Name, function.Digest}) {
				own := slices.DeleteFunc(slices.Clone(f.statements), func(s *Statement) bool {
					return s.Function != function.Name || s.Line < function.First || s.Line > function.Last
				})
				c.Functions = append(c.Functions, Function{f.place(function.First, function.Name), own})
			}
		}
		if !rests[f.Rest] || found == len(c.Functions) {
			c.Elsewhere = append(c.Elsewhere, f.Name)
		}
		if c.Newest == nil || f.Saved.After(c.Newest.Saved) {
			c.Newest = f
		}
	}
	c.Statements, c.blocks = onlyIn(c.Files, before), changedBlocks(c.Files, before)
	watched := slices.Clone(c.Statements)
	for _, function := range c.Functions {
		watched = append(watched, function.Statements...)
	}
	c.watched, c.removed = newMatcher(watched), newMatcher(c.gone(onlyIn(before, c.Files)))
}

func changedBlocks(files, before []*File) (blocks [][]*Statement) {
	old := bag[cpp.Digest]{}
	for _, f := range before {
		for _, block := range f.Blocks {
			old[block.Digest]++
		}
	}
	for _, f := range files {
		for _, block := range f.Blocks {
			if !old.take(block.Digest) {
				blocks = append(blocks, f.statements[block.From:block.To])
			}
		}
	}
	return blocks
}

// onlyIn returns the statements that some files have and the others lack. One that went to another function counts,
// unless the one function was renamed to the other.
func onlyIn(files, others []*File) (only []*Statement) {
	names := func(files []*File) map[string]bool {
		all := map[string]bool{}
		for _, f := range files {
			for _, function := range f.Functions {
				all[function.Name] = true
			}
		}
		return all
	}
	key := func(s *Statement, opposite map[string]bool) code {
		if opposite[s.Function] {
			return code{s.Function, s.Digest}
		}
		return code{"", s.Digest}
	}
	own, theirs, paired := names(files), names(others), bag[code]{}
	for _, f := range others {
		for _, s := range f.statements {
			paired[key(s, own)]++
		}
	}
	for _, f := range files {
		for _, s := range f.statements {
			if !paired.take(key(s, theirs)) {
				only = append(only, s)
			}
		}
	}
	return only
}

// gone keeps the removed statements whose lines only an old build can print. Their text may have moved behind a new "%s".
func (c *Changes) gone(removed []*Statement) []*Statement {
	open := map[string]bool{}
	for _, f := range c.Files {
		for _, s := range f.statements {
			open[s.Forms[0].Category] = open[s.Forms[0].Category] || !s.IsTelling()
		}
	}
	return slices.DeleteFunc(removed, func(s *Statement) bool { return open[s.Forms[0].Category] })
}

// Reach is what some plays show of the changes.
type Reach struct {
	// Silent are the statements of which a line is still wanted: each new or edited one, and any one of a changed function's or block's.
	Silent  []*Statement
	Reached []Function
	// Unknown are the changed functions of which the log cannot tell, since they have no statement to ask for.
	Unknown []Function
	// Proven is set if all that can be asked for has printed, and something has.
	Proven bool
}

// areTwins reports whether some statements are all of one changed function, so that a line of any shows that it ran.
func (c *Changes) areTwins(statements []*Statement) bool {
	return c != nil && slices.ContainsFunc(c.Functions, func(f Function) bool {
		return !slices.ContainsFunc(statements, func(s *Statement) bool { return !slices.Contains(f.Statements, s) })
	})
}

// Reach takes the statements that printed in plays of this code, and those of which only a twin may have.
func (c *Changes) Reach(sure, twins map[*Statement]bool) (r Reach) {
	printed := func(s *Statement) bool { return sure[s] || twins[s] }
	isWanted := func(s *Statement) bool { return s.IsAsked() && !sure[s] }
	silent := map[*Statement]bool{}
	for _, s := range c.Statements {
		silent[s] = isWanted(s)
	}
	askForOne := func(statements []*Statement) {
		if !slices.ContainsFunc(statements, func(s *Statement) bool { return sure[s] || silent[s] }) {
			for _, s := range statements {
				silent[s] = isWanted(s)
			}
		}
	}
	for _, block := range c.blocks {
		askForOne(block)
	}
	for _, function := range c.Functions {
		switch own := function.Statements; {
		case slices.ContainsFunc(own, printed):
			r.Reached = append(r.Reached, function)
		case !slices.ContainsFunc(own, isWanted):
			r.Unknown = append(r.Unknown, function)
		default:
			askForOne(own)
		}
	}
	r.Silent = slices.DeleteFunc(slices.Clone(c.Project.Statements), func(s *Statement) bool { return !silent[s] })
	r.Proven = len(r.Silent)+len(c.Unread) == 0 && (r.Reached != nil || slices.ContainsFunc(c.Statements, printed))
	return r
}
