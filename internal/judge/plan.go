// Package judge runs packs over logs and makes the report.
package judge

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"tracecheck/internal/lang"
	"tracecheck/internal/pack"
	"tracecheck/rules"
)

// Settings are the shared flags, as the user wrote them.
type Settings struct {
	Rules         []string // names or files; with none, the built-in packs that the logs select
	Set           []string // pack.param=value
	Session       string
	Mark          string
	AllowUntested []string
	Require       []string
	Stamp         string // if set, only trimmed logs with this hash of their sources count
	Lang          lang.Lang
	Timeout       time.Duration // for the packs' SQL; 0 grows with the logs
}

// Plan is checked settings and their packs. It may judge many times, one after another.
type Plan struct {
	Settings Settings

	packs    []*pack.Pack // named ones, and built-in ones that a log may select
	named    map[*pack.Pack]bool
	widest   bool // a pack is used if any of its lines occur
	sessions sessionChoice
	allowed  map[string]bool
	required map[string][]string // a rule's marks; "" for the rule itself
}

// Prepare loads and checks the packs. more are packs that count as named,
// such as one made of --expect. The error has every mistake that it found.
func Prepare(ctx context.Context, s Settings, more ...*pack.Pack) (*Plan, error) {
	p := &Plan{Settings: s, named: map[*pack.Pack]bool{}, allowed: map[string]bool{}, required: map[string][]string{}}
	var errs []error
	broken := map[*pack.Pack]error{}
	for i, name := range s.Rules {
		if slices.Index(s.Rules, name) < i {
			continue
		}
		loaded, err := pack.Load(name)
		if loaded == nil {
			errs = append(errs, err)
			continue
		}
		broken[loaded] = err
		more = append(more, loaded)
	}
	for _, named := range more {
		errs = append(errs, p.addNamed(named), verify(ctx, named, broken[named], s.Timeout))
	}
	if len(more) == 0 && len(s.Rules) == 0 {
		errs = append(errs, p.addBuiltins())
	}
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}
	return p, p.applyFlags()
}

func (p *Plan) addNamed(named *pack.Pack) error {
	if other := p.find(named.Name.Text); other != nil {
		return lang.Errorf("%s: %s is also called %s; rename one of the packs", named.Name.At, other.Name.At.File, named.Name.Text)
	}
	p.packs, p.named[named] = append(p.packs, named), true
	return nil
}

func (p *Plan) addBuiltins() error {
	for _, name := range rules.BuiltinNames() {
		builtin, err := pack.LoadSignals(name)
		if err != nil {
			return err
		}
		if !builtin.OnlyWhenNamed {
			p.packs = append(p.packs, builtin)
		}
	}
	return nil
}

func (p *Plan) find(name string) *pack.Pack {
	if i := slices.IndexFunc(p.packs, func(known *pack.Pack) bool { return known.Name.Text == name }); i >= 0 {
		return p.packs[i]
	}
	return nil
}

// Pack returns a whole pack by its name: one of the plan's, or else a built-in one that it does not use.
func (p *Plan) Pack(name string) (*pack.Pack, error) {
	if known := p.find(name); known != nil {
		return known, known.Complete()
	}
	if _, ok := rules.Builtin(name); ok {
		return pack.Load(name)
	}
	return nil, lang.Errorf("no pack is called %q; %s", name, lang.Choices(name, p.PackNames()))
}

// PackNames lists the plan's packs and the built-in ones.
func (p *Plan) PackNames() []string {
	names := rules.BuiltinNames()
	for _, known := range p.packs {
		if !slices.Contains(names, known.Name.Text) {
			names = append(names, known.Name.Text)
		}
	}
	return names
}

// Packs returns the packs that the plan may use, whole.
func (p *Plan) Packs() ([]*pack.Pack, error) {
	for _, known := range p.packs {
		if err := known.Complete(); err != nil {
			return nil, err
		}
	}
	return p.packs, nil
}

