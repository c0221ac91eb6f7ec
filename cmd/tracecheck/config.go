package main

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tracecheck/internal/lang"
	"tracecheck/internal/safefile"
	"tracecheck/internal/yamlmap"
	"tracecheck/rules"
)

// configName is the settings file, looked for in the working folder and above.
const configName = "tracecheck.yaml"

// configFile holds the shared flags' defaults. Its keys are the flags' names.
type configFile struct {
	DB            string              `key:"db"`
	Rules         []string            `key:"rules"`
	Set           yamlmap.Map[string] `key:"set"`
	Session       string              `key:"session"`
	Mark          string              `key:"mark"`
	AllowUntested []string            `key:"allow-untested"`
	Underscored   []string            `key:"allow_untested"` // as a pack would spell it
	Require       []string            `key:"require"`
	Stamp         []string            `key:"stamp"` // for trim and check
	Lang          string              `key:"lang" enum:"en,ko"`
	Timeout       string              `key:"timeout"`

	// Path is where it was found, relative to the working folder; "" if nowhere.
	Path string
}

// findConfig reads the nearest settings file at or above the working folder. Its
// paths, which are relative to itself, come back relative to the working folder.
func findConfig() (configFile, error) {
	working, err := os.Getwd()
	if err != nil {
		return configFile{}, err
	}
	for folder, up := working, "."; ; folder, up = filepath.Dir(folder), filepath.Join(up, "..") {
		path := filepath.Join(up, configName)
		data, err := os.ReadFile(path)
		if errors.Is(err, fs.ErrNotExist) {
			path = filepath.Join(up, "tracecheck.yml")
			data, err = os.ReadFile(path)
		}
		switch {
		case err == nil:
			return parseConfig(path, data)
		case !errors.Is(err, fs.ErrNotExist) && up == ".":
			return configFile{}, err
		case folder == filepath.Dir(folder):
			return configFile{}, nil
		}
	}
}

func parseConfig(path string, data []byte) (configFile, error) {
	f := configFile{Path: path}
	text, err := safefile.Text(data)
	if err != nil {
		return f, lang.Errorf("%s: %w", path, err)
	}
	if problems, _ := yamlmap.Decode(path, text, &f); problems != nil {
		return f, problems
	}
	f.AllowUntested = append(f.AllowUntested, f.Underscored...)
	f.DB = f.resolve(f.DB)
	for i, path := range f.Stamp {
		f.Stamp[i] = f.resolve(path)
	}
	for i, name := range f.Rules {
		if !slices.Contains(rules.BuiltinNames(), name) {
			f.Rules[i] = f.resolve(name)
		}
	}
	return f, nil
}

// resolve also reads backslashes, since the file is shared between Windows and a Linux gate.
func (f configFile) resolve(path string) string {
	if path = filepath.FromSlash(strings.ReplaceAll(path, `\`, "/")); path == "" || filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(filepath.Dir(f.Path), path)
}

// Assignments returns set: as the flag takes it.
func (f configFile) Assignments() []string {
	assignments := make([]string, len(f.Set))
	for i, entry := range f.Set {
		assignments[i] = entry.Key.Text + "=" + entry.Value
	}
	return assignments
}
