package lang

import (
	"embed"
	"fmt"
	"io/fs"
	"sync"

	"go.yaml.in/yaml/v4"
	"golang.org/x/text/feature/plural"
	"golang.org/x/text/language"
	"golang.org/x/text/message/catalog"
)

// catalogueFiles has a folder for each language, with a file for each area of
// the program. Korean maps each message to its translation. English maps a
// message to the form that it takes when its first number is 1.
//
//go:embed catalogue
var catalogueFiles embed.FS

var (
	englishCatalogue = sync.OnceValue(func() *catalog.Builder {
		return build(English, func(english, singular string) catalog.Message {
			return plural.Selectf(1, "", plural.One, singular, plural.Other, english)
		})
	})
	koreanCatalogue = sync.OnceValue(func() *catalog.Builder {
		return build(Korean, func(_, korean string) catalog.Message { return catalog.String(korean) })
	})
)

// build panics on a malformed file: the files are embedded, and the tests read them all.
func build(l Lang, message func(english, text string) catalog.Message) *catalog.Builder {
	builder, tag := catalog.NewBuilder(), language.Make(string(l))
	for file, entries := range readCatalogue(l) {
		for english, text := range entries {
			if err := builder.Set(tag, english, message(english, text)); err != nil {
				panic(fmt.Sprintf("%s: %q: %v", file, english, err))
			}
		}
	}
	return builder
}

// readCatalogue returns the entries of each file of a language.
func readCatalogue(l Lang) map[string]map[string]string {
	all := map[string]map[string]string{}
	files, _ := fs.Glob(catalogueFiles, "catalogue/"+string(l)+"/*.yaml") // the pattern is valid
	for _, file := range files {
		data, _ := catalogueFiles.ReadFile(file) // it was just listed
		var entries map[string]string
		if err := yaml.Unmarshal(data, &entries); err != nil {
			panic(fmt.Sprintf("%s: %v", file, err))
		}
		all[file] = entries
	}
	return all
}

// lookUp returns the format for a message, which is the key itself if the catalogue has no entry.
func (l Lang) lookUp(key string, args []any) string {
	catalogue, tag := englishCatalogue, language.English
	if l == Korean {
		catalogue, tag = koreanCatalogue, language.Korean
	}
	found := formatFinder{args: args}
	if catalogue().Context(tag, &found).Execute(key) != nil {
		return key
	}
	return found.format
}

// formatFinder is the renderer to which a catalogue hands the text that it chose.
type formatFinder struct {
	args   []any
	format string
}

func (f *formatFinder) Render(format string) { f.format += format }

// Arg gives the number that decides between singular and plural: the message's first.
func (f *formatFinder) Arg(int) any {
	for _, arg := range f.args {
		if n, ok := arg.(int); ok {
			return n
		}
	}
	return 0
}
