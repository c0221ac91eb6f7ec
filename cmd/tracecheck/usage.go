package main

import (
	"errors"
	"regexp"
	"strings"

	"tracecheck/internal/lang"
)

// flagValues finds a flag's values in a command line that has not been parsed, or cannot be.
func flagValues(args []string, flag string) (values []string) {
	for i, arg := range args {
		if value, ok := strings.CutPrefix(arg, flag+"="); ok {
			values = append(values, value)
		} else if i > 0 && args[i-1] == flag {
			values = append(values, arg)
		}
	}
	return values
}

// usageErrors are the formats of kong's errors, which it gives only as English text. The first that fits is taken.
var usageErrors = []usageFormat{
	kongSays("%w, did you mean one of %s?"),
	kongSays("%w, did you mean %s?"),
	kongSays("%w; perhaps try %s?"),
	kongSays("unknown flag %s"),
	kongSays("unexpected argument %s"),
	kongSays("unexpected flag argument %s"),
	kongSays("missing flags: %w"),
	kongSays("--%s or --%s"),
	kongSays("missing positional arguments %s"),
	kongSays("--%s must be one of %s but got %s"),
	kongSays("--%s and --%s can't be used together"),
	kongSays("--%s: %w"),
	kongSays("expected %s value but got \"EOL\" (<EOL>)"),
	kongSays("expected %s value but got %s"),
	kongSays("expected a valid %s bit int but got %s"),
	kongSays("expected a valid %s bit uint but got %s"),
	kongSays("expected a float but got %s"),
	kongSays("missing value, expecting %s"),
	kongSays("bool value must be true, 1, yes, false, 0 or no but got %s"),
	kongSays("expected one of %s"),
	kongSays("expected %s"),
}

// usageFormat is a message in which %s stands for any text, and %w for another of the messages.
type usageFormat string

// kongSays marks a message for the tests of lang, which look for parameters called english.
func kongSays(english string) usageFormat { return usageFormat(english) }

// usageError turns kong's text back into an error that can be translated. Text that fits no format stays as it is.
func usageError(text string) error {
	holes := strings.NewReplacer("%s", "(?P<s>.*?)", "%w", "(?P<w>.*?)")
	for _, format := range usageErrors {
		pattern := regexp.MustCompile("^" + holes.Replace(regexp.QuoteMeta(string(format))) + "$")
		match := pattern.FindStringSubmatch(text)
		if match == nil {
			continue
		}
		var args []any
		for i, part := range match[1:] {
			if pattern.SubexpNames()[i+1] == "w" {
				args = append(args, usageError(part))
			} else {
				args = append(args, part)
			}
		}
		return lang.Errorf(string(format), args...)
	}
	return errors.New(text)
}
