package signals

import "cmp"

// fileCursor reads a file's lines and its measures together, in order. A measure follows the line that it stands at.
type fileCursor struct {
	*record
	sources [2]*cursor
	waiting [2]bool // the source holds a record that has not been given out
}

// merged starts reading a file at a line, or somewhat before it.
func (r *Reader) merged(logID, line int, withMessages bool) *fileCursor {
	return &fileCursor{sources: [2]*cursor{r.lines.records.from(logID, line, withMessages), r.measures.records.from(logID, line, withMessages)}}
}

func (c *fileCursor) next() bool {
	for i, source := range c.sources {
		c.waiting[i] = c.waiting[i] || source.next()
	}
	i := 0
	if !c.waiting[0] || c.waiting[1] && c.sources[1].line < c.sources[0].line {
		i = 1
	}
	found := c.waiting[i]
	c.record, c.waiting[i] = &c.sources[i].record, false
	return found
}

func (c *fileCursor) err() error { return cmp.Or(c.sources[0].err, c.sources[1].err) }
