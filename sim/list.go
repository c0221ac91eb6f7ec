package sim

import (
	"slices"

	"tracecheck/internal/lang"
	"tracecheck/sim/internal/stage"
)

// A Scene describes one simulated piece of gameplay.
type Scene struct {
	Name     string // also the name of the built-in pack that judges it
	Summary  string
	Bugs     []Bug
	Presets  []Preset
	Settings []Setting
}

// A Bug is a switch that reverts one mechanism of a scene.
type Bug struct {
	Name    string
	Summary string
	Rule    string   // the rule that catches it, as pack/rule
	With    []string // the Options.With of a course that exposes it
	// EveryFrame is set if its rule is sure to catch it only with an Options.Throttle of 0.
	EveryFrame bool
}

// A Preset names a set of bugs and settings.
type Preset struct {
	Name    string
	Summary string
	Bugs    []string
	With    []string
}

// A Setting is a name that Options.With accepts. Its other fields are text for people.
type Setting struct {
	Name    string
	Help    string
	Values  string
	Default string
}

// Scenes lists every scene. The caller may change the result.
func Scenes() []Scene { return ScenesIn("en") }

// ScenesIn is [Scenes] with the text for people in a language, "en" or "ko".
func ScenesIn(language string) []Scene {
	list := make([]Scene, len(scenes))
	for i, s := range scenes {
		list[i] = describe(s, lang.Lang(language))
	}
	return list
}

// Find returns the scene of that name. Its error lists the scenes.
func Find(name string) (Scene, error) {
	s, err := find(name)
	if err != nil {
		return Scene{}, err
	}
	return describe(s, lang.English), nil
}

func describe(s *stage.Scene, l lang.Lang) Scene {
	out := Scene{Name: s.Name, Summary: s.Summary.In(l)}
	for _, b := range s.Bugs {
		out.Bugs = append(out.Bugs, Bug{b.Name, b.Summary.In(l), b.Rule, slices.Clone(b.With), b.EveryFrame})
	}
	for _, p := range s.Presets {
		out.Presets = append(out.Presets, Preset{p.Name, p.Summary.In(l), slices.Clone(p.Bugs), slices.Clone(p.With)})
	}
	for _, setting := range s.Settings {
		about := setting.Describe()
		out.Settings = append(out.Settings, Setting{about.Name, about.Help.In(l), about.Values.In(l), about.Default.In(l)})
	}
	return out
}
