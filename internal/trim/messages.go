package trim

import (
	"fmt"
	"os"
	"strings"
	"time"

	"tracecheck/ingest"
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

// warnIfStale warns unless the play is newer than every source that the stamp vouches for.
func (c *Copy) warnIfStale(log ingest.Log, sources Stamps) {
	if len(sources.Hashes) == 0 {
		return
	}
	played := playedBy(log, c.played)
	if played.IsZero() {
		c.warn(lang.Messagef("it has no dates, so nothing shows that the play is newer than the sources"))
	} else if changed := sources.ChangedAfter(played); changed != nil {
		names := changed[0]
		if len(changed) > 1 {
			names += fmt.Sprintf(" (+%d)", len(changed)-1)
		}
		c.warn(lang.Messagef("%s changed after the play of %s; play again, or leave out older plays with --session since-change or last",
			names, played.Local().Format(time.DateTime)))
	}
}

// playedBy falls back on when the log was last written, which is also a bound for one that is stamped in local time.
func playedBy(log ingest.Log, stamped time.Time) time.Time {
	if info, err := os.Stat(log.Path); err == nil && (stamped.IsZero() || info.ModTime().Before(stamped)) {
		return info.ModTime()
	}
	return stamped
}
