package signals

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"
	"unsafe"

	"tracecheck/grammar"
	"tracecheck/internal/safefile"
)

// blockBytes is the size past which a block of records is closed. Finding one line decodes one block.
const blockBytes = 32 << 10

// record is a line that some signals read.
type record struct {
	line, session, instance         int
	t                               float64
	prefix                          grammar.Prefix
	side                            grammar.Side
	actor, mark, tag, tags, objects string
	hits                            []recordedHit
}

// recordedHit is what one signal made of a line.
type recordedHit struct {
	signal int
	values []value
	// problem says why the line is unreadable. With problemSide, that holds only if the line proves to be of that side.
	problem     string
	problemSide grammar.Side
}

// records keeps the records of a play, in order of log and line, and mostly outside memory.
type records struct {
	data    safefile.Spool
	blocks  []block
	writing encoder
}

// block is some records of one log.
type block struct {
	logID, firstLine int
	offset           int64
	size             int
}

func (rs *records) add(logID int, r *record) error {
	if len(rs.writing) == 0 {
		rs.blocks = append(rs.blocks, block{logID: logID, firstLine: r.line, offset: rs.data.Size()})
	}
	if rs.writing.record(r); len(rs.writing) < blockBytes {
		return nil
	}
	return rs.flush()
}

// flush closes the block in hand.
func (rs *records) flush() error {
	if len(rs.writing) == 0 {
		return nil
	}
	rs.blocks[len(rs.blocks)-1].size = len(rs.writing)
	_, err := rs.data.Write(rs.writing)
	rs.writing = rs.writing[:0]
	return err
}

// cursor reads one log's records in order. Each overwrites the last, but its strings stay valid.
type cursor struct {
	record
	err error

	source *records
	blocks []block
	logID  int
	rest   decoder
	values []value
}

// from starts reading a log's records at a line, or somewhat before it.
func (rs *records) from(logID, line int) *cursor {
	i, _ := slices.BinarySearchFunc(rs.blocks, block{logID: logID, firstLine: line}, func(a, b block) int {
		return cmp.Or(cmp.Compare(a.logID, b.logID), cmp.Compare(a.firstLine, b.firstLine))
	})
	if i > 0 && rs.blocks[i-1].logID == logID {
		i--
	}
	return &cursor{source: rs, blocks: rs.blocks[i:], logID: logID}
}

func (c *cursor) next() bool {
	if c.rest == "" {
		if len(c.blocks) == 0 || c.blocks[0].logID != c.logID {
			return false
		}
		data := make([]byte, c.blocks[0].size)
		if _, c.err = c.source.data.ReadAt(data, c.blocks[0].offset); c.err != nil {
			return false
		}
		c.rest, c.blocks = decoder(unsafe.String(&data[0], len(data))), c.blocks[1:] // nothing else holds data
	}
	c.values = c.rest.record(&c.record, c.values[:0])
	return true
}

type encoder []byte

func (e *encoder) int(n int)       { *e = binary.AppendVarint(*e, int64(n)) }
func (e *encoder) float(x float64) { *e = binary.LittleEndian.AppendUint64(*e, math.Float64bits(x)) }

func (e *encoder) text(s string) {
	e.int(len(s))
	*e = append(*e, s...)
}

// The kinds of value.
const (
	unknownValue = iota
	numberValue
	textValue
)

func (e *encoder) record(r *record) {
	for _, n := range [...]int{r.line, r.session, r.instance, int(r.prefix.Clock), int(r.prefix.Micros), r.prefix.Frame, len(r.hits)} {
		e.int(n)
	}
	e.float(r.t)
	for _, s := range [...]string{r.prefix.Category, r.prefix.Verbosity, r.prefix.Message, string(r.side), r.actor, r.mark, r.tag, r.tags, r.objects} {
		e.text(s)
	}
	for i := range r.hits {
		hit := &r.hits[i]
		e.int(hit.signal)
		e.text(hit.problem)
		e.text(string(hit.problemSide))
		e.int(len(hit.values))
		for k := range hit.values {
			if v := &hit.values[k]; !v.known {
				e.int(unknownValue)
			} else if v.text == "" {
				e.int(numberValue)
				e.float(v.number)
			} else {
				e.int(textValue)
				e.float(v.number)
				e.text(v.text)
			}
		}
	}
}

// decoder is what is left of a block. It is a string, so that a record's texts need no copying.
type decoder string

func (d *decoder) bytes() []byte { return unsafe.Slice(unsafe.StringData(string(*d)), len(*d)) }

func (d *decoder) int() int {
	n, size := binary.Varint(d.bytes())
	*d = (*d)[size:]
	return int(n)
}

func (d *decoder) float() float64 {
	bits := binary.LittleEndian.Uint64(d.bytes())
	*d = (*d)[8:]
	return math.Float64frombits(bits)
}

func (d *decoder) text() string {
	size := d.int()
	s := string((*d)[:size])
	*d = (*d)[size:]
	return s
}

// record reads what encoder.record wrote. The hits' values are appended to values, which it returns.
func (d *decoder) record(r *record, values []value) []value {
	r.line, r.session, r.instance = d.int(), d.int(), d.int()
	r.prefix.Clock, r.prefix.Micros, r.prefix.Frame = grammar.Clock(d.int()), int64(d.int()), d.int()
	hits := d.int()
	r.t, r.prefix.Category, r.prefix.Verbosity, r.prefix.Message = d.float(), d.text(), d.text(), d.text()
	r.side, r.actor, r.mark, r.tag, r.tags, r.objects = grammar.Side(d.text()), d.text(), d.text(), d.text(), d.text(), d.text()
	r.hits = r.hits[:0]
	for range hits {
		hit, start := recordedHit{signal: d.int(), problem: d.text(), problemSide: grammar.Side(d.text())}, len(values)
		for range d.int() {
			kind := d.int()
			v := value{known: kind != unknownValue}
			if v.known {
				v.number = d.float()
			}
			if kind == textValue {
				v.text = d.text()
			}
			values = append(values, v)
		}
		hit.values = values[start:]
		r.hits = append(r.hits, hit)
	}
	return values
}
