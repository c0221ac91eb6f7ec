package stage

import (
	"slices"
	"strconv"
	"strings"

	"tracecheck/internal/lang"
)

// A Setting is a Number, Whole, Choice or Switch. A scene declares each as a
// variable, lists it in Scene.Settings, and reads it with its Of method.
type Setting interface {
	Describe() About
	accepts(value string) bool
}

// About describes a setting for people.
type About struct {
	Name                  string
	Help, Values, Default *lang.Message
}

// asTyped is text that is the same in every language.
func asTyped(text string) *lang.Message { return lang.Messagef("%s", text) }

// A Number is a real setting from Min to Max.
type Number struct {
	Name     string
	Help     *lang.Message
	Min, Max float64
	Default  float64
	// UpTo, if above Default, lets the seed pick the default between the two.
	UpTo float64
}

// Of returns the setting's value in a run.
func (n Number) Of(run *Run) float64 {
	if v, err := strconv.ParseFloat(run.values[n.Name], 64); err == nil {
		return v
	}
	if n.UpTo > n.Default {
		return run.Rand("setting "+n.Name).Between(n.Default, n.UpTo)
	}
	return n.Default
}

// Describe implements Setting.
func (n Number) Describe() About {
	byDefault := asTyped(decimal(n.Default))
	if n.UpTo > n.Default {
		byDefault = lang.Messagef("%s to %s by seed", decimal(n.Default), decimal(n.UpTo))
	}
	return About{n.Name, n.Help, lang.Messagef("%s to %s", decimal(n.Min), decimal(n.Max)), byDefault}
}

func (n Number) accepts(value string) bool {
	v, err := strconv.ParseFloat(value, 64)
	return err == nil && v >= n.Min && v <= n.Max
}

func decimal(v float64) string { return strconv.FormatFloat(v, 'f', -1, 64) }

// A Whole is an integer setting from Min to Max.
type Whole struct {
	Name              string
	Help              *lang.Message
	Min, Max, Default int
}

// Of returns the setting's value in a run.
func (w Whole) Of(run *Run) int {
	if v, err := strconv.Atoi(run.values[w.Name]); err == nil {
		return v
	}
	return w.Default
}

// Describe implements Setting.
func (w Whole) Describe() About {
	return About{w.Name, w.Help, lang.Messagef("%d to %d, whole", w.Min, w.Max), asTyped(strconv.Itoa(w.Default))}
}

func (w Whole) accepts(value string) bool {
	v, err := strconv.Atoi(value)
	return err == nil && v >= w.Min && v <= w.Max
}

// A Choice is one of a few words. The first is the default.
type Choice struct {
	Name  string
	Help  *lang.Message
	Words []string
}

// Of returns the setting's value in a run.
func (c Choice) Of(run *Run) string {
	if word, ok := run.values[c.Name]; ok {
		return word
	}
	return c.Words[0]
}

// Describe implements Setting.
func (c Choice) Describe() About {
	return About{c.Name, c.Help, asTyped(strings.Join(c.Words, ", ")), asTyped(c.Words[0])}
}

func (c Choice) accepts(value string) bool { return slices.Contains(c.Words, value) }

// A Switch is on or off.
type Switch struct {
	Name    string
	Help    *lang.Message
	Default bool
}

var switchWords = map[string]bool{
	"on": true, "true": true, "yes": true, "1": true,
	"off": false, "false": false, "no": false, "0": false,
}

// Of returns the setting's value in a run.
func (s Switch) Of(run *Run) bool {
	if on, ok := switchWords[run.values[s.Name]]; ok {
		return on
	}
	return s.Default
}

// Describe implements Setting.
func (s Switch) Describe() About {
	about := About{s.Name, s.Help, asTyped("on, off"), asTyped("off")}
	if s.Default {
		about.Default = asTyped("on")
	}
	return about
}

func (Switch) accepts(value string) bool {
	_, ok := switchWords[value]
	return ok
}