func (p *Plan) applyFlags() error {
	var errs []error
	note := func(flag, value string, err error) {
		if err != nil {
			errs = append(errs, lang.Errorf("--%s %s: %w", flag, value, err))
		}
	}
	for _, value := range splitLists(p.Settings.Require) {
		note("require", value, p.require(value))
	}
	for _, value := range splitLists(p.Settings.AllowUntested) {
		ids, err := p.FindRules(value)
		for _, id := range ids {
			p.allowed[id] = true
		}
		note("allow-untested", value, err)
	}
	for _, value := range p.Settings.Set {
		note("set", value, p.set(value))
	}
	var err error
	p.sessions, err = parseSessions(cmp.Or(p.Settings.Session, "all"))
	note("session", p.Settings.Session, err)
	return errors.Join(errs...)
}

func splitLists(values []string) []string {
	return strings.FieldsFunc(strings.Join(values, ","), func(r rune) bool { return r == ',' })
}

func (p *Plan) set(assignment string) error {
	name, value, ok := strings.Cut(assignment, "=")
	packName, param, dotted := strings.Cut(strings.TrimSpace(name), ".")
	if !ok || !dotted {
		return lang.Errorf("write pack.param=value, as in stairs.max_lag=3")
	}
	target, err := p.Pack(packName)
	if err != nil {
		return err
	}
	return target.Set(param, strings.TrimSpace(value))
}

func (p *Plan) require(value string) error {
	name, mark, marked := strings.Cut(strings.TrimSpace(value), "@")
	if marked && mark == "" {
		return lang.Errorf("name a mark after the @, as in stairs/lift-holds@solo")
	}
	ids, err := p.FindRules(name)
	for _, id := range ids {
		packName, ruleName, _ := strings.Cut(id, "/")
		owner, err := p.Pack(packName)
		if err != nil {
			return err
		}
		i := slices.IndexFunc(owner.Rules, func(r pack.Rule) bool { return r.ID.Text == ruleName })
		if owner.Rules[i].IsWarning() && len(ids) == 1 {
			return lang.Errorf("%s only warns, so it cannot be required; copy the pack with `rules show`, and remove its severity", id)
		} else if owner.Rules[i].IsWarning() {
			continue
		}
		if p.find(packName) == nil {
			p.packs = append(p.packs, owner)
		}
		p.named[owner], p.required[id] = true, append(p.required[id], strings.ToLower(mark))
	}
	return err
}

// FindRules returns the full ids that a name stands for: pack/rule, a whole
// pack, or a rule that only one pack has.
func (p *Plan) FindRules(name string) ([]string, error) {
	name = strings.TrimSuffix(strings.TrimSpace(name), "/*")
	packName, _, full := strings.Cut(name, "/")
	searched := p.PackNames()
	if slices.Contains(searched, packName) {
		searched = []string{packName}
	}
	var all, short, found, inUse []string
	for _, candidate := range searched {
		owner, err := p.Pack(candidate)
		if err != nil {
			return nil, err
		}
		for i := range owner.Rules {
			id := owner.RuleID(&owner.Rules[i])
			all, short = append(all, id), append(short, owner.Rules[i].ID.Text)
			if name == id || name == candidate || name == owner.Rules[i].ID.Text {
				if found = append(found, id); p.named[owner] {
					inUse = append(inUse, id)
				}
			}
		}
	}
	if len(inUse) > 0 {
		found = inUse
	}
	if closest, ok := lang.Closest(name, short); len(found) == 0 && ok && !full {
		return nil, lang.Errorf("no such rule; did you mean %q?", all[slices.Index(short, closest)])
	}
	switch {
	case len(found) == 0:
		return nil, lang.Errorf("no such rule; %s", lang.Choices(name, all))
	case len(found) > 1 && len(searched) > 1:
		return nil, lang.Errorf("several packs have that rule; write %s", strings.Join(found, " or "))
	}
	return found, nil
}
