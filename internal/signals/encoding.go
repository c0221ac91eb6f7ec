package signals

import (
	"encoding/binary"
	"math"
	"unsafe"

	"tracecheck/grammar"
)

// Records are written with numbers of a fixed width, which is quicker than a compact form, and only this process reads them.

type encoder []byte

func (e *encoder) int(n int)       { *e = binary.LittleEndian.AppendUint32(*e, uint32(n)) }
func (e *encoder) float(x float64) { *e = binary.LittleEndian.AppendUint64(*e, math.Float64bits(x)) }

func (e *encoder) text(s string) {
	e.int(len(s))
	*e = append(*e, s...)
}

func (e *encoder) head(h *head) {
	for _, n := range [...]int{h.session, h.instance, int(h.clock)} {
		e.int(n)
	}
	for _, s := range [...]string{string(h.side), h.category, h.verbosity, h.actor, h.mark, h.tag, h.tags, h.objects} {
		e.text(s)
	}
}

// The kinds of value.
const (
	unknownValue byte = iota
	numberValue
	textValue
)

// record writes all of a record but its head and its message.
func (e *encoder) record(r *record) {
	out := *e // a local is not written back to the heap after each value
	out.int(r.line)
	out.int(r.frame)
	out = binary.LittleEndian.AppendUint64(out, uint64(r.micros))
	out.float(r.t)
	out.int(len(r.hits))
	for i := range r.hits {
		hit := &r.hits[i]
		out.int(hit.signal)
		if out.text(hit.problem); hit.problem != "" {
			out.text(string(hit.problemSide))
		}
		out.int(len(hit.values))
		for k := range hit.values {
			switch v := &hit.values[k]; {
			case !v.known:
				out = append(out, unknownValue)
			case v.text == "":
				out = append(out, numberValue)
				out.float(v.number)
			default:
				out = append(out, textValue)
				out.float(v.number)
				out.text(v.text)
			}
		}
	}
	*e = out
}

// decoder reads what an encoder wrote. Nothing changes its data, so the texts that it gives need no copying.
type decoder struct {
	data []byte
	at   int
}

func (d *decoder) isDone() bool { return d.at == len(d.data) }

func (d *decoder) int() int {
	d.at += 4
	return int(int32(binary.LittleEndian.Uint32(d.data[d.at-4:])))
}

func (d *decoder) bits() uint64 {
	d.at += 8
	return binary.LittleEndian.Uint64(d.data[d.at-8:])
}

func (d *decoder) text() string {
	size := d.int()
	d.at += size
	return unsafe.String(unsafe.SliceData(d.data[d.at-size:]), size)
}

func (d *decoder) head(h *head) {
	h.session, h.instance, h.clock, h.side = d.int(), d.int(), grammar.Clock(d.int()), grammar.Side(d.text())
	h.category, h.verbosity, h.actor, h.mark, h.tag, h.tags, h.objects = d.text(), d.text(), d.text(), d.text(), d.text(), d.text(), d.text()
}

// record appends the values of the record's hits to values, and returns that.
func (d *decoder) record(r *record, values []value) []value {
	r.line, r.frame, r.micros, r.t, r.hits = d.int(), d.int(), int64(d.bits()), math.Float64frombits(d.bits()), r.hits[:0]
	for range d.int() {
		hit, start := recordedHit{signal: d.int(), problem: d.text()}, len(values)
		if hit.problem != "" {
			hit.problemSide = grammar.Side(d.text())
		}
		for range d.int() {
			kind := d.data[d.at]
			v := value{known: kind != unknownValue}
			if d.at++; v.known {
				v.number = math.Float64frombits(d.bits())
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
