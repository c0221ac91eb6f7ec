// Package lang picks between English and Korean.
package lang

import (
	"fmt"
	"os"
	"strings"
)

// Lang is the language of verdicts and hints.
type Lang string

// The languages.
const (
	English Lang = "en"
	Korean  Lang = "ko"
)

// Pick returns the text in this language, or the other if it has none.
func (l Lang) Pick(english, korean string) string {
	if english == "" || l == Korean && korean != "" {
		return korean
	}
	return english
}

// Format is fmt.Sprintf with a format in each language.
func (l Lang) Format(english, korean string, args ...any) string {
	return fmt.Sprintf(l.Pick(english, korean), args...)
}

// Lines says "1 line" or "7 lines".
func (l Lang) Lines(n int) string {
	if n == 1 {
		return l.Pick("1 line", "1줄")
	}
	return l.Format("%d lines", "%d줄", n)
}

// System returns the user's language.
func System() Lang {
	for _, name := range []string{"LC_ALL", "LC_MESSAGES", "LANG"} {
		if locale := os.Getenv(name); strings.HasPrefix(locale, "ko") {
			return Korean
		} else if locale != "" {
			return English
		}
	}
	return desktop()
}
