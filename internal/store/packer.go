package store

import (
	"sync"

	"github.com/klauspost/compress/zstd"
)

var (
	encoder = sync.OnceValue(func() *zstd.Encoder {
		e, _ := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderConcurrency(1), zstd.WithWindowSize(blockBytes)) // the options are valid
		return e
	})
	blockBuffers = sync.Pool{New: func() any { return new([blockBytes]byte) }}
)

// packer cuts what is written to it into a snapshot's blocks, and compresses them in a goroutine of its own.
type packer struct {
	block  []byte
	full   chan []byte
	failed chan struct{} // closed once err is set
	done   sync.WaitGroup
	err    error
}

func newPacker(snap *Snapshot) *packer {
	p := &packer{full: make(chan []byte, 2), failed: make(chan struct{})}
	p.done.Go(func() {
		var frame []byte
		for block := range p.full {
			snap.Bytes, frame = snap.Bytes+int64(len(block)), encoder().EncodeAll(block, frame[:0])
			blockBuffers.Put((*[blockBytes]byte)(block[:blockBytes]))
			if p.err = snap.addBlock(frame); p.err != nil {
				close(p.failed)
				return
			}
		}
	})
	return p
}

func (p *packer) Write(data []byte) (int, error) {
	for rest := data; len(rest) > 0; {
		if p.block == nil {
			buffer, _ := blockBuffers.Get().(*[blockBytes]byte) // the pool holds nothing else
			p.block = buffer[:0]
		}
		n := min(len(rest), blockBytes-len(p.block))
		if p.block, rest = append(p.block, rest[:n]...), rest[n:]; len(p.block) == blockBytes && !p.send() {
			return len(data) - len(rest), p.err
		}
	}
	return len(data), nil
}

func (p *packer) send() bool {
	block := p.block
	p.block = nil
	select {
	case p.full <- block:
		return true
	case <-p.failed:
		return false
	}
}

// Close waits for the last block.
func (p *packer) Close() error {
	if p.block != nil {
		p.send()
	}
	close(p.full)
	p.done.Wait()
	return p.err
}
