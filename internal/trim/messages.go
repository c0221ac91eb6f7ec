package trim

import (
	"strings"

	"tracecheck/internal/lang"
)

// Outline says what was written to a file, if name is not "", and what was masked.
func (c *Copy) Outline(name string, sources Stamps) (lines []*lang.Message) {
	if name != "" {
		size := lang.Messagef("%s: %s, from %d", name, lang.Messagef("%d lines", c.Lines), c.WholeLines)
		if hashes := sources.list(); hashes != nil {
			for i, hash := range hashes {
				hashes[i] = hash[:8]
			}
			size = lang.Messagef("%s; stamped %s (source files: %d)", size, strings.Join(hashes, ", "), len(sources.Files))
		}
		lines = append(lines, size)
	}
	return append(lines, lang.Messagef("personal details masked: %d; the game's own text can hold more, so read the copy before you share it", c.Masked))
}

func (c *Copy) warn(warning *lang.Message) { c.Warnings = append(c.Warnings, warning) }

// warnOfLevel says why the copy is fuller than the smallest. changed is what the level below it judged otherwise.
func (c *Copy) warnOfLevel(level fullness, changed lang.Worded) {
	switch level {
	case everyLine:
		c.warn(lang.Messagef("%s depends on lines that it does not read, so each line left its time behind", changed))
	case unblanked:
		c.warn(lang.Messagef("%s depends on text that would be blanked, so the lines that packs read are whole: read the copy before you upload it",
			changed))
	case unmasked:
		c.warn(lang.Messagef("%s depends on a personal detail, so the lines that packs read are whole and NOT masked: read the copy before you upload it",
			changed))
	}
}
