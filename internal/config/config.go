// Package config reads tracecheck.yaml.
package config

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tracecheck/internal/decode"
	"tracecheck/internal/yamlmap"
	"tracecheck/rules"
)

// FileName is the settings file, looked for in the working folder and above.
const FileName = "tracecheck.yaml"

// File holds the shared flags' defaults. Its keys are the flags' names.
type File struct {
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

// Find reads the nearest settings file at or above the working folder. Its
// paths, which are relative to itself, come back relative to the working folder.
func Find() (File, error) {
	working, err := os.Getwd()
	if err != nil {
		return File{}, err
	}
	for folder, up := working, "."; ; folder, up = filepath.Dir(folder), filepath.Join(up, "..") {
		path := filepath.Join(up, FileName)
		data, err := os.ReadFile(path)
		if errors.Is(err, fs.ErrNotExist) {
			path = filepath.Join(up, "tracecheck.yml")
			data, err = os.ReadFile(path)
		}
		switch {
		case err == nil:
			return parse(path, data)
		case !errors.Is(err, fs.ErrNotExist) && up == ".":
			return File{}, err
		case folder == filepath.Dir(folder):
			return File{}, nil
		}
	}
}

func parse(path string, data []byte) (File, error) {
	f := File{Path: path}
	text, err := decode.File(data)
	if err != nil {
		return f, fmt.Errorf("%s: %w", path, err)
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
func (f File) resolve(path string) string {
	if path = filepath.FromSlash(strings.ReplaceAll(path, `\`, "/")); path == "" || filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(filepath.Dir(f.Path), path)
}

// Assignments returns set: as the flag takes it.
func (f File) Assignments() []string {
	assignments := make([]string, len(f.Set))
	for i, entry := range f.Set {
		assignments[i] = entry.Key.Text + "=" + entry.Value
	}
	return assignments
}
