package stage

import (
	"slices"
	"strings"

	"tracecheck/internal/lang"
)

// Input is what a user asks of a scene.
type Input struct {
	Preset string
	Bugs   []string
	With   []string // name=value; the last for a name wins, and any wins over the preset's
	Seed   uint64
	FPS    int
}

// NewRun checks the input. Its errors name the valid choices.
func (s *Scene) NewRun(in Input) (*Run, error) {
	preset, err := s.preset(in.Preset)
	if err != nil {
		return nil, err
	}
	run := &Run{FPS: in.FPS, scene: s, seed: in.Seed, bugs: slices.Concat(preset.Bugs, in.Bugs), values: map[string]string{}}
	for _, bug := range run.bugs {
		if !slices.Contains(s.BugNames(), bug) {
			return nil, lang.Errorf("scene %s has no bug %q: %s", s.Name, bug, lang.Choices(bug, s.BugNames()))
		}
	}
	for _, pair := range slices.Concat(preset.With, in.With) {
		if err := run.set(pair); err != nil {
			return nil, err
		}
	}
	return run, nil
}

// BugNames lists the scene's bugs in order.
func (s *Scene) BugNames() []string {
	return names(s.Bugs, func(b Bug) string { return b.Name })
}

func (s *Scene) preset(name string) (Preset, error) {
	if name == "" {
		return Preset{}, nil
	}
	known := names(s.Presets, func(p Preset) string { return p.Name })
	i := slices.Index(known, name)
	if i < 0 {
		return Preset{}, lang.Errorf("scene %s has no preset %q: %s", s.Name, name, lang.Choices(name, known))
	}
	return s.Presets[i], nil
}

// set stores one name=value. Names ignore case, as CVars do.
func (r *Run) set(pair string) error {
	name, value, hasValue := strings.Cut(pair, "=")
	name, value = strings.TrimSpace(name), strings.TrimSpace(value)
	known := names(r.scene.Settings, func(s Setting) string { return s.Describe().Name })
	i := slices.IndexFunc(known, func(k string) bool { return strings.EqualFold(k, name) })
	if i < 0 {
		return lang.Errorf("scene %s has no setting %q: %s", r.scene.Name, name, lang.Choices(name, known))
	}
	setting := r.scene.Settings[i]
	about := setting.Describe()
	switch {
	case !hasValue:
		return lang.Errorf("setting %s has no value: write %s=VALUE. It takes %s", about.Name, about.Name, about.Values)
	case !setting.accepts(value):
		return lang.Errorf("setting %s cannot be %q. It takes %s", about.Name, value, about.Values)
	}
	r.values[about.Name] = value
	return nil
}

func names[T any](items []T, name func(T) string) []string {
	out := make([]string, len(items))
	for i, item := range items {
		out[i] = name(item)
	}
	return out
}
