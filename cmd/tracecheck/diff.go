package main

// diffCommands are the commands that set a log beside an earlier one.
type diffCommands struct{}

// useBaseline adds to the settings the rules and the known sites of a baseline file.
func (a *app) useBaseline(_ string) error { return nil }
