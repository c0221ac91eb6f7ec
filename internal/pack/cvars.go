package pack

import "strings"

// UsesCVar reports whether a pack may read a console variable: its switch and
// its tuning are all that its cvars table holds.
func (p *Pack) UsesCVar(name string) bool {
	_, tuned := p.TuningDefault(name)
	return tuned || strings.EqualFold(name, p.Switch)
}

// TuningDefault returns the value that the game's source gives a tuning variable.
func (p *Pack) TuningDefault(name string) (value string, isTuning bool) {
	for _, tuning := range p.Tuning {
		if strings.EqualFold(tuning.Key.Text, name) {
			return tuning.Value.Text, true
		}
	}
	return "", false
}
