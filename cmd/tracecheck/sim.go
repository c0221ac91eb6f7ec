package main

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"tracecheck/internal/term"

	"tracecheck/internal/lang"
	"tracecheck/internal/report"
	"tracecheck/sim"
)

type simCommand struct {
	Scene    string   `arg:"" optional:"" help:"The scene to play."`
	Bug      []string `placeholder:"NAME" help:"Switch a bug on; repeatable. With none, the build is the fixed one."`
	Preset   string   `placeholder:"NAME" help:"Start from a named set of bugs and settings."`
	With     []string `placeholder:"NAME=VALUE" help:"Change a setting; repeatable."`
	Seed     uint64   `default:"1" help:"Varies the course and the player."`
	FPS      int      `name:"fps" default:"60" help:"Frames a second."`
	Throttle string   `default:"0.5" help:"The least time between an actor's debug lines, in seconds; 0 logs every frame."`
	List     bool     `help:"List the bugs, each with the arguments that expose it and the rule that catches it."`
	Format   string   `enum:"text,json" default:"text" help:"For --list. One of: ${enum}."`
}

// Help is what kong prints under the command's summary. It keeps indented lines as they are.
func (*simCommand) Help() string {
	var text strings.Builder
	text.WriteString("The same flags give the same bytes on every platform. The scenes, and their settings for --with:\n")
	for _, scene := range sim.Scenes() {
		table := term.Table{Indent: "  "}
		for _, s := range scene.Settings {
			table.Add(s.Name, fmt.Sprintf("%s (%s; default %s)", s.Help, s.Values, s.Default))
		}
		fmt.Fprintf(&text, "\n%s: %s.\n\n%s", scene.Name, scene.Summary, &table)
	}
	return text.String()
}

func (c *simCommand) Run(a *app) error {
	switch {
	case c.List:
		return c.list(a)
	case c.Scene == "":
		var names []string
		for _, scene := range sim.Scenes() {
			names = append(names, scene.Name)
		}
		return lang.Errorf("name a scene, or use --list. %s", lang.Choices("", names))
	case c.Format != "text":
		return lang.Errorf("--format goes with --list; a simulated log is always text")
	}
	throttle, err := parseThrottle(c.Throttle)
	if err != nil {
		return err
	}
	return sim.Run(a.stdout, sim.Options{Scene: c.Scene, Preset: c.Preset, Bugs: c.Bug, With: c.With, Seed: c.Seed, FPS: c.FPS, Throttle: throttle})
}

func parseThrottle(text string) (time.Duration, error) {
	withUnit := text
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		withUnit += "s"
	}
	throttle, err := time.ParseDuration(withUnit)
	if err != nil {
		return 0, lang.Errorf("throttle cannot be %q. It takes 0 (every frame) to %v, written as 0.5, 0.5s or 500ms", text, sim.MaxThrottle)
	}
	return throttle, nil
}

// listedBug is one row of --list.
type listedBug struct {
	Args    []string `json:"args"`
	Rule    string   `json:"rule"`
	Summary string   `json:"summary"`
}

func listBugs(scene sim.Scene) []listedBug {
	var rows []listedBug
	for _, bug := range scene.Bugs {
		args := []string{scene.Name, "--bug", bug.Name}
		for _, pair := range bug.With {
			args = append(args, "--with", pair)
		}
		rows = append(rows, listedBug{args, bug.Rule, bug.Summary})
	}
	return rows
}

func (c *simCommand) list(a *app) error {
	scenes := sim.Scenes()
	if c.Scene != "" {
		scene, err := sim.Find(c.Scene)
		if err != nil {
			return err
		}
		scenes = []sim.Scene{scene}
	}
	var rows []listedBug
	var texts []string
	for _, scene := range scenes {
		rows, texts = append(rows, listBugs(scene)...), append(texts, describeScene(scene))
	}
	if c.Format == "json" {
		return report.JSON(a.stdout, rows)
	}
	return a.print(strings.Join(texts, "\n"))
}

func describeScene(scene sim.Scene) string {
	table := term.Table{Indent: "  "}
	for _, bug := range listBugs(scene) {
		table.Add(strings.Join(bug.Args[1:3], " "), bug.Rule, bug.Summary)
		if course := bug.Args[3:]; len(course) > 0 {
			table.Add("", "", term.Faint("shows with "+strings.Join(course, " ")))
		}
	}
	for _, preset := range scene.Presets {
		table.Add("--preset "+preset.Name, "", preset.Summary)
	}
	return term.Bold(scene.Name) + ": " + scene.Summary + "\n" + table.String()
}
