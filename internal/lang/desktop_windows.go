package lang

import (
	"strings"

	"golang.org/x/sys/windows"
)

func desktop() Lang {
	names, err := windows.GetUserPreferredUILanguages(windows.MUI_LANGUAGE_NAME)
	if err == nil && len(names) > 0 && strings.HasPrefix(names[0], "ko") {
		return Korean
	}
	return English
}
